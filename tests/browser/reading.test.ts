import { expect, test } from 'vitest';
import { describeInBrowsers } from '@/tests/support/browser';
import { html } from '@/tests/support/network';
import { heavyPdf, japanesePdf, lockedPdf, makePdf } from '@/tests/support/pdf';
import { calls, says, together } from '@/tests/support/scripted-model';
import { imitatedServices } from '@/tests/support/services';

const PDF = 'application/pdf';
const FILLER = 'The committee met again and went through what was left of the usual business of the week. ';
const FACT = 'The lighthouse keeper was paid 4,417 crowns a year.';

const times = (count, make) => Array.from({ length: count }, (_, index) => make(index + 1));
const file = (body, type) => new Response(body, { headers: { 'content-type': type } });
const bytes = (before, hex) => Buffer.concat([Buffer.from(before), Buffer.from(hex, 'hex')]);
const report = await makePdf(
  times(80, (page) => `${FILLER.repeat(5)}${page === 70 ? FACT : ''} ${FILLER.repeat(5)}`),
  'Harbour report',
);

describeInBrowsers('reading', (app) => {
  const lastResults = () => app.model.requests.at(-1).results;
  const cards = async () => (await app.entries()).filter(({ type }) => type === 'question').length;

  /** Sends a message whose run asks once. */
  async function askAndAllow(message) {
    await app.panel.send(message);
    await app.panel.answer('Allow for this chat');
    await app.panel.finished(40_000);
  }

  /** Has the model read all these responses in one step, and gives each one's text or error by its name. */
  async function readAll(responses) {
    const names = Object.keys(responses);
    app.network.mount({
      'files.test': ({ url }) => responses[new URL(url).pathname.slice(1)] ?? file('', 'text/plain'),
    });
    app.model.script(
      together(...names.map((name) => calls('read_page', { url: `http://files.test/${name}` }))),
      says('Done.'),
    );
    await askAndAllow('Read my files');
    return Object.fromEntries(
      lastResults().map(({ result, error }, index) => [names[index], result?.text ?? error.message]),
    );
  }

  /** Opens a tab without waiting for it to load, which a PDF viewer never reports. */
  async function openPdfTab(url) {
    await app.inExtension((url) => chrome.tabs.create({ url }), url);
    await expect
      .poll(() => app.inExtension(() => chrome.tabs.query({ active: true })))
      .toMatchObject([{ url, status: 'complete' }]);
    await app.panel.waitForText(new URL(url).host);
  }

  const tabAddresses = async () => (await app.inExtension(() => chrome.tabs.query({}))).map(({ url }) => url);

  function expectPage70() {
    const [{ result }] = lastResults();
    expect(result.title).toBe('Harbour report');
    expect(result.text.split(/^\[Page /m).find((page) => page.includes(FACT))).toMatch(/^70\]\n/);
  }

  test('a question is answered from a search and five results, with one card', async () => {
    const services = imitatedServices();
    services.setSearchResults(
      times(5, (n) => ({ title: `Shop ${n}`, url: `https://shop${n}.test/lamp`, snippet: 'Lamps' })),
    );
    app.network.mount(services.hosts);
    for (const n of times(5, Number))
      app.network.mount({ [`shop${n}.test`]: html(`<p>The lamp costs ${n}0 euros.</p>`) });
    app.model.script(
      calls('search_web', { query: 'lamp prices' }),
      ({ results }) => together(...results[0].result.results.map(({ url }) => calls('read_page', { url }))),
      says('[Shop 1](https://shop1.test/lamp "costs 10 euros") is the cheapest.'),
    );

    await askAndAllow('Compare lamp prices');

    expect(lastResults().map(({ result }) => result.text)).toEqual(times(5, (n) => `The lamp costs ${n}0 euros.`));
    expect(await cards()).toBe(1);
    await app.panel.waitFor('Found in the source:');
  });

  test('three tabs attached with @ are compared in one model request, with no card', async () => {
    const shops = ['Alpha', 'Beta', 'Gamma'];
    for (const [index, shop] of shops.entries()) {
      app.network.mount({
        [`${shop.toLowerCase()}.test`]: html(`<title>${shop} lamp</title><p>${shop} asks ${index + 4}0 euros.</p>`),
      });
      await app.openTab(`http://${shop}.test/`);
    }
    app.model.script(says('Alpha is the cheapest.'));

    for (const shop of shops) {
      await app.panel.fill('Message', `@${shop}`);
      await app.panel.click(new RegExp(`^${shop} lamp`));
    }
    await app.panel.ask('Which is the cheapest?');

    expect(lastResults().map(({ result }) => result.text)).toEqual([
      'Alpha asks 40 euros.',
      'Beta asks 50 euros.',
      'Gamma asks 60 euros.',
    ]);
    expect(await cards()).toBe(0);
  });

  test('/summarize costs one model request', async () => {
    app.network.mount({ 'news.test': html(`<title>News</title><p>${FACT}</p>`) });
    app.model.script(says('A keeper was paid.'));
    await app.openTab('http://news.test/');
    await app.panel.waitForText('news.test');

    await app.panel.ask('/summarize');

    expect(app.model.requests).toHaveLength(1);
    expect(lastResults()[0].result.text).toBe(FACT);
    expect(await cards()).toBe(0);
  });

  test('a fact on page 70 of a PDF at an address is found, and its citation opens that page', async () => {
    const url = 'http://docs.test/report.pdf';
    app.network.mount({ 'docs.test': () => file(report, PDF) });
    app.model.script(
      calls('read_page', { url }),
      calls('read_page', { url, query: 'lighthouse keepers pay' }),
      says(`[The report](${url} "paid 4,417 crowns") says so.`),
    );

    await askAndAllow('What was the keeper paid?');

    expectPage70();
    expect(app.network.requests('docs.test')).toHaveLength(1);
    await app.panel.click('The report');
    await expect.poll(tabAddresses).toContain(`${url}#page=70`);
  });

  test('a PDF in a tab is fetched again with its cookies', async () => {
    app.network.mount({
      'docs.test': ({ url, headers }) => {
        if (url.endsWith('/login'))
          return new Response('Hello', { headers: { 'set-cookie': 'session=1; HttpOnly; SameSite=Strict' } });
        const signedIn = headers.get('cookie') === 'session=1';
        return new Response(signedIn ? report : null, {
          status: signedIn ? 200 : 401,
          headers: { 'content-type': PDF, 'cache-control': 'no-store' },
        });
      },
    });
    app.model.script(calls('read_page', { query: 'lighthouse' }), says('4,417 crowns.'));
    await app.openTab('http://docs.test/login');
    await openPdfTab('http://docs.test/mine.pdf');

    await askAndAllow('What was the keeper paid?');

    expectPage70();
  });

  test('an attached PDF is read from its first part, and searched as a whole', async () => {
    app.model.script(
      ({ results }) => calls('read_page', { url: results[0].result.url, query: 'lighthouse' }),
      says('4,417 crowns.'),
    );
    await app.panel.attach({ name: 'report.pdf', type: PDF, content: report });

    await app.panel.ask('What was the keeper paid?', 40_000);

    expect(app.model.requests[0].results[0].result).toMatchObject({
      part: 1,
      text: expect.stringMatching(/^\[Page 1\]\nThe committee/),
    });
    expectPage70();
    expect(await cards()).toBe(0);
  });

  test('a PDF whose session has expired gives a clear error', async () => {
    const once = [new Response(report, { headers: { 'content-type': PDF, 'cache-control': 'no-store' } })];
    app.network.mount({
      'docs.test': ({ url }) => (url.endsWith('.pdf') && once.pop()) || new Response(null, { status: 401 }),
    });
    app.model.script(calls('read_page'), says('Please attach it.'));
    await openPdfTab('http://docs.test/once.pdf');

    await askAndAllow('Summarise this');

    expect(lastResults()[0].error.message).toMatch(/401.*Attach/);
  });

  const STORY = `<title>Story</title><p>${FILLER.repeat(3)}</p><div style="height: 4000px"></div>
    <p id="quoted">The keeper’s log said: “<b>storm</b>-bound,
      all   well”.</p><div style="height: 4000px"></div><p>${FILLER.repeat(3)}</p>`;
  const CITING = `[True](http://story.test/ 'Keeper\\'s log said: "storm-bound, all well"') and [false](http://story.test/ "all lost").`;
  const isInView = (id) => {
    const { top, bottom } = document.getElementById(id).getBoundingClientRect();
    return top >= 0 && bottom <= innerHeight;
  };
  const highlighted = () =>
    [...CSS.highlights.values()]
      .flatMap((ranges) => [...ranges].map(String))
      .join('')
      .replace(/\s+/g, ' ');

  test('a false quotation is marked, and a click on a true one highlights it in the open tab', async () => {
    app.network.mount({ 'story.test': html(STORY) });
    app.model.script(calls('read_page'), says(CITING));
    const tab = await app.openTab('http://story.test/');
    const markup = () => tab.evaluate(() => document.documentElement.outerHTML);
    const before = await markup();
    await app.panel.waitForText('story.test');
    await askAndAllow('What did the log say?');
    await app.panel.waitForText('Not found in the source');
    await expect
      .poll(() => app.panel.transcript())
      .toMatch(/True.*storm-bound, all well.*false.*Not found in the source/s);
    await app.openTab('about:blank');

    await app.panel.click('True');

    await expect.poll(() => tab.evaluate(highlighted)).toBe('keeper’s log said: “storm-bound, all well');
    await expect.poll(() => tab.evaluate(() => document.visibilityState)).toBe('visible');
    expect(await tab.evaluate(isInView, 'quoted')).toBe(true);
    expect(await markup()).toBe(before);
  });

  test('a quotation is highlighted in a shadow root, inside a box that scrolls', async () => {
    const shadow = `<p hidden>the tide turns late</p><div style="height: 300px; overflow: auto">
      <pre>${'line\n'.repeat(300)}the tide <slot></slot> late\n${'line\n'.repeat(900)}</pre></div>`;
    app.network.mount({
      'app.test': html(
        `<div style="height: 3000px"></div><div><template shadowrootmode="open">${shadow}</template><i id="quoted">turns</i></div>`,
      ),
    });
    app.model.script(calls('read_page'), says('[Here](http://app.test/ "the tide turns late").'));
    const tab = await app.openTab('http://app.test/');
    await app.panel.waitForText('app.test');
    await askAndAllow('When does it turn?');

    await app.panel.click('Here');

    await expect.poll(() => tab.evaluate(highlighted)).toBe('the tide turns late');
    const shown = await tab.evaluate(() => {
      const { x, y } = document.getElementById('quoted').getBoundingClientRect();
      return document.elementFromPoint(x + 2, y + 5)?.id;
    });
    expect(shown).toBe('quoted');
  });

  test('a click on a quotation from a page that is not open scrolls a new tab to it', async () => {
    app.network.mount({ 'story.test': html(STORY) });
    app.model.script(calls('read_page', { url: 'http://story.test/' }), says(CITING));
    await askAndAllow('What did the log say?');

    await app.panel.click('True');

    const tab = await app.findTab('http://story.test/');
    await tab.waitForText('all well');
    await expect.poll(() => tab.evaluate(isInView, 'quoted')).toBe(true);
  });

  test('pages and files are read in their declared encodings, and nothing in them runs or loads', async () => {
    const RUSSIAN = 'cff0e8e2e5f2';
    const active = `<script>fetch('http://other.test/')</script><img src="http://other.test/">
      <link rel="stylesheet" href="http://other.test/"><iframe src="http://other.test/"></iframe>`;
    const texts = await readAll({
      header: file(bytes('<p>', RUSSIAN), 'text/html; charset=windows-1251'),
      meta: file(bytes('<meta charset="gbk"><p>', 'c4e3bac3'), 'text/html'),
      equiv: file(
        bytes('<meta http-equiv="content-type" content="text/html; charset=Shift_JIS"><p>', '93fa967b8cea'),
        'text/html',
      ),
      undeclared: file(`<p>Привет, 你好</p>${active}`, 'text/html'),
      notepad: file(Buffer.from('\ufeffПривет\r\nмир', 'utf16le'), 'text/plain'),
      csv: file(bytes('a;', RUSSIAN), 'text/csv; charset=windows-1251'),
      json: file('{"city":"Zürich"}', 'application/json'),
      download: file(await japanesePdf('93fa967b8cea'), 'application/octet-stream'),
    });

    expect(texts).toEqual({
      header: 'Привет',
      meta: '你好',
      equiv: '日本語',
      undeclared: 'Привет, 你好',
      notepad: 'Привет\nмир',
      csv: 'a;Привет',
      json: '{"city":"Zürich"}',
      download: '[Page 1]\n日本語',
    });
    expect(app.network.requests('other.test')).toEqual([]);
  });

  test('what cannot be read says why', async () => {
    const errors = await readAll({
      locked: file(await lockedPdf(), PDF),
      broken: file(report.subarray(0, 3000), PDF),
      image: file(bytes('', '89504e470d0a1a0a0000000d49484452'), 'image/png'),
      archive: file(bytes('PK', '030414000000'), 'application/zip'),
      garbled: file(bytes('', 'cff0e8e2e5f2'), 'text/plain; charset=utf-8'),
      empty: file('', 'text/html'),
      huge: file(' '.repeat(11 * 2 ** 20), 'text/html'),
      gone: new Response('Gone', { status: 404 }),
    });

    const saying = (pattern) => expect.stringMatching(pattern);
    expect(errors).toEqual({
      locked: saying(/password/),
      broken: saying(/damaged/),
      image: saying(/image.*view picture/),
      archive: saying(/archive is damaged/),
      garbled: saying(/save it as UTF-8/),
      empty: saying(/empty/),
      huge: saying(/11 MB, and the limit is 10 MB/),
      gone: saying(/HTTP 404/),
    });
  });

  test("the browser's own page says why it cannot be read", async () => {
    await app.panel.ask('/read');
    await app.panel.waitForText(/browser's own pages|No web page/);
  });

  test('Stop ends the reading of a heavy file, and reading works after it and after a killed worker', async () => {
    const parserIsOpen = () =>
      app.inExtension(async () =>
        chrome.offscreen
          ? chrome.offscreen.hasDocument()
          : chrome.extension.getViews().some(({ location }) => location.pathname === '/parsers.html'),
      );
    await app.panel.attach({ name: 'plans.pdf', type: PDF, content: await heavyPdf() });
    await app.panel.send('What is in it?');
    await expect.poll(parserIsOpen).toBe(true);

    await app.panel.click('Stop');
    await app.panel.finished();

    expect(app.model.requests).toEqual([]);
    for (const content of ['Read after Stop', 'Read by a new worker']) {
      await app.panel.attach({ name: 'note.txt', type: 'text/plain', content });
      await app.panel.ask('/read');
      await app.panel.waitForText(content);
      await app.killWorker();
    }
  });

  test('a model of unknown size is told that there are more parts, and finds a fact amid 60,000 characters', async () => {
    app.network.mount({
      'long.test': html(times(67, (n) => `<p>${n}. ${n === 34 ? FACT : ''} ${FILLER.repeat(10)}</p>`).join('')),
    });
    app.model.script(calls('read_page'), calls('read_page', { query: 'keeper' }), says('4,417 crowns.'));
    await app.openTab('http://long.test/');
    await app.panel.waitForText('long.test');

    await askAndAllow('What was the keeper paid?');

    const { parts } = app.model.requests[1].results[0].result;
    expect(parts).toBeGreaterThan(1);
    expect(lastResults()[0].result.text).toContain(FACT);
    await app.panel.waitForText(`part 1 of ${parts}`);
  });

  test('a search that meets a bot check is reported as blocked, not as empty', async () => {
    const services = imitatedServices();
    services.fail('duckduckgo', 'blocked_with_200');
    services.setSearchResults([]);
    app.network.mount(services.hosts);
    app.model.script(calls('search_web', { query: 'lamp prices' }), says('The search was blocked.'));

    await app.panel.ask('Find lamp prices');

    expect(lastResults()).toMatchObject([{ ok: false, error: { message: expect.stringMatching(/block/i) } }]);
  });
});
