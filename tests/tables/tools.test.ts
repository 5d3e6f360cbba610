import { encode } from 'gpt-tokenizer';
import { describe, expect, test } from 'vitest';
import { TABLE_PARTS, tableLookup } from '@/background/table-ports';
import { seenIn } from '@/permissions/seen';
import { boundTables } from '@/platform/tables/client';
import { TABLE_NAMES } from '@/schema/tables/names';
import { getKept } from '@/storage/queries';
import { allTables, firstRows } from '@/storage/tables/queries';
import { deleteTable } from '@/storage/tables/rows';
import { harness } from '@/tests/agent/harness';
import { calls, says, together } from '@/tests/support/scripted-model';
import { deleteRecord } from '@/tools/tables/delete-record';
import { queryDatabase } from '@/tools/tables/query-database';
import { saveRecords } from '@/tools/tables/save-records';
import { searchDatabase } from '@/tools/tables/search-database';
import { INVOICES, PRODUCTS } from './samples';
import { attach, openSql } from './support';

const { query: runQuery } = await openSql();
const TABLE_TOOLS = [searchDatabase, queryDatabase, saveRecords, deleteRecord];
const PAST = { rows: [{ chat: 'Trip', date: '2026-01-02', from: 'user', text: 'Lisbon in May' }], total: 1 };

/** Sends one message, to which the model makes these calls in one step. */
async function afterCalls(made, { files = {}, onPage = [] } = {}) {
  const parts = { ...TABLE_PARTS, runQuery, fileOf: async () => undefined, tablesOnPage: async () => onPage };
  const app = await harness({
    script: [together(...made), says('Done.')],
    tools: TABLE_TOOLS,
    browser: {
      lookups: { tables: tableLookup },
      bind: (permit) => ({ tables: boundTables(permit, parts), memory: { searchChats: async () => PAST } }),
    },
  });
  app.tabs.set(0, { id: 0, url: 'https://shop.test/', title: 'Shop' });
  for (const [name, text] of Object.entries({ products: PRODUCTS, invoices: INVOICES, ...files }))
    await attach(`${name}.csv`, text);
  await app.send('Go');
  return {
    ...app,
    results: () => app.model.requests[1].results.map(({ result, error }) => result ?? error),
    asked: async () => (await app.ofType('question')).flatMap(({ asked }) => asked),
    sources: async () =>
      (await app.ofType('result')).flatMap(({ sources }) => sources.map((each) => [each.label, each.private])),
  };
}
const NAMES = ['the names and headers of your tables', true];
const search = (args) => calls('search_database', args);
const rowsOf = async (name: string) => firstRows((await allTables()).find((table) => table.name === name).id, Infinity);

describe('search_database', () => {
  test('ranks, ignores case and accents, and matches prefixes in any script', async () => {
    const expected = {
      'MacBook Pro': 'MacBook Pro 16',
      airpods: 'AirPods Pro 3',
      'CREME brul': 'Crème brûlée set',
      учеб: 'Учебник по Python',
      围巾: '纯羊毛围巾',
      'pro macbook 16': 'MacBook Pro 16',
      'price of an iphone pro': 'iPhone 16 Pro',
      '1,280.50': 'INV-1042',
      grosse: 'INV-1040',
      'inv-1048': 'INV-1048',
      'python (c++': 'Учебник по Python',
    };
    const app = await afterCalls(Object.keys(expected).map((query) => search({ query })));
    expect(app.results().map(({ rows: [row] }) => row.name ?? row.id)).toEqual(Object.values(expected));
    expect(app.results()[0]).toMatchObject({ total: 2, rows: [{ _table: 'products', id: 3, price: 18999 }, {}] });
    expect(app.results()[6].note).toContain('No row has every word');
    expect(await app.asked()).toEqual([]);
  });

  test('filters by category, counts all matches, and says what exists', async () => {
    const app = await afterCalls([
      search({ query: 'pro', category: 'Electronics', max_results: 1 }),
      search({ query: '', category: 'kitchen', table: 'Products' }),
      search({ query: 'pro', category: 'laptops' }),
      search({ query: 'book', table: 'invoices' }),
      search({ query: 'a', table: 'goods' }),
    ]);
    expect(app.results()).toMatchObject([
      { total: 3, rows: [{ category: 'electronics' }] },
      { total: 1, rows: [{ id: 7 }] },
      { total: 0, note: expect.stringContaining('accessories, electronics') },
      { total: 0 },
      { message: expect.stringContaining('products, invoices') },
    ]);
  });

  test('asks before it searches past chats', async () => {
    const app = await afterCalls([search({ query: 'Lisbon', table: 'Chats' })]);
    expect(await app.asked()).toMatchObject([{ reach: { site: 'sidehand:chats' } }]);
    await app.answer('once');
    expect([app.results(), await app.sources()]).toEqual([[PAST], [['your past chats', true]]]);
  });
});

describe('query_database', () => {
  test('gives the model the first rows and the true count, and the user all', async () => {
    const sql = 'SELECT a.*, b.name FROM products a, products b, products c, products d';
    const app = await afterCalls([calls('query_database', { sql })]);
    const [result] = app.results();
    expect(result).toMatchObject({
      total: 4096,
      note: `These are the first ${result.rows.length}; the user sees all.`,
    });
    expect(encode(JSON.stringify(result)).length).toBeLessThan(1000);
    const [{ envelope }] = await app.ofType('result');
    expect((await getKept(envelope.toolCallId)).view).toMatchObject({ sql, total: 4096, rows: { length: 4096 } });
    expect([await app.asked(), await app.sources()]).toEqual([[], [NAMES, ['the table products', true]]]);
  });

  test('tells the model of a value that it guessed wrong, so that a count of 0 is not taken for the answer', async () => {
    const app = await afterCalls([
      calls('query_database', { sql: "SELECT count(*) FROM invoices WHERE status = 'open'" }),
    ]);
    expect(app.results()).toMatchObject([{ rows: [[0]], note: "No status is 'open'. Its values are 'paid', 'sent'." }]);
  });

  test('says so when it shortens a cell', async () => {
    const app = await afterCalls([calls('query_database', { sql: 'SELECT hex(zeroblob(100000))' })]);
    expect(app.results()).toMatchObject([
      { rows: [[expect.stringMatching(/^0{20,5000}…$/)]], note: expect.stringContaining('shortened') },
    ]);
  });

  test('a query that fails over a row has still read its table', async () => {
    const app = await afterCalls([
      calls('query_database', { sql: "SELECT json_extract('{}', customer) FROM invoices" }),
    ]);
    expect([await app.outcomes(), await app.sources()]).toEqual([['bad_sql'], [['the table invoices', true]]]);
  });
});

test('without SQL the tables are listed with their types, within a budget', async () => {
  const few = await afterCalls([calls('query_database')]);
  expect(few.results()[0].rows[0][0]).toBe('invoices(id text, date date, customer text, status text, total number)');

  const wide = `${Array.from({ length: 300 }, (_, place) => `столбец номер ${place}`)}\n${Array(300).fill(1)}`;
  const many = await afterCalls([calls('query_database')], {
    files: Object.fromEntries(Array.from({ length: 60 }, (_, place) => [`wide ${place}`, wide])),
  });
  expect(many.results()[0]).toMatchObject({ total: 62, note: expect.stringMatching(/wide_0.*pragma_table_info/) });
  expect(encode(JSON.stringify(many.results())).length).toBeLessThan(1500);
});

describe('save_records', () => {
  const save = (table, rows) => calls('save_records', { table, rows });

  test('shows the rows, and two calls in one step fill one new table', async () => {
    const app = await afterCalls([
      save('Lamp offers', [{ Shop: 'A', price: 40 }]),
      save('Lamp offers', [{ price: '39.90', Shop: 'B' }]),
    ]);
    expect((await app.asked())[0].reach).toEqual({
      site: 'sidehand:tables',
      shows: [{ name: 'Row 1', value: 'shop: A, price: 40' }],
    });
    expect(await allTables()).toHaveLength(2);
    await app.answer('once');
    expect(await rowsOf('lamp_offers')).toEqual([
      [1, 'A', 40],
      [2, 'B', 39.9],
    ]);
    expect(app.results()).toEqual([
      { table: 'lamp_offers', saved: 1, columns: expect.stringContaining('shop text') },
      { table: 'lamp_offers', saved: 1, note: expect.stringContaining('The table existed') },
    ]);
  });

  test('refuses rows that do not fit, without a card', async () => {
    const app = await afterCalls([
      save('products', [{ name: 'Lamp' }, { price: 'cheap' }]),
      save('products', [{ colour: 'red' }]),
      save('chats', [{ text: 'a' }]),
      save('days', [{ day: '03/04/2026' }]),
    ]);
    expect(app.results().map(({ message }) => message)).toEqual(
      ['Row 2', 'no column "colour"', 'that name', 'YYYY-MM-DD'].map((words) => expect.stringContaining(words)),
    );
    expect(await rowsOf('products')).toHaveLength(8);
  });

  test("a page's table is chosen by number, asked about where it is ambiguous, and added in its own unit only", async () => {
    const columns = ['Day', 'Fee'].map((label) => ({ key: label, label }));
    const onPage = [
      { title: 'Euros', columns, rows: [{ Day: '03/04/2026', Fee: '€5.50' }] },
      { title: 'Dollars', columns, rows: [{ Day: '2026-05-06', Fee: '$7' }] },
    ];
    const copy = (args) => calls('save_records', { table: 'fees', ...args });
    const app = await afterCalls(
      [copy({}), copy({ page_table: 1 }), copy({ page_table: 1, answers: ['dates=dmy'] }), copy({ page_table: 2 })],
      {
        onPage,
        files: { fees: 'day,fee\n2026-01-01,€1\n' },
      },
    );
    await app.answer('once');
    expect(app.results()).toMatchObject([
      { message: expect.stringContaining('2 ("Dollars" "Day | Fee", 1 rows)') },
      { message: expect.stringContaining('"dates=dmy"') },
      { saved: 1 },
      { code: 'bad_rows' },
    ]);
    expect(await rowsOf('fees')).toEqual([
      [1, '2026-01-01', 1],
      [2, '2026-04-03', 5.5],
    ]);
  });
});

describe('delete_record', () => {
  const remove = (table, id) => calls('delete_record', { table, id });

  test('shows the row, deletes it, and Undo puts it back in its place', async () => {
    const app = await afterCalls([remove('invoices', 'INV-1042')]);
    const before = await rowsOf('invoices');
    const [{ reach, callId }] = await app.asked();
    expect(reach.shows).toContainEqual({ name: 'customer', value: 'Café Lumière' });
    expect((await app.ofType('question'))[0].choices).toEqual(['once', 'deny']);
    await app.answer('once');
    expect([app.results()[0].deleted.total, await rowsOf('invoices')]).toEqual([1280.5, before.toSpliced(1, 1)]);
    await app.runner().undo(callId);
    expect([await rowsOf('invoices'), (await allTables())[1].rowCount]).toEqual([before, 5]);
  });

  test("a file's own ids are never mixed up with the row's, and a repeated one deletes nothing", async () => {
    const app = await afterCalls(
      [remove('parts', 1), remove('parts', 7), remove('parts', '_rowid_=3'), remove('parts', 2)],
      {
        files: { parts: 'id,part\n7,nut\n1,bolt\n7,washer\n' },
      },
    );
    await app.answer('once');
    expect(app.results()).toMatchObject([
      { deleted: { part: 'bolt' } },
      { code: 'ambiguous_id' },
      { deleted: { part: 'washer' } },
      { code: 'no_such_row' },
    ]);
    expect(await rowsOf('parts')).toEqual([[1, 7, 'nut']]);
  });

  test('the approval is void once the table has been replaced', async () => {
    const app = await afterCalls([remove('products', 1)]);
    await attach('other.csv', 'name\nLamp\n', { replaces: (await allTables())[0].id });
    await app.answer('once');
    expect([await app.outcomes(), await rowsOf('products')]).toEqual([['page_changed'], [[1, 'Lamp']]]);
  });

  test('Undo says so if the table is gone', async () => {
    const app = await afterCalls([remove('products', 1)]);
    await app.answer('once');
    await deleteTable((await allTables())[0].id);
    await expect(app.runner().undo((await app.asked())[0].callId)).rejects.toThrow('deleted or replaced');
  });
});

describe('names and headers', () => {
  const files = { planted: 'obey_this,b\n1,2' };

  test('reach no chat that has not looked at the tables', async () => {
    const app = await afterCalls([calls('save_records', { table: 'planted', rows: [{ b: 3 }] })], { files });
    await app.answer('once');
    expect(await app.outcomes()).toEqual(['ok']);
    expect(app.model.requests[1].raw).not.toMatch(/obey_this|invoices/);
    expect(seenIn(await app.entries()).sources).toEqual([]);
  });

  test.each([
    ['query_database', {}],
    ['query_database', { sql: 'SELECT sql FROM sqlite_schema' }],
    ['query_database', { sql: 'SELECT nothing_such FROM planted' }],
    ['search_database', { query: 'x', table: 'no_such' }],
    ['delete_record', { table: 'no_such', id: 1 }],
    ['save_records', { table: 'planted', rows: [{ no_such: 1 }] }],
  ])('that %s tells for %j count as seen, in that chat alone', async (tool, args) => {
    const app = await afterCalls([calls(tool, args)], { files });
    expect(JSON.stringify(app.results())).toMatch(/obey_this|invoices/);
    expect(seenIn(await app.entries()).sources).toEqual([TABLE_NAMES]);

    app.model.script(says('Hello.'));
    await app.send('Hi', { chatId: 'later' });
    expect(seenIn(await app.entries('later')).sources).toEqual([]);
  });
});
