// A scripted model asks for a list. What counts is what the table then holds.
import { expect, test } from 'vitest';
import { allow } from '@/tests/acting/conversation';
import { appPage } from '@/tests/acting/support';
import { describeInBrowsers } from '@/tests/support/browser';
import { html } from '@/tests/support/network';
import { calls, says } from '@/tests/support/scripted-model';
import type { Handler } from '@/tests/support/serve';
import { sitesOf } from '@/tests/support/sites';

/** Each row has an equal twin. */
const twins = (count: number) => Array.from({ length: count }, (_, index) => [`Item ${index >> 1}`, index >> 1]);
const CARD = `(i) => '<li class=card><h3><a href=/p/N>Item N</a></h3><span class=price>N</span></li>'.replaceAll('N', i >> 1)`;

const paged =
  (pager: (page: number) => string, brokenPage = 0): Handler =>
  (request) => {
    const page = Number(new URL(request.url).searchParams.get('page') ?? 1);
    if (page === brokenPage) return new Response('Try later', { status: 500 });
    const rows = twins(25)
      .slice((page - 1) * 10, page * 10)
      .map(([name, count]) => `<tr><th><a href="/p/${count}">${name}</a><td>${count}`);
    return html(`<table><thead><tr><th>Name<th>Count<tbody>${rows.join('')}</table>${pager(page)}`)(request);
  };
const numbers = (page: number) =>
  `<p>${[1, 2, 3].map((each) => (each === page ? `<b>${each}</b>` : `<a href="?page=${each}">${each}</a>`)).join(' ')}</p>
  <p>Zeilen ${page * 10 - 9} bis ${Math.min(page * 10, 25)} von 25</p>`;

describeInBrowsers('collecting', (app) => {
  const { cards, lastResult } = sitesOf(app);

  async function collect(handler: Handler, path = '/', args: object = { all: true }) {
    app.network.mount({ 'a.test': handler });
    await allow(app, 'http://a.test', ['save_records']);
    await app.openTab(`http://a.test${path}`);
    await app.panel.waitForText('a.test');
    app.model.script(calls('save_records', { table: 'found', ...args }), says('Saved.'));
    await app.panel.ask('Save the list');
    const { result, error } = lastResult();
    const rows = (await app.rows('tableChunks')).flatMap((chunk) => chunk.rows.map((row) => row.slice(1)));
    return { ...(result ?? error), rows };
  }
  const withLinks = (count: number) =>
    twins(count).map(([name, number]) => [name, number, `http://a.test/p/${number}`]);

  test('numbered pages are taken from the first, with their links, and checked against the stated total', async () => {
    const { rows, all, note, columns } = await collect(paged(numbers), '/?page=3');
    expect(rows.map(([name, link, count]) => [name, count, link])).toEqual(withLinks(25));
    expect([all, note, await cards()]).toEqual([true, 'That is the 25 that the page states.', 0]);
    expect(columns).toBe('id integer, name text, name_link text, count integer');
  });

  test('a page that fails ends the list, and both the model and the user are told', async () => {
    const next = (page: number) => `<a rel="next" href="?page=${page + 1}">Seuraava</a>`;
    const { rows, all, note } = await collect(paged(next, 3));
    expect([rows.length, all, note]).toEqual([20, false, 'This may not be all: the next page showed no such list.']);
    await app.panel.waitForText('This may not be the whole list.');
  });

  test('without all, one page is saved and said not to be the whole; a second save can replace the first', async () => {
    expect(await collect(paged(numbers), '/', {})).toMatchObject({ saved: 10, all: false });
    expect((await collect(paged(numbers), '/?page=3', {})).rows).toHaveLength(15);
    await app.panel.waitForText('Added to the 10 rows that were there.');
    await app.panel.click('Replace them instead');
    await expect.poll(() => app.rows('userTables')).toMatchObject([{ rowCount: 5 }]);
  });

  test('cards behind “Load more” are taken, and no other button is used', async () => {
    const page = html(`<nav><ul><li><a href="/a">Home</a><li><a href="/b">Shop</a><li><a href="/c">Help</a></ul></nav>
      <ul id="list"></ul><button onclick="fetch('/bought')">Buy more</button><button id="more">Load more lamps</button>
      <script>const add = () => { for (let n = 0; n < 7; n++) list.insertAdjacentHTML('beforeend', (${CARD})(list.children.length));
        more.hidden = list.children.length >= 21 }; add(); more.onclick = () => fetch('/more').then(add);</script>`);
    const { rows, all, columns } = await collect(page);
    expect([rows, all, columns]).toEqual([withLinks(21), true, 'id integer, title text, price integer, link text']);
    expect(app.network.requests('a.test').map(({ url }) => url)).not.toContain('http://a.test/bought');
  });

  test('an endless list is scrolled to its end', async () => {
    const page = html(`<style>li { height: 90px }</style><ul id="list"></ul><div id="end">…</div><script>
      const add = () => { for (let n = 0; n < 15 && list.children.length < 45; n++)
        list.insertAdjacentHTML('beforeend', (${CARD})(list.children.length)) };
      add(); new IntersectionObserver(([seen]) => seen.isIntersecting && fetch('/more').then(add)).observe(end);</script>`);
    expect(await collect(page)).toMatchObject({ rows: withLinks(45), all: true });
  });

  test('a virtual list that draws its rows anew at each scroll loses and doubles none', async () => {
    const page = html(`<style>li { position: absolute; height: 60px } h3 { margin: 0 }</style>
      <div id="pane" style="height: 300px; overflow: auto"><ul id="list" style="position: relative; height: 3000px; margin: 0"></ul></div>
      <script>(pane.onscroll = () => { const first = Math.floor(pane.scrollTop / 60);
        list.innerHTML = Array.from({ length: Math.min(6, 50 - first) }, (_, n) => (${CARD})(first + n)).join('');
        [...list.children].forEach((card, n) => (card.style.top = (first + n) * 60 + 'px')); })();</script>`);
    expect(await collect(page)).toMatchObject({ rows: withLinks(50), all: true });
  });

  test.each(['/', '/?paged'])('AG Grid at %s is taken exactly', async (path) => {
    expect(await collect(appPage('long-grid.js'), path)).toMatchObject({ rows: twins(200), all: true });
  });

  test('a grid’s columns that are out of view are taken too', async () => {
    const rows = twins(60).map(([name, number]) => [name, ...Array(13).fill(number)]);
    expect(await collect(appPage('long-grid.js'), '/?wide')).toMatchObject({ rows, all: true });
  });
});
