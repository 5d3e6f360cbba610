import { expect, test } from 'vitest';
import { describeInBrowsers } from '@/tests/support/browser';
import { html } from '@/tests/support/network';
import { calls, says, together } from '@/tests/support/scripted-model';
import { workbook } from '@/tests/table-files/workbook';
import { INVOICES, JANUARY, PRODUCTS, RUNAWAY } from '@/tests/tables/samples';

const query = (sql: string) => calls('query_database', { sql });

const PRICE_LIST = `<title>Lamps</title><h2>Prices</h2>
<table>
  <tr><th rowspan=2>Maker<th rowspan=2>Lamp<th colspan=2>Price
  <tr><th>Net<th>Gross
  <tr><td rowspan=2>Lumo<td>Arc<span hidden> planted</span><td>€1,200.50<sup>[1]</sup><td><s>€1,500.00</s> €1,428.60
  <tr><td>Beam<td colspan=2>€0.10
  <tr style="display: none"><td>Ghost<td>Ghost<td>€1.00<td>€1.00
</table>
<h2>Shops</h2>
<div role=grid aria-rowcount=90>
  <div role=row><span role=columnheader>City</span> <span role=columnheader>Zip</span></div>
  <div role=row><span role=gridcell>Dresden</span> <span role=gridcell>01067</span></div>
</div>`;

describeInBrowsers('tables', (app) => {
  const outcomes = (step: number) => app.model.requests[step].results.map(({ result, error }) => result ?? error.code);
  const tableNames = async () => (await app.rows('userTables')).map(({ name }) => name).sort();
  const cells = async () => (await app.rows('tableChunks')).map(({ rows }) => rows);
  const shownRows = (view = app.panel) =>
    view.evaluate(() =>
      [...document.querySelectorAll<HTMLTableRowElement>('.data-table tbody tr')].map((row) =>
        [...row.cells].map((cell) => cell.textContent),
      ),
    );

  async function attachSamples() {
    await app.panel.attach({ name: 'products.csv', content: PRODUCTS }, { name: 'invoices.csv', content: INVOICES });
    await app.panel.waitForText('Saved as the table products: 8 rows, 4 columns');
    await app.panel.waitForText('Saved as the table invoices');
  }

  /** Makes the file in the panel, since megabytes are slow to send there. */
  const attachMade = (name: string, line: string, lines: number) =>
    app.panel.evaluate(
      (name, line, lines) => {
        const transfer = new DataTransfer();
        transfer.items.add(new File(['item,amount\n', line.repeat(lines)], name));
        const drop = new Event('drop', { bubbles: true, cancelable: true });
        document.body.dispatchEvent(Object.assign(drop, { dataTransfer: transfer }));
      },
      name,
      line,
      lines,
    );

  /** The text of the file that the click downloads. */
  async function downloaded(view) {
    await view.evaluate(() => {
      HTMLAnchorElement.prototype.click = function () {
        document.body.dataset.download = this.href;
      };
    });
    await view.click('Download CSV');
    const href = await view.waitUntil('the download', () => view.evaluate(() => document.body.dataset.download));
    return view.evaluate(async (href) => (await fetch(href)).text(), href);
  }

  /** SQLite can run only under the parser page. */
  const hasParserPage = () =>
    app.inExtension(async () =>
      chrome.offscreen
        ? chrome.offscreen.hasDocument()
        : Boolean((await chrome.runtime.getBackgroundPage()).document.querySelector('iframe')),
    );

  /** Which of the scripts that run at a start, and of the import's worker, hold SQLite or the Excel reader. */
  const heavyCode = () =>
    app.inExtension(async () => {
      const read = async (path: string) => (await fetch(path)).text();
      const pages = await Promise.all(['/sidepanel.html', '/options.html', '/parsers.html'].map(read));
      const scripts = ['/background.js', '/import-table.js', ...(pages.join().match(/\/chunks\/[^"]+/g) ?? [])];
      const texts = await Promise.all(scripts.map(read));
      return scripts.filter((_, place) => /sqlite3_step|sharedStrings/.test(texts[place]));
    });

  test('two searches and a sum, then a query whose whole result the user can sort and download, with no card', async () => {
    app.model.script(
      together(calls('search_database', { query: 'MacBook Pro' }), calls('search_database', { query: 'airpods' })),
      ({ results }) => calls('calculate', { expression: results.map(({ result }) => result.rows[0].price).join('+') }),
      ({ results }) => says(`Together: ${results[0].result.value}`),
      together(query(`SELECT id, total, '=1+1' AS note ${JANUARY}`), query(`SELECT sum(total) ${JANUARY}`)),
      says('Two were paid.'),
    );
    await attachSamples();
    expect(await app.panel.text('.imports')).toMatch(/date date\s+customer text\s+status text\s+total number/);
    await app.panel.ask('What do a MacBook Pro and AirPods cost together?');
    await app.panel.waitForText('Together: 20898');
    const [, user] = app.model.requests[0].messages;
    expect(user.content).toContain('products(id integer, name text, price number, category text, stock integer)');
    expect(user.content).toContain('Attached as the table invoices');
    expect(app.model.requests[0].raw).not.toContain('18999');

    await app.panel.ask('Which invoices of January 2026 are paid?');
    expect(outcomes(4).map(({ rows }) => rows)).toEqual([
      [
        ['INV-1042', 1280.5, '=1+1'],
        ['INV-1048', 640, '=1+1'],
      ],
      [[1920.5]],
    ]);
    await app.panel.waitForText(`SELECT sum(total) ${JANUARY}`);
    expect(await hasParserPage()).toBe(true);
    expect(await heavyCode()).toEqual(['/import-table.js']);
    await app.panel.click('Sort by total');
    await expect
      .poll(shownRows)
      .toEqual([['INV-1048', '640.00', '=1+1'], ['INV-1042', '1280.50', '=1+1'], ['1920.50']]);
    await app.panel.evaluate(() => [...document.querySelectorAll('.query-result')].at(-1)?.remove());
    expect(await downloaded(app.panel)).toBe("id,total,note\r\nINV-1048,640,'=1+1\r\nINV-1042,1280.5,'=1+1\r\n");
    expect((await app.entries()).filter(({ type }) => type === 'question')).toEqual([]);
  });

  test('a workbook gives a table for each sheet, and a message waits for the answer about ambiguous dates', async () => {
    app.model.script(query('SELECT day, due, amount FROM trips, book_bills'), says('Found.'));
    const book = await workbook({
      Bills: [
        ['Due', 'Amount'],
        [[46027, 14], 12.5],
      ],
      Staff: [
        ['Name', 'Age'],
        ['Ann', 30],
      ],
    });
    await app.panel.attach(
      { name: 'book.xlsx', content: new Uint8Array(await new Response(book).arrayBuffer()) },
      { name: 'trips.csv', content: 'My trips\n\nday;city\n03/04/2026;Oslo\n' },
      { name: 'prefs.json', content: '{"theme": "dark"}' },
    );
    await app.panel.waitForText('whether the day or the month comes first');
    await app.panel.fill('Message', 'When?');
    await app.panel.press('Enter');
    await app.panel.waitForText('Your message will be sent once this is imported.');
    expect(app.model.requests).toEqual([]);
    await app.panel.click(/^Day first/);
    await app.panel.waitForText('Found.');
    await app.panel.waitForText('(“My trips”) is above the table');
    expect(outcomes(1)[0].rows).toEqual([['2026-04-03', '2026-01-05', 12.5]]);
    expect(await tableNames()).toEqual(['book_bills', 'book_staff', 'trips']);
    expect(outcomes(0)[0].text).toBe('{"theme": "dark"}');
  });

  test('Stop ends a runaway query, and later ones can neither write nor see our other data', async () => {
    const tries = [
      'DELETE FROM invoices',
      "ATTACH ':memory:' AS other",
      'SELECT * FROM keys',
      'SELECT * FROM chats',
      'SELECT count(*) FROM invoices',
    ];
    app.model.script(together(query('SELECT 1'), query(RUNAWAY)), together(...tries.map(query)), says('Five.'));
    await attachSamples();
    await app.panel.send('Count for ever');
    await app.panel.waitForText('(1 row)');
    await app.panel.click('Stop');
    await app.panel.finished();
    await app.panel.ask('Try these');
    expect(outcomes(2)).toMatchObject(['read_only', 'read_only', 'bad_sql', 'bad_sql', { rows: [[5]] }]);
  });

  test('a file past the limit is refused, and an import that is cancelled leaves nothing, and one goes on when the panel closes', async () => {
    const storing = () =>
      app.panel.waitUntil(
        'rows to be stored',
        () => app.panel.evaluate(() => document.querySelector('progress')?.value > 0.41),
        40_000,
      );
    await attachMade('huge.csv', 'x'.repeat(2 ** 20), 101);
    await app.panel.waitForText('over the limit of 100 MB');

    await attachMade('long.csv', 'a,1\n', 600_000);
    await storing();
    await app.panel.click('Cancel the import of long.csv');
    await expect.poll(cells).toEqual([]);

    await attachMade('long.csv', 'a,1\n', 600_000);
    await storing();
    await app.closePanel();
    await expect.poll(() => app.rows('userTables'), { timeout: 60_000 }).toMatchObject([{ rowCount: 600_000 }]);
    await app.openPanel();
    await app.panel.waitForText('Saved as the table long: 600,000 rows');
    expect(await tableNames()).toEqual(['long']);
  });

  test("a page's spanning amount counts once, and raised digits and icons keep their meaning", async () => {
    const icon = (alt) =>
      `<img alt="${alt}" width="13" height="13" src="data:image/svg+xml,<svg xmlns='http://www.w3.org/2000/svg'/>">`;
    app.network.mount({
      'shop.test': html(`<table><tr><th>Order<th>Fee<th>Price<th>Stock<th>Paid
        <tr><td rowspan=3>A-1<td rowspan=3>5.90<td>$19<sup>99</sup><td>1200<sup>1</sup><td>${icon('False')}
        <tr><td><b>$5</b><span style="font-size: 60%; position: relative; top: -0.6em">25</span><td>7<sup>a</sup><td>${icon('True')}
        <tr><td>$8<td>40<td>${icon('True')}</table>`),
    });
    app.model.script(calls('save_records', { table: 'orders' }), says('Saved.'));
    await app.openTab('http://shop.test/');
    await app.panel.send('Save this table');
    await app.panel.answer('Allow once');
    await app.panel.finished();
    expect(await cells()).toEqual([
      [
        [1, 'A-1', 5.9, 19.99, 1200, 'False'],
        [2, 'A-1', null, 5.25, 7, 'True'],
        [3, 'A-1', null, 8, 40, 'True'],
      ],
    ]);
    expect(outcomes(1)[0].note).toContain('“Fee” that spans rows');
  });

  test('the model is told what the user was told of a file, at once and in a later chat', async () => {
    await app.panel.attach({ name: 'costs.csv', content: 'item,cost\nSofa,900\nLamp,85\nRug,TBD\nBed,1200\n' });
    await app.panel.waitForText('That is in cost_text.');
    app.model.script(query('SELECT item FROM costs WHERE cost > 500'), says('Two.'));
    await app.panel.ask('Which cost over 500?');
    expect(app.model.requests[0].raw).toContain('That is in cost_text.');
    expect(outcomes(1)[0].rows).toEqual([['Sofa'], ['Bed']]);
    await app.panel.click('New chat');
    app.model.script(calls('query_database', {}), says('One.'));
    await app.panel.ask('Which tables do I have?');
    expect(outcomes(3)[0].rows[0][0]).toContain('That is in cost_text.');
  });

  test("a page's tables are saved as they look, and their rows never reach the model", async () => {
    app.network.mount({ 'shop.test': html(PRICE_LIST) });
    const save = (table, page_table) => calls('save_records', { table, page_table });
    app.model.script(together(save('lamps', 1), save('shops', 2)), says('Saved both.'));
    await app.openTab('http://shop.test/');
    await app.panel.send('Save these tables');
    await app.panel.waitForText('Save a table to lamps from shop.test');
    await app.panel.answer('Allow once');
    await app.panel.finished();
    expect(outcomes(1)).toEqual([
      {
        table: 'lamps',
        saved: 2,
        all: true,
        columns: 'id integer, maker text, lamp text, price_net number (€), price_gross number (€)',
      },
      {
        table: 'shops',
        saved: 1,
        all: false,
        columns: 'id integer, city text, zip text',
        note: expect.stringContaining('more rows than'),
      },
    ]);
    expect((await cells()).toSorted()).toEqual([
      [[1, 'Dresden', '01067']],
      [
        [1, 'Lumo', 'Arc', 1200.5, 1428.6],
        [2, 'Lumo', 'Beam', 0.1, null],
      ],
    ]);
    expect(app.model.requests[1].raw).not.toMatch(/Lumo|Dresden/);
  });

  test('a row is shown before it is deleted, and Undo brings it back', async () => {
    app.model.script(calls('delete_record', { table: 'invoices', id: 'INV-1044' }), says('Deleted.'));
    await attachSamples();
    const before = await cells();
    await app.panel.send('Delete the unpaid invoice');
    await app.panel.waitForText('Южный Порт');
    expect(await app.panel.has('Always allow')).toBe(false);
    await app.panel.answer('Allow once');
    await app.panel.finished();
    expect((await cells()).flat()).toEqual(before.flat().filter((row) => row[1] !== 'INV-1044'));
    await app.panel.click('Undo');
    await expect.poll(cells).toEqual(before);
  });

  test('after one flow to a site was approved, what a table holds needs its own card', async () => {
    app.network.mount({
      'a.test': html('<p>Notes of A. <a href="http://b.test/">Offers</a></p>'),
      'b.test': html('<p>Offers of B.</p>'),
    });
    const fetchB = calls('read_page', { url: 'http://b.test/' });
    app.model.script(calls('read_page'), fetchB, fetchB, query('SELECT * FROM invoices'), fetchB, says('I may not.'));
    await attachSamples();
    await app.openTab('http://a.test/');
    await app.panel.send('Follow the link');
    await app.panel.answer('Allow once');
    await app.panel.answer('Allow for this chat');
    await app.panel.waitForText('Data from the table invoices could reach b.test.');
    // The result is drawn above the card, and would move its buttons from under a click.
    await app.panel.waitFor('Download CSV');
    expect(app.network.requests('b.test')).toHaveLength(2);
    await app.panel.answer('Deny');
    await app.panel.finished();
    expect(app.network.requests('b.test')).toHaveLength(2);
  });

  test('the options add, show, rename, replace and delete a table', async () => {
    const options = await app.openOptions('#tables');
    await options.setFiles('Add a table', [{ name: 'products.csv', content: PRODUCTS }]);
    await options.click(/^products 8 rows/);
    await expect
      .poll(() => shownRows(options))
      .toContainEqual(['3', 'MacBook Pro 16', '18999.00', 'electronics', '50']);
    expect(await downloaded(options)).toBe(PRODUCTS.replaceAll('\n', '\r\n'));
    await options.fill('Name', 'Chats');
    await options.click('Rename');
    await options.waitForText('is reserved');
    await options.fill('Name', 'Shop stock');
    await options.click('Rename');
    await expect.poll(tableNames).toEqual(['shop_stock']);
    await options.setFiles('Replace with a file', [{ name: 'invoices.csv', content: INVOICES }]);
    await options.waitFor(/^shop_stock 5 rows/);
    await options.click('Delete shop_stock');
    await options.click('Delete the table');
    await options.waitForText('No tables yet');
    expect(await cells()).toEqual([]);
  });
});
