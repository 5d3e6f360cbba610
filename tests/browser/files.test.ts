// The test plays the model. What counts is what the servers received, and what the browser saved for the user.
import { expect, test } from 'vitest';
import { allow, converse } from '@/tests/acting/conversation';
import { appPage } from '@/tests/acting/support';
import { describeInBrowsers } from '@/tests/support/browser';
import { savedDownloads } from '@/tests/support/downloads';
import { html } from '@/tests/support/network';
import { makePdf } from '@/tests/support/pdf';
import type { Handler } from '@/tests/support/serve';
import { sitesOf } from '@/tests/support/sites';
import { workbook } from '@/tests/table-files/workbook';

const CSV = 'item,paid\nLamp,03/04/2026\nDesk,05/06/2026\n';
const PNG = Buffer.from(
  'iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mP8z8BQDwAEhQGAhKmMIQAAAABJRU5ErkJggg==',
  'base64',
);
const TOOLS = ['read_page', 'act_on_page', 'open_page', 'save_records'];

const file = (name: string, body: BodyInit = CSV, type = 'text/csv') =>
  new Response(body, { headers: { 'content-type': type, 'content-disposition': `attachment; filename="${name}"` } });
const redirect = (location: string) => new Response(null, { status: 302, headers: { location } });
const addressIn = (text: string) => text.match(/attachment:\w+/)?.[0];

const BANK = `<a href="/statement">Statement</a> <a href="/tab" target="_blank">In a tab</a>
  <a href="/plain" download="named.csv">Named</a> <a href="data:text/csv,a%2Cb" download="inline.csv">Inline</a>
  <a href="/once">Once</a> <a href="/away">Away</a>
  <form method="post" action="/list"><input type="hidden" name="id" value="7">
    <select name="action" aria-label="Action"><option value="a">Export as CSV<option value="b">Export nothing
      <option value="c">Export later<option value="d">Make a copy</select><button name="index" value="0">Go</button></form>`;

function bank(): Handler {
  let isSpent = false;
  return async (request) => {
    const { pathname } = new URL(request.url);
    const headers = { 'content-type': 'text/html', 'set-cookie': 'login=ada; HttpOnly; SameSite=Strict' };
    if (pathname === '/') return new Response(BANK, { headers });
    if (request.headers.get('cookie') !== 'login=ada') return html('Sign in')(request);
    if (pathname === '/list') {
      const action = new URLSearchParams(await request.text()).get('action');
      if (action === 'b') return redirect('/');
      return action === 'c' ? html('<h1>Choose a day</h1>')(request) : file(`posted-${action}.csv`);
    }
    if (pathname === '/plain') return new Response(CSV, { headers: { 'content-type': 'text/plain' } });
    if (pathname === '/away') return redirect('http://b.test/secret');
    if (pathname === '/terms') return file('terms.bin', await makePdf(['Pay in 30 days']), 'application/octet-stream');
    if (pathname === '/book') return file('book.xlsx', await workbook(SHEETS), 'application/octet-stream');
    if (pathname === '/once' && isSpent) return html('That link has expired.')(request);
    isSpent ||= pathname === '/once';
    return pathname === '/favicon.ico' ? new Response() : file(`${pathname.slice(1)}.csv`);
  };
}

const SHEETS = {
  Lamps: [
    ['item', 'stock'],
    ['Lamp', 4],
  ],
  Desks: [
    ['item', 'stock'],
    ['Desk', 2],
    ['Stool', 9],
  ],
};

const DESK = `<form method="post" action="/send" enctype="multipart/form-data">
    <label>Receipt <input type="file" name="receipt" accept=".csv,application/pdf"></label>
    <label for="photo">Photo</label><input id="photo" name="photo" type="file" accept="image/*" hidden>
    <button>Send</button></form>
  <button id="pick">Choose</button> <button onclick="behind.click()">Browse</button><input id="behind" type="file" hidden>
  <div id="zone">Drop files here</div> <p>Just words</p><output></output>
  <script>
    const show = async ([file]) => document.querySelector('output').append(file.name + ' ' + file.type + ' = ' + await file.text());
    behind.onchange = () => show(behind.files);
    pick.onclick = () => {
      const input = Object.assign(document.createElement('input'), { type: 'file', onchange: () => show(input.files) });
      input.click();
    };
    zone.ondragover = (event) => event.preventDefault();
    zone.ondrop = (event) => { event.preventDefault(); show(event.dataTransfer.files); };
  </script>`;

describeInBrowsers('files', (app) => {
  const { cards, received } = sitesOf(app);
  const posts = () => app.network.requests('a.test').filter(({ method }) => method === 'POST');

  async function onA(page: Handler, start?: () => Promise<void>) {
    app.network.mount({ 'a.test': page, 'b.test': () => file('secret.csv') });
    await allow(app, 'http://a.test', TOOLS);
    await app.openTab('http://a.test/');
    await app.panel.waitForText('a.test');
    const chat = await converse(app, start);
    const click = async (name: string) => (await chat.act({ do: 'click', name })).result.done[0];
    const read = async (told: string) => (await chat.call('read_page', { url: addressIn(told) })).result.text;
    return { ...chat, click, read };
  }
  async function allowed<Result>(pending: Promise<Result>) {
    await app.panel.answer('Allow once');
    return pending;
  }

  test('a download behind a login is named, saved for the user, and can be read after the worker has died', async () => {
    const saved = await savedDownloads(app);
    const chat = await onA(bank());
    const told = await chat.click('Statement');
    expect(told).toMatch(/downloaded "statement.csv" \(42 bytes\), kept as attachment:\w+\. read_page.*save_records/);
    const inTab = await chat.act({ do: 'click', name: 'In a tab' });
    expect(inTab.result.changed).not.toContain('new tab');
    expect(await chat.read(inTab.result.done[0])).toContain('Lamp');
    expect(await chat.read(await chat.click('Named'))).toContain('Desk');
    expect(await chat.read(await chat.click('Inline'))).toBe('a,b');
    const opened = await chat.call('open_page', { url: 'http://a.test/terms' });
    expect(await chat.read(opened.result.note)).toContain('Pay in 30 days');
    expect(await chat.click('Once')).toMatch(/"once.csv", but you have no copy.*attach it/);
    expect(await chat.click('Away')).toMatch(/from b.test, which this chat may not read.*attach it/);
    expect(received('b.test')).toHaveLength(1);
    await chat.end();
    const csv = { 'statement.csv': CSV, 'tab.csv': CSV, 'once.csv': CSV, 'secret.csv': CSV, 'inline.csv': 'a,b' };
    await expect.poll(saved).toMatchObject(csv);
    expect((await app.rows('files')).map(({ name }) => name).sort()).toEqual([
      'inline.csv',
      'named.csv',
      'statement.csv',
      'tab.csv',
      'terms.bin',
    ]);

    await app.killWorker();
    const later = await converse(app);
    expect((await later.call('read_page', { url: addressIn(told) })).result.text).toContain('Lamp,03/04/2026');
    await allow(app, 'http://a.test', [], true);
    expect((await later.call('read_page', { url: addressIn(told) })).error.code).toBe('denied');
    await later.end();
    expect(await cards()).toBe(0);
  });

  test('a form is sent once, whatever it answers, and its file becomes a table without a guess', async () => {
    const saved = await savedDownloads(app);
    const chat = await onA(bank());
    const go = async (value: string) =>
      (await allowed(chat.act({ do: 'select', name: 'Action', value }, { do: 'click', name: 'Go' }))).result;
    expect((await go('Export as CSV')).done[1]).toMatch(/"posted-a.csv".*kept as/);
    expect((await go('Make a copy')).done[1]).toMatch(
      /"posted-d.csv", but you have no copy: it is the reply to a form/,
    );
    expect((await go('Export nothing')).changed).toContain('The tab now shows');
    expect((await go('Export later')).changed).toContain('Choose a day');
    expect(posts().map(({ body }) => body)).toEqual([...'adbc'].map((action) => `id=7&action=${action}&index=0`));
    expect(posts()[0].headers).toMatchObject({ origin: 'http://a.test', referer: 'http://a.test/' });
    await expect.poll(saved).toEqual({ 'posted-a.csv': CSV, 'posted-d.csv': CSV });

    const save = (args: object) => chat.call('save_records', { table: 'paid', file: 'posted-a.csv', ...args });
    const { message } = (await save({})).error;
    expect(message).toMatch(/Nothing was saved. Ask the user/);
    expect((await save({ answers: [message.match(/"([^"]+=[^"]+)"/)[1]] })).result).toMatchObject({ saved: 2 });
    await chat.call('open_page', { url: 'http://a.test/book' });
    const book = { table: 'desks', file: 'book.xlsx' };
    expect((await save(book)).error.message).toMatch(/page_table: 1 \(.*lamps, 1 rows\), 2/);
    expect((await save({ ...book, page_table: 2 })).result).toMatchObject({ table: 'desks', saved: 2 });
    await chat.end();
  });

  test("AG Grid's export becomes a table with the rows that it has not drawn", async () => {
    const saved = await savedDownloads(app);
    const chat = await onA(appPage('export-grid.js'));
    const told = await allowed(chat.click('Get rows'));
    const { result } = await chat.call('save_records', { table: 'stock', file: addressIn(told) });
    expect(result).toMatchObject({ saved: 500, columns: 'id integer, item text, stock integer' });
    await chat.end();
    await expect.poll(async () => (await saved())['stock.csv']).toContain('"Lamp 500","499"');
  });

  test('a page gets an attachment or a table by an input, a picker or a drop, each time after a card', async () => {
    const costs = 'Item,Phone\nLamp,+49 30\n';
    const chat = await onA(html(DESK), async () => {
      await app.panel.attach(
        { name: 'costs.csv', content: costs },
        { name: 'me.png', content: PNG, type: 'image/png' },
      );
      await app.panel.send('Send these');
    });
    const upload = (name: string, value: string) => ({ do: 'upload', name, value }) as const;
    expect((await chat.act(upload('Receipt', 'nothing.csv'))).error.message).toMatch(/"costs.csv", "me.png", "costs";/);
    expect((await allowed(chat.act(upload('Receipt', 'me.png')))).error.message).toContain('takes only');
    expect((await allowed(chat.act(upload('Just words', 'me.png')))).error.code).toBe('not_accepted');
    for (const name of ['Choose', 'Browse', 'Drop files here']) {
      const { result } = await allowed(chat.act(upload(name, name === 'Choose' ? 'costs' : 'costs.csv')));
      expect(result.changed).toContain('costs.csv text/csv = Item,Phone Lamp,+49 30');
    }

    const pending = chat.act(upload('Receipt', 'costs'), upload('Photo', 'me.png'), { do: 'click', name: 'Send' });
    await app.panel.waitFor('Allow once');
    expect(await app.panel.text('[aria-label=Approval]')).toMatch(
      /costs.csv \(25 bytes\).*me.png \(70 bytes\).*a.test/s,
    );
    expect((await allowed(pending)).result.done).toEqual([
      'Receipt: holds "costs.csv"',
      'Photo: holds "me.png"',
      'Send: clicked',
    ]);
    expect(posts()[0].body).toContain('Item,Phone\r\nLamp,+49 30\r\n');
    expect(posts()[0].body).toContain(`Content-Type: image/png\r\n\r\n${PNG}`);
    expect(await cards()).toBe(6);
    await chat.end();
  });
});
