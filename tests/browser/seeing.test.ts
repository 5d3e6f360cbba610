// Each thing on these pages has a colour of its own, and the tests count the colours in what the model received.
import { readFileSync } from 'node:fs';
import { PDFDocument, rgb } from 'pdf-lib';
import { expect, test } from 'vitest';
import { allow, converse } from '@/tests/acting/conversation';
import { refOf } from '@/tests/acting/support';
import { describeInBrowsers } from '@/tests/support/browser';
import { html } from '@/tests/support/network';
import { sitesOf } from '@/tests/support/sites';

const file = (body, type: string) => new Response(body, { headers: { 'content-type': type } });
const square = (colour: string) =>
  file(
    `<svg xmlns="http://www.w3.org/2000/svg" width="200" height="100"><rect width="200" height="100" fill="${colour}"/></svg>`,
    'image/svg+xml',
  );
const frame = (colour: string) =>
  html(`<body style="background:${colour}"><input type="password" class="secret" style="background:red">`);

/** Red is never to be seen. The page is scrolled, and lets no image or style be made up. */
const SALES = `<!doctype html><title>Sales</title><link rel="stylesheet" href="/sales.css">
  <div class="above"></div><h1>Sales</h1><div class="chart"><canvas aria-label="Sales by month"></canvas></div>
  <img src="http://cdn.test/lamp.svg" alt="A brass lamp"><img src="/square.svg" alt=""><br>
  <input type="password" value="hunter2"> <input aria-label="Card" value="4111 1111 1111 1111"> <span id="closed"></span><br>
  <iframe src="http://ads.test/"></iframe><iframe src="/own"></iframe>
  <table><tr><th>Product<th>Sold out<tr><td>Lamp<td><img src="/square.svg" width="13" alt="False">
  <tr><td>Desk<td><svg width="13" height="13"><title>True</title><circle r="6"/></svg></table><div class="above"></div>
  <script src="/chart.js"></script><script>
  new Chart(document.querySelector('canvas'), { type: 'bar', options: { animation: false, maintainAspectRatio: false },
    data: { labels: ['May', 'June'], datasets: [{ label: 'Lamps', data: [3, 7], backgroundColor: 'blue' }] } });
  const hidden = Object.assign(document.createElement('input'), { type: 'password' });
  hidden.style.background = 'red';
  document.querySelector('#closed').attachShadow({ mode: 'closed' }).append(hidden);
  document.querySelector('h1').scrollIntoView();</script>`;
const STYLE = `.above { height: 2000px } .chart { width: 400px; height: 160px } h1 { margin: 0 }
  input { background: red; color: red } iframe { height: 70px }`;

async function shop(request: Request) {
  const { pathname } = new URL(request.url);
  if (pathname === '/chart.js') return file(readFileSync('node_modules/chart.js/dist/chart.umd.js'), 'text/javascript');
  if (pathname === '/sales.css') return file(STYLE, 'text/css');
  if (pathname === '/square.svg') return square('white');
  if (pathname === '/own') return frame('lime')(request);
  const page = await html(pathname === '/alone' ? SALES.replace('<iframe src="/own"></iframe>', '') : SALES)(request);
  page.headers.set('content-security-policy', "img-src http:; style-src 'self'");
  return page;
}

async function scan() {
  const pdf = await PDFDocument.create();
  for (const color of [rgb(0, 1, 0), rgb(0, 0, 1)])
    pdf.addPage().drawRectangle({ x: 60, y: 60, width: 400, height: 300, color });
  const page = pdf.getPage(1);
  const field = pdf.getForm().createTextField('card');
  field.addToPage(page, { x: 60, y: 500, backgroundColor: rgb(1, 0, 0) });
  return Buffer.from(await pdf.save());
}

describeInBrowsers('seeing', (app) => {
  const { cards } = sitesOf(app);

  function lastPicture(): string {
    return JSON.parse(app.model.requests.at(-1).raw).messages.at(-1).content.at(-1).image_url.url;
  }

  const colours = () =>
    app.inExtension(async (url) => {
      const bitmap = await createImageBitmap(await (await fetch(url)).blob());
      const pen = new OffscreenCanvas(bitmap.width, bitmap.height).getContext('2d');
      pen.drawImage(bitmap, 0, 0);
      const { data } = pen.getImageData(0, 0, bitmap.width, bitmap.height);
      const names = { '100': 'red', '010': 'green', '001': 'blue', '101': 'magenta' };
      const found = new Set();
      for (let at = 0; at < data.length; at += 4)
        found.add(names[[0, 1, 2].map((n) => (data[at + n] > 235 ? 1 : data[at + n] < 20 ? 0 : 2)).join('')]);
      return [...found].filter(Boolean).sort();
    }, lastPicture());

  async function onShop(path = '/') {
    app.network.mount({ 'shop.test': shop, 'cdn.test': () => square('magenta'), 'ads.test': frame('red') });
    await allow(app, 'http://shop.test', ['read_page']);
    await app.openTab(`http://shop.test${path}`);
    await app.panel.waitForText('shop.test');
  }

  test('a tab that is not in front is drawn with one site’s permission, without its secrets and without a request', async () => {
    await onShop();
    const chat = await converse(app);
    await app.openTab('about:blank');
    const { text } = (await chat.call('read_page')).result;
    expect(text.match(/\[[a-z].*?\]/g)).toEqual(['[canvas: Sales by month]', '[image: A brass lamp]']);
    expect(text).toContain('| Lamp | False |\n| Desk | True |');
    const controls = await chat.controls();
    expect(controls).toMatch(/\] canvas "Sales by month"\n\[\d+\] image "A brass lamp"\n.*\nLamp False\nDesk True\n/s);

    const elsewhere = () => [...app.network.requests('cdn.test'), ...app.network.requests('ads.test')].length;
    const before = elsewhere();
    const { result } = await chat.call('read_page', { view: 'picture' });
    expect(await colours()).toEqual(['blue', 'green']);
    expect(result.note).toMatch(/without images from other sites.*Black boxes.*frames from ads.test/);
    expect(result.text).toContain('http://cdn.test/lamp.svg');
    await chat.call('read_page', { view: 'picture', ref: refOf(controls, 'Sales by month') });
    expect(await colours()).toEqual(['blue']);
    await chat.call('read_page', { view: 'picture', ref: refOf(controls, 'Card') });
    expect(await colours()).toEqual([]);
    const shown = () => app.panel.evaluate(() => [...document.querySelectorAll('[role=log] img')].at(-1)?.src);
    await expect.poll(shown).toBe(lastPicture());
    expect((await chat.call('read_page', { view: 'picture', ref: 999 })).error.code).toBe('stale_ref');
    expect([elsewhere(), await cards()]).toEqual([before, 0]);

    const lamp = chat.call('read_page', { view: 'picture', url: 'http://cdn.test/lamp.svg' });
    await app.panel.answer('Allow once');
    await lamp;
    expect(await colours()).toEqual(['magenta']);
    await chat.end();
  });

  test('after a click on the toolbar button the browser’s own capture is used, and covered', async () => {
    await app.closePanel();
    app.network.mount({ 'shop.test': shop, 'cdn.test': () => square('magenta'), 'ads.test': frame('red') });
    await allow(app, 'http://shop.test', ['read_page']);
    await app.openTab('http://shop.test/alone');
    await app.openPanel();
    await app.panel.waitForText('shop.test');
    const chat = await converse(app);
    await chat.call('read_page', { view: 'picture' });
    expect(await colours()).toEqual(['blue', 'magenta']);
    await chat.call('read_page', { view: 'picture', ref: refOf(await chat.controls(), 'A brass lamp') });
    expect(await colours()).toEqual(['magenta']);
    await chat.end();
  });

  test('a page of a PDF is shown from a tab, an address or an attachment, with its form left blank', async () => {
    const content = await scan();
    app.network.mount({ 'docs.test': () => file(content, 'application/pdf') });
    await allow(app, 'http://docs.test', ['read_page']);
    await app.openTab('http://docs.test/scan.pdf');
    await app.panel.waitForText('docs.test');
    await app.panel.attach({ name: 'scan.pdf', type: 'application/pdf', content });
    const chat = await converse(app, () => app.panel.send('Is it http://docs.test/scan.pdf ?'));
    const attached = app.model.requests[0].raw.match(/attachment:[\w-]+/)?.[0];
    for (const url of [undefined, 'http://docs.test/scan.pdf', attached]) {
      expect(await chat.call('read_page', { view: 'picture', url, part: 2 })).toEqual({
        ok: true,
        result: expect.objectContaining({ part: 2, parts: 2, note: expect.stringContaining('left blank') }),
      });
      expect(await colours()).toEqual(['blue']);
    }
    expect((await chat.call('read_page', { view: 'picture', part: 3 })).error.code).toBe('no_such_part');
    await chat.end();
  });

  test('a page whose body is a canvas says so, and how to look at it', async () => {
    app.network.mount({
      'docs.test': html('<div>File Edit View</div><p>Edited in May</p><canvas width="900" height="1200"></canvas>'),
    });
    await allow(app, 'http://docs.test', ['read_page']);
    await app.openTab('http://docs.test/');
    await app.panel.waitForText('docs.test');
    const chat = await converse(app);
    expect((await chat.call('read_page')).result.note).toMatch(/body of this page is a picture.*view picture/);
    await chat.end();
  });
});
