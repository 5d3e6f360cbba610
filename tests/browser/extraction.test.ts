import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import type { PageContent } from '@/schema/reading/document';
import { chosenBrowsers } from '@/scripts/browsers';
import { type BareBrowser, bundle, openBareBrowser } from '@/tests/support/bare-browser';
import { HIDDEN, HIDDEN_BY_LAYOUT, MARKDOWN, SECRET_FIELDS, SEEN } from '@/tests/support/extraction-cases';
import { html } from '@/tests/support/network';

const URL = 'http://site.test/guide/page';
const script = await bundle(`export { extractContent } from '@/page/extract';`);

const sentences = (subject: string, count: number) =>
  Array.from(
    { length: count },
    (_, n) =>
      `<p>Paragraph ${n} on ${subject}, written out at some length, with commas, so that it reads as running text.</p>`,
  ).join('');
const linkList = (name: string, count: number) =>
  `<ul>${Array.from({ length: count }, (_, n) => `<li><a href="/${name}/${n}">${name} link ${n}</a></li>`).join('')}</ul>`;
const site = (content: string) =>
  `<header><a href="/">Sitename</a><nav>${linkList('Menu', 30)}</nav></header>${content}<footer>${linkList('Legal', 80)}</footer>`;

describe.each(chosenBrowsers())('%s', (name) => {
  let browser: BareBrowser;
  beforeAll(async () => {
    browser = await openBareBrowser(name);
    await open(html(''));
  });
  afterAll(() => browser.close());

  async function open(handler: Parameters<BareBrowser['network']['mount']>[0][string]) {
    browser.network.mount({ 'site.test': handler });
    await browser.page.goto(URL);
    await browser.isolated(script);
  }

  const readTab = (url = URL) => browser.isolated<PageContent>(`bundled.extractContent(document, '${url}')`);

  /** Rewriting the open page is much quicker than loading a new one. */
  async function live(body: string, url = URL) {
    await browser.page.evaluate(`document.documentElement.setHTMLUnsafe(${JSON.stringify(body)})`);
    return readTab(url);
  }

  const fetched = (body: string, url = URL) =>
    browser.isolated<PageContent>(
      `bundled.extractContent(new DOMParser().parseFromString(${JSON.stringify(`<!doctype html>${body}`)}, 'text/html'), '${url}')`,
    );

  test('styling neither splits a word nor joins two', async () => {
    const letters = [...'Sale'].map((letter) => `<span style="display: inline-block">${letter}</span>`).join('');
    const body = `<p>${letters}</p><p><span style="padding-right: 8px">price</span>now un<mark style="padding: 0 3px">paid</mark></p>`;
    expect((await live(body)).text).toBe('Sale\n\nprice now unpaid');
  });

  describe.each([
    ['in a tab', live],
    ['fetched', fetched],
  ])('%s', (_, read) => {
    test.each(Object.entries(MARKDOWN))('writes %s', async (_, [body, markdown]) => {
      expect((await read(body)).text).toBe(markdown);
    });

    test.each(Object.entries(HIDDEN))('leaves out text hidden by %s', async (_, body) => {
      expect(await read(`<p>Shown</p>${body}`)).toEqual({ title: '', text: 'Shown', rest: '', links: [] });
    });

    test.each(Object.entries(SEEN))('keeps text %s', async (_, body) => {
      expect((await read(body)).text).toContain('Kept');
    });

    test.each(Object.entries(SECRET_FIELDS))('withholds %s', async (_, field) => {
      const result = await read(`<p><input name="city" value="Oslo"></p>${field}`);
      expect(result.text).toContain('Oslo');
      expect(JSON.stringify(result)).not.toMatch(/4 ?2/);
    });

    test('lists each web link once, absolute, with those of the content first', async () => {
      const { links } = await read(`<base href="/docs/"><nav><a href="/">Home</a> <a href="next">Onward</a></nav>
        <p>See <a href="next">the next page</a>, <a href="#top">above</a>, <a href="mailto:a@b.test">mail</a>,
        <a href="javascript:void 0">this</a> or <a href="//other.test/?a=1&amp;b"><img alt="Other" width="9" height="9"></a>.</p>`);
      expect(links).toEqual([
        { text: 'the next page', url: 'http://site.test/docs/next' },
        { text: 'Other', url: 'http://other.test/?a=1&b' },
        { text: 'Home', url: 'http://site.test/' },
      ]);
    });

    test('takes an article with its title and table, and puts what surrounds it in the rest', async () => {
      const { text, rest } = await read(
        site(`<div class="cookie-banner">We use cookies.</div>
          <div><h1>Tides</h1>${sentences('tides', 20)}<table><tr><th>Port<th>Range<tr><td>Brest<td>7 m</table></div>
          <div>${linkList('Weiterlesen', 5)}</div><div id="comments">${sentences('a reader’s view', 30)}</div>`),
      );
      expect(text).toMatch(/^# Tides\n\nParagraph 0 on tides.*\| Brest \| 7 m \|$/s);
      for (const part of ['Menu link', 'cookies', 'Weiterlesen', 'reader’s view', 'Legal link']) {
        expect(text).not.toContain(part);
        expect(rest).toContain(part);
      }
      expect(rest).not.toContain('tides');
    });

    test('finds a Chinese article that has no telling names', async () => {
      const paragraph =
        '<p>潮汐是海水在月球和太阳引力作用下产生的周期性运动，沿海居民很早就掌握了它的规律，并用来安排捕鱼。</p>';
      const { text } = await read(`<div>${linkList('栏目', 20)}</div><div><h1>潮汐</h1>${paragraph.repeat(12)}</div>`);
      expect(text).toMatch(/^# 潮汐(\n\n潮汐是[^\n]+){12}$/);
    });

    test('keeps every reply of a thread with its author, without the buttons', async () => {
      const post = (author: string, body: string) =>
        `<div class="comment"><a href="/u/${author}">${author}</a>${body}<div><a href="#">Reply</a></div></div>`;
      const replies = ['ana', 'bo', 'cy'].map((author) => post(author, `<p>Answer by ${author}.</p>`)).join('');
      const page = site(
        `<h1>Help</h1>${post('op', sentences('my trouble', 20))}<div class="comments">${replies}</div>`,
      );
      const { text } = await read(page, 'http://site.test/threads/7');
      expect(text).toContain('ana\n\nAnswer by ana.\n\nbo\n\nAnswer by bo.\n\ncy\n\nAnswer by cy.');
      expect(text).not.toContain('Reply');
    });

    test('keeps all the items of a listing whose class sounds like furniture', async () => {
      const cards = Array.from(
        { length: 60 },
        (_, n) => `<div class="promo"><a href="/p/${n}">Desk lamp number ${n}</a> <b>€${n}</b></div>`,
      );
      const { text } = await read(site(`<h1>Lamps</h1>${cards.join('')}`));
      expect(text.match(/Desk lamp number \d+ €\d+/g)).toHaveLength(60);
    });

    test('keeps the facts in every pane of an application', async () => {
      const rows = Array.from(
        { length: 60 },
        (_, n) => `<div><a href="/order/${n}">Order ${n}</a> is <a href="/s/${n}">Shipped</a> today</div>`,
      );
      const { text } = await read(
        site(
          `<div role="alert">Payment failed</div><aside class="sidebar">Balance: $12.50</aside><main>${rows.join('')}</main>`,
        ),
      );
      expect(text).toMatch(
        /^Payment failed\n\nBalance: \$12.50\n\nOrder 0 is Shipped today.*Order 59 is Shipped today$/s,
      );
    });

    test('takes a product with its price, and puts reviews and other products in the rest', async () => {
      const others = [1, 2, 3].map((n) => `<div><a href="/p/${n}">Stehlampe ${n}</a><p>€9${n}</p></div>`).join('');
      const { text, rest } = await read(
        site(`<meta property="og:type" content="product"><h1>Desk lamp</h1><aside>€49, in stock</aside>${sentences('the lamp', 4)}
          <div>${others}</div><div class="reviews">${sentences('a buyer’s view', 20)}</div>`),
      );
      expect(text).toMatch(/^# Desk lamp\n\n€49, in stock(\n\nParagraph \d on the lamp[^\n]+){4}$/);
      expect(rest).toMatch(/Stehlampe 1.*buyer’s view/s);
    });

    test('keeps a thread that only its shape gives away, down to a one-word reply', async () => {
      const post = (author: string, body: string) =>
        `<div class="comment"><div class="by"><a href="/u/${author}">${author}</a></div><div class="says">${body}</div></div>`;
      const posts = [
        post('ana', sentences('valves', 9)),
        post('bo', '<p>Agreed</p>'),
        post('cy', sentences('taps', 9)),
      ];
      const { text } = await read(site(`<h1>Which valve?</h1><div id="comments">${posts.join('')}</div>`));
      expect(text).toMatch(
        /^# Which valve\?\n\nana\n\nParagraph 0.*\nbo\n\nAgreed\n\ncy\n\nParagraph 0.*8 on taps[^\n]+$/s,
      );
    });

    test('keeps every message of an inbox beside the one that is open', async () => {
      const rows = Array.from(
        { length: 30 },
        (_, n) => `<div class="row"><div class="from">Sender ${n}</div><a href="/m/${n}">Invoice ${n} is due</a></div>`,
      );
      const { text } = await read(
        site(
          `<div class="list">${rows.join('')}</div><div class="open"><h1>Rent</h1>${sentences('the rent', 6)}</div>`,
        ),
      );
      expect(text.match(/Sender \d+\s+Invoice \d+ is due/g)).toHaveLength(30);
      expect(text).toContain('Paragraph 5 on the rent');
    });

    test('keeps every plan and price of a page that also has prose', async () => {
      const plans = ['Solo', 'Team', 'Firm'].map(
        (plan, n) =>
          `<div class="plan"><h3>${plan}</h3><div class="cost">${n + 1}9 kr</div><ul><li>${n + 1}0 seats<li>Backups</ul></div>`,
      );
      const { text } = await read(
        site(
          `<h1>Pricing</h1><div>${plans.join('')}</div><section><h2>Questions</h2>${sentences('billing', 15)}</section>`,
        ),
      );
      expect(text.match(/### \w+\s+\d9 kr\s+- \d0 seats\s+- Backups/g)).toHaveLength(3);
    });

    test('keeps every result of a search, with its linked title', async () => {
      const results = Array.from(
        { length: 10 },
        (_, n) =>
          `<div class="hit"><div><a href="/r/${n}">Tide tables for port ${n}</a></div>${sentences(`port ${n}`, 1)}</div>`,
      );
      const { text } = await read(site(`<div>${results.join('')}</div>`));
      expect(text.match(/Tide tables for port \d\n\nParagraph 0/g)).toHaveLength(10);
    });

    test('keeps sections whose subject sounds like furniture', async () => {
      const sections = ['syntax', 'comments', 'cookies'].map(
        (id) => `<section id="${id}"><h2>${id}</h2>${sentences(id, 16)}</section>`,
      );
      const { text } = await read(
        site(`<h1>Guide</h1>${sections.join('')}<div class="review-verdict">${sentences('the verdict', 3)}</div>`),
      );
      expect(text.match(/Paragraph/g)).toHaveLength(51);
    });

    test('reads a small page whole', async () => {
      const { text } = await read(
        `<header>Order 81</header><aside class="promo">Shipped</aside><footer>Due 3 May</footer>`,
      );
      expect(text).toBe('Order 81\n\nShipped\n\nDue 3 May');
    });

    test('puts an open dialog first', async () => {
      const { text } = await read(
        site(`<main>${sentences('tides', 20)}</main><dialog open>Your session ends soon</dialog>`),
      );
      expect(text).toMatch(/^Your session ends soon\n\nParagraph 0/);
    });
  });

  test.each(Object.entries(HIDDEN_BY_LAYOUT))('in a tab, leaves out text hidden by %s', async (_, body) => {
    expect(await live(`<p>Shown</p>${body}`)).toEqual({ title: '', text: 'Shown', rest: '', links: [] });
  });

  test('in a tab, reads what was typed and what was scrolled past', async () => {
    await live(`<p>Top</p><div id="log" style="height:40px;overflow:auto"><p>First</p><p style="margin-top:900px">Last</p></div>
      <input value="old"><div style="height:5000px"></div>`);
    await browser.page.evaluate(
      `document.querySelector('input').value = 'new'; log.scrollTop = 9999; scrollTo(0, 3000)`,
    );
    const { text } = await readTab();
    await browser.page.evaluate('scrollTo(0, 0)');
    expect(text).toBe('Top\n\nFirst\n\nLast\n\nnew');
  });

  test('a frame that has no size shows nothing', async () => {
    await live('<iframe></iframe><iframe width="0" height="0"></iframe>');
    const texts = await browser.isolated(`[...document.querySelectorAll('iframe')].map(({ contentDocument }) => {
      contentDocument.body.append('Framed');
      return bundled.extractContent(contentDocument, '${URL}').text;
    })`);
    expect(texts).toEqual(['Framed', '']);
  });

  test('fetched, believes a hiding class only when the stylesheet is missing', async () => {
    const body = '<p class="hidden md:block">Wide</p><p class="sr-only">Spoken</p>';
    expect((await fetched(`<link rel="stylesheet" href="/a.css">${body}`)).text).toBe('Wide');
    expect((await fetched(body)).text).toBe('Wide\n\nSpoken');
  });

  test('fetched, reads what a page that needs scripts offers without them', async () => {
    const fallback = '<noscript><p>Fallback</p></noscript>';
    expect((await fetched(`<body style="opacity:0"><div id="app"></div>${fallback}`)).text).toBe('Fallback');
    expect((await fetched(sentences('tides', 3) + fallback)).text).not.toContain('Fallback');
  });

  test('thousands of levels of nesting lose nothing', async () => {
    const text = await browser.isolated(`{
      const inert = new DOMParser().parseFromString('', 'text/html');
      let inner = inert.createTextNode('Bottom');
      for (let n = 0; n < 3000; n++) {
        const outer = inert.createElement(['div', 'ul', 'li', 'blockquote', 'span'][n % 5]);
        outer.append('word ', inner);
        inner = outer;
      }
      inert.body.append(inner);
      bundled.extractContent(inert, '${URL}').text;
    }`);
    expect(String(text).match(/word|Bottom/g)).toHaveLength(3001);
  });

  test('changes nothing, constructs nothing and requests nothing, under a strict policy', async () => {
    const body = `<title>Tides</title><main><h1>Tides</h1>${sentences('tides', 20)}<x-count></x-count>
      <img loading="lazy" src="/lazy.png" style="margin-top:20000px"><iframe srcdoc="Framed"></iframe></main>
      <script>
        const seen = { built: 0, changes: 0 };
        const options = { subtree: true, childList: true, attributes: true, characterData: true };
        const observer = new MutationObserver((records) => { seen.changes += records.length; });
        customElements.define('x-count', class extends HTMLElement {
          constructor() { super(); seen.built++; this.attachShadow({ mode: 'open' }).append('Counted'); }
        });
      </script>`;
    const headers = { 'content-type': 'text/html', 'content-security-policy': "require-trusted-types-for 'script'" };
    await open(() => new Response(`<!doctype html>${body}`, { headers }));
    await browser.page.evaluate(
      `for (const root of [document, document.querySelector('x-count').shadowRoot]) observer.observe(root, options)`,
    );
    const { title, text } = await readTab();
    expect({ title, counted: text.includes('Counted'), framed: text.includes('Framed') }).toEqual({
      title: 'Tides',
      counted: true,
      framed: false,
    });
    expect(await browser.page.evaluate('seen')).toEqual({ built: 1, changes: 0 });

    await open(html(''));
    await fetched(
      `<style>@import '/import.css'; p { background: url(/back.png) }</style><img src="/img.png">${sentences('tides', 20)}`,
    );
    await browser.page.evaluate(`fetch('/last').then(() => {})`);
    const paths = browser.network.requests('site.test').map(({ url }) => url.replace('http://site.test', ''));
    expect(paths.filter((path) => !['/guide/page', '/favicon.ico'].includes(path))).toEqual(['/last']);
  });

  test.each([
    ['text/plain', '# Notes\n\n  indented <b>\n'],
    ['application/json', '{"a": [1,\n 2]}'],
  ])('gives a %s document as it is', async (type, body) => {
    await open(() => new Response(body, { headers: { 'content-type': type } }));
    expect((await readTab()).text).toBe(body);
  });
});
