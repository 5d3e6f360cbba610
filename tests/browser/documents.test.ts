import { Document, Packer, Paragraph } from 'docx';
import { PDFDocument, PDFName, PDFOperator, PDFString } from 'pdf-lib';
import { expect, test } from 'vitest';
import { allow, converse } from '@/tests/acting/conversation';
import { describeInBrowsers } from '@/tests/support/browser';
import { html } from '@/tests/support/network';
import { makePdf } from '@/tests/support/pdf';
import { calls, held, says, together } from '@/tests/support/scripted-model';

const file = (body, type: string) => new Response(body, { headers: { 'content-type': type } });
const word = (text: string) => Packer.toBuffer(new Document({ sections: [{ children: [new Paragraph(text)] }] }));
const CAPTIONS = 'WEBVTT\n\n01:05.000 --> 01:08.000\nAdd the salt';

async function statement() {
  const pdf = await PDFDocument.create();
  const pages = [
    [
      ['Date', 'Text', 'Out', 'In'],
      ['2026-02-01', 'Rent', '900.00', ''],
      ['2026-02-02', 'Wages', '', '2,100.50'],
    ],
    [
      ['2026-02-03', 'Tea', '3.20', ''],
      ['2026-02-04', 'Bus', '2.10', ''],
    ],
  ];
  for (const rows of pages) {
    const page = pdf.addPage();
    for (const [y, row] of rows.entries())
      for (const [x, text] of row.entries()) page.drawText(text, { size: 10, x: 50 + x * 120, y: 700 - y * 16 });
  }
  return Buffer.from(await pdf.save());
}

async function filledForm() {
  const pdf = await PDFDocument.create();
  const page = pdf.addPage();
  page.drawText('Name:', { size: 10, x: 50, y: 700 });
  const field = pdf.getForm().createTextField('name');
  field.setText('Ada');
  field.addToPage(page, { x: 85, y: 695, width: 100, height: 16 });
  const comment = { Type: 'Annot', Subtype: 'Text', Rect: [0, 0, 9, 9], Contents: PDFString.of('Sign here') };
  page.node.addAnnot(pdf.context.register(pdf.context.obj(comment)));
  return Buffer.from(await pdf.save());
}

/** Its font has no map to Unicode, so its text is the glyphs' numbers. */
async function garbled() {
  const pdf = await PDFDocument.create();
  const { context } = pdf;
  const CIDSystemInfo = { Registry: PDFString.of('Adobe'), Ordering: PDFString.of('Identity'), Supplement: 0 };
  const FontDescriptor = { Type: 'FontDescriptor', FontName: 'AAAAAA+Own', Flags: 4 };
  const glyphs = { Type: 'Font', Subtype: 'CIDFontType2', BaseFont: 'AAAAAA+Own', CIDSystemInfo, FontDescriptor };
  const font = {
    Type: 'Font',
    Subtype: 'Type0',
    BaseFont: 'AAAAAA+Own',
    Encoding: 'Identity-H',
    DescendantFonts: [glyphs],
  };
  const page = pdf.addPage();
  page.node.setFontDictionary(PDFName.of('G'), context.register(context.obj(font)));
  page.pushOperators(
    PDFOperator.of(`BT /G 12 Tf 60 700 Td <${'0037004b00480003004f0044005000530003'.repeat(4)}> Tj ET` as never),
  );
  return Buffer.from(await pdf.save());
}

describeInBrowsers('documents', (app) => {
  const cells = async () => (await app.rows('tableChunks')).flatMap(({ rows }) => rows.map((row) => row.slice(1)));
  async function at(address: string, routes: Record<string, (request: Request) => Response | Promise<Response>>) {
    const { host, origin } = new URL(address);
    app.network.mount({
      [host]: (request) => routes[new URL(request.url).pathname]?.(request) ?? file('', 'text/plain'),
    });
    await allow(app, origin, ['read_page', 'save_records']);
    const tab = await app.openTab(address);
    await app.panel.waitForText(host.replace('www.', ''));
    return { tab, chat: await converse(app) };
  }

  test('a form’s values, comments, a Word file and old encodings are read, and a garbled PDF goes as a picture', async () => {
    const russian = Buffer.from(
      'cff0e8e2e5f22c20fdf2ee20efe8f1fcecee20ee20e4eef1f2e0e2eae520e2e0f8e5e3ee20e7e0eae0e7e02e',
      'hex',
    );
    const { chat } = await at('http://a.test/', {
      '/': html('<p>Files'),
      '/form': async () => file(await filledForm(), 'application/pdf'),
      '/word': async () => file(await word('Pay in 30 days'), 'application/octet-stream'),
      '/old': () => file(russian, 'text/plain'),
      '/garbled': async () => file(await garbled(), 'application/pdf'),
    });
    const read = async (path: string) => (await chat.call('read_page', { url: `http://a.test${path}` })).result;
    await allow(app, 'http://a.test', ['read_page', 'open_page', 'act_on_page']);
    expect((await read('/form')).text).toMatch(/Name: Ada\s+Comment: Sign here/);
    expect((await read('/word')).text).toBe('Pay in 30 days');
    expect((await read('/old')).text).toBe('Привет, это письмо о доставке вашего заказа.');
    expect((await read('/garbled')).note).toContain('this page is a picture');
    expect(app.model.requests.at(-1)?.raw).toContain('data:image/');
    await chat.end();
  });

  test('an attached statement becomes one table across its pages', async () => {
    await app.panel.attach({ name: 'bank.pdf', content: await statement() });
    app.model.script(calls('save_records', { table: 'bank', file: 'bank.pdf' }), says('Saved.'));
    await app.panel.send('Save its table');
    await app.panel.answer('Allow once');
    await app.panel.finished();
    expect(await cells()).toEqual([
      ['2026-02-01', 'Rent', 900, null],
      ['2026-02-02', 'Wages', null, 2100.5],
      ['2026-02-03', 'Tea', 3.2, null],
      ['2026-02-04', 'Bus', 2.1, null],
    ]);
  });

  test('a page’s own PDF and captions are read with it, and another site’s are only named', async () => {
    app.network.mount({ 'b.test': () => file(CAPTIONS, 'text/vtt') });
    const { chat } = await at('http://a.test/', {
      '/': html(`<h1>Soup</h1><object data="/terms" type="application/pdf"></object><iframe src="/terms.pdf"></iframe>
        <video><track src="/soup.vtt" kind="captions"></video><video><track src="http://b.test/x.vtt"></video>`),
      '/terms': async () => file(await makePdf(['Pay in 30 days']), 'application/pdf'),
      '/terms.pdf': async () => file(await makePdf(['No refunds']), 'application/pdf'),
      '/soup.vtt': () => file(CAPTIONS, 'text/vtt'),
    });
    const { text, note } = (await chat.call('read_page', {})).result;
    expect(text).toMatch(/Pay in 30 days.*No refunds.*\[1:05\] Add the salt/s);
    expect(note).toBe("Not read: a video's captions, at http://b.test/x.vtt .");
    expect(app.network.requests('b.test')).toEqual([]);
    await chat.end();
  });

  test('YouTube’s captions come from the address that its player used, and their absence is said', async () => {
    const { tab, chat } = await at('https://www.youtube.com/watch?v=abc', {
      '/watch': html(
        `<h1>Soup</h1><script>var data = {"captionTracks":[{"baseUrl":"/api/timedtext?v=abc\\u0026exp=xpe"}]}</script>`,
      ),
      '/api/timedtext': ({ url }) => file(/pot=1.*fmt=vtt/.test(url) ? CAPTIONS : '', 'text/vtt'),
    });
    expect((await chat.call('read_page', {})).result.note).toContain('turn them on in the player');
    await tab.evaluate(() => fetch('/api/timedtext?v=abc&pot=1&fmt=json3').then((reply) => reply.text()));
    expect((await chat.call('read_page', {})).result.text).toContain('[1:05] Add the salt');
    await chat.end();
  });

  test('a Google document and a sheet are read through their exports, with the tab’s login', async () => {
    const editor = () =>
      new Response('<title>Plan</title><canvas></canvas>', {
        headers: { 'content-type': 'text/html', 'set-cookie': 'in=1; Path=/' },
      });
    const signedIn = (reply) => (request: Request) =>
      request.headers.get('cookie') ? reply(request) : html('Sign in')(request);
    app.network.mount({
      'doc.googleusercontent.com': () =>
        new Response('item,cost\nLamp,40\n', {
          headers: { 'content-type': 'text/csv', 'access-control-allow-origin': '*' },
        }),
    });
    const { tab, chat } = await at('https://docs.google.com/document/d/one/edit', {
      '/document/d/one/edit': editor,
      '/document/d/one/export': signedIn(async () => file(await word('Ship on Friday'), 'application/zip')),
      '/spreadsheets/d/two/edit': editor,
      '/spreadsheets/d/two/export': signedIn(
        ({ url }) => url.endsWith('gid=7') && Response.redirect('https://doc.googleusercontent.com/x', 307),
      ),
    });
    expect((await chat.call('read_page', {})).result).toMatchObject({ title: 'Plan', text: 'Ship on Friday' });
    await chat.end();
    await tab.goto('https://docs.google.com/spreadsheets/d/two/edit#gid=7');
    await app.panel.click('New chat');
    app.model.script(calls('save_records', { table: 'costs' }), says('Saved.'));
    await app.panel.ask('Save this sheet');
    expect(await cells()).toEqual([['Lamp', 40]]);
  });

  test('a quotation is found after a redirect, and marked as whole words in the main text', async () => {
    const page = `<nav><a href="#w">Gift wrapping</a></nav><p>Delivery costs 15 euros per order, or 1.5 percent.</p>
      <h2 id="w">Gift wrapping</h2><p id="p">Wrapping is 5 euros<sup>2</sup> per order, or 15 percent.</p>`;
    app.network.mount({
      'a.test': (request) =>
        request.url.endsWith('/old') ? Response.redirect('http://a.test/', 302) : html(page)(request),
    });
    await allow(app, 'http://a.test', ['read_page']);
    const tab = await app.openTab('http://a.test/');
    const quotes = { Fee: '5 euros per order', Share: '15 percent', Heading: 'Gift wrapping' };
    const links = Object.entries(quotes).map(([name, quote]) => `[${name}](http://a.test/old "${quote}")`);
    app.model.script(calls('read_page', { url: 'http://a.test/old' }), says(links.join('\n\n')));
    await app.panel.ask('What does http://a.test/old say?');
    await app.panel.waitFor('Fee');
    expect(await app.panel.transcript()).not.toContain('Not found');
    const marked = () =>
      tab.evaluate(() =>
        [...(CSS.highlights.get('sidehand-quote') ?? [])]
          .map((range) => `${range.startContainer.parentElement.id}:${range}`)
          .join(),
      );
    for (const [name, expected] of Object.entries({
      Fee: 'p:5 euros,p: per order',
      Share: 'p:15 percent',
      Heading: 'w:Gift wrapping',
    })) {
      await app.panel.click(name);
      await expect.poll(marked).toBe(expected);
    }
    await tab.evaluate(() => document.querySelector('#p').remove());
    await app.panel.click('Share');
    await app.panel.waitForText('the page does not show them now');
  });

  test('figures are shown as written, and a long page opens at its start', async () => {
    const figures = ['20*30*40 cm', '> 100 units', '$5/month or 50$', '3. of May', 'a_b_c [1](2)'];
    app.network.mount({
      'a.test': html(`<h1>Box</h1>${figures.map((text) => `<p>${text}</p>`).join('')}${'<p>More.</p>'.repeat(100)}`),
    });
    await allow(app, 'http://a.test', ['read_page']);
    await app.openTab('http://a.test/');
    await app.panel.waitForText('a.test');
    await app.panel.ask('/read the page');
    await app.panel.waitForText(figures[0]);
    const shown = await app.panel.text('.page-text');
    for (const text of figures) expect(shown).toContain(text);
    expect(
      await app.panel.evaluate(() => document.querySelector('.page-text h2').getBoundingClientRect().top),
    ).toBeGreaterThan(0);
    expect(await app.panel.has('Copy the text')).toBe(true);
    app.model.script(says('So 2*3*4 = 24, *not* 9.'));
    await app.panel.ask('Volume?');
    await app.panel.waitForText('So 2*3*4 = 24, not 9.');
  });

  test('what is selected while an answer streams stays selected, and a sent image is on the receipt', async () => {
    const reply = held(says('First **paragraph** here.\n\nSecond'));
    app.model.script(reply);
    const png = 'iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg==';
    await app.panel.attach({ name: 'dot.png', content: Buffer.from(png, 'base64'), type: 'image/png' });
    await app.panel.send('Tell me');
    await app.panel.waitForText('Second');
    await app.panel.evaluate(() => getSelection().selectAllChildren(document.querySelector('.markdown p')));
    reply.release(says(' one.'));
    await app.panel.finished();
    expect(await app.panel.evaluate(() => `${getSelection()}`.trim())).toBe('First paragraph here.');
    await app.panel.click(/^Receipt/);
    await expect.poll(() => app.panel.evaluate(() => document.querySelectorAll('.receipt img').length)).toBe(1);
  });

  test('a card for two sites can allow one of them', async () => {
    app.network.mount({ 'a.test': html('<p>First'), 'b.test': html('<p>Second') });
    app.model.script(
      together(calls('read_page', { url: 'http://a.test/' }), calls('read_page', { url: 'http://b.test/' })),
      says('One.'),
    );
    await app.panel.send('Read both');
    await app.panel.click('Include b.test');
    await app.panel.answer('Always allow');
    await app.panel.finished();
    expect(app.model.requests[1].results.map(({ result, error }) => result?.text ?? error.code)).toEqual([
      'First',
      'denied',
    ]);
    expect([app.network.requests('b.test'), (await app.rows('rules')).map(({ site }) => site)]).toEqual([
      [],
      ['http://a.test'],
    ]);
    expect((await app.grantedHosts()).join()).not.toContain('b.test');
  });

  test('a hit in past chats opens its own branch, reads without Markdown, and finds a file by its name', async () => {
    app.model.script(says('A **walnut** desk.'), says('An oak desk.'));
    await app.panel.attach({ name: 'quotation-77.txt', content: 'Desks' });
    await app.panel.ask('Which?');
    await app.panel.click('Regenerate');
    await app.panel.waitForText('An oak desk.');
    await app.panel.finished();
    await app.panel.click('New chat');
    await app.panel.click('Past chats');
    await app.panel.fill('Search chats', 'quotation-77');
    await app.panel.waitForText('quotation-77');
    await app.panel.fill('Search chats', 'walnut');
    await app.panel.click(/A walnut desk/);
    await expect.poll(() => app.panel.transcript()).toContain('A walnut desk.');
  });
});
