import { beforeEach, expect, test } from 'vitest';
import { db } from '@/storage/database';
import { allTables, firstRows } from '@/storage/tables/queries';
import { removeOrphanChunks, renameTable } from '@/storage/tables/rows';
import { sorted } from '@/ui/tables/sorted';
import { INVOICES, PRODUCTS } from './samples';
import { attach, clearTables } from './support';

beforeEach(clearTables);
const names = async () => (await allTables()).map(({ name }) => name);
const cutOff = (share: number) => {
  if (share > 0.5) throw new Error('Cut off.');
};

test('a name never overwrites another, and none takes a reserved one', async () => {
  for (const name of ['invoices.csv', 'Invoices.tsv', 'chats.csv', 'sqlite_master.csv']) await attach(name, INVOICES);
  expect(await names()).toEqual(['invoices', 'invoices_2', 'my_chats', 'my_sqlite_master']);
  const [{ id }] = await allTables();
  await expect(renameTable(id, 'invoices_2')).rejects.toThrow('Another table is called');
  await expect(renameTable(id, 'chats')).rejects.toThrow('reserved');
});

test('rows keep their order and get their ids across chunks', async () => {
  const numbers = Array.from({ length: 25_000 }, (_, place) => place + 1);
  const { imported } = await attach('long.csv', `amount\n${numbers.join('\n')}`);
  expect(await db.tableChunks.count()).toBeGreaterThan(2);
  expect(await firstRows(imported[0].id, Infinity)).toEqual(numbers.map((each) => [each, each]));
});

test('a replacement takes over the name, and one that is cut off changes nothing', async () => {
  const {
    imported: [old],
  } = await attach('stock.csv', PRODUCTS);
  expect(await attach('new.csv', INVOICES, { replaces: old.id }, cutOff)).toEqual({ refusal: 'Cut off.' });
  expect([await allTables(), await db.tableChunks.count()]).toEqual([[old], 2]);
  await removeOrphanChunks();
  expect([await firstRows(old.id, 99), await db.tableChunks.count()]).toMatchObject([{ length: 8 }, 1]);

  await attach('new.csv', INVOICES, { replaces: old.id });
  expect([await allTables(), await db.tableChunks.count()]).toMatchObject([[{ name: 'stock', rowCount: 5 }], 1]);
});

test('chunks without a table are freed, whether they sort before, between or after the tables', async () => {
  for (const name of ['a.csv', 'b.csv']) await attach(name, INVOICES);
  const kept = await db.tableChunks.toArray();
  const strays = ['!', ...kept.flatMap(({ tableId }) => [tableId.slice(0, -1), `${tableId}~copy`]), 'я'];
  await db.tableChunks.bulkAdd(strays.flatMap((tableId) => [0, 7].map((index) => ({ tableId, index, rows: [] }))));
  await removeOrphanChunks();
  expect(await db.tableChunks.toArray()).toEqual(kept);
});

test.each([
  [true, [{ city: 'Oslo' }]],
  [true, { count: 3, data: ['Oslo', 'Lima', 'Pune'].map((city) => ({ city, open: true })) }],
  [false, { theme: 'dark', fontSize: 12 }],
  [
    false,
    { name: 'app', about: 'A long description of the program. '.repeat(5), authors: [{ name: 'A' }, { name: 'B' }] },
  ],
  [false, 'text'],
  [false, []],
])('JSON is a table: %s for %j', async (isTable, value) => {
  expect(Object.keys(await attach('file.json', JSON.stringify(value, null, 2)))).toEqual([
    isTable ? 'imported' : 'notTable',
  ]);
  expect(await names()).toHaveLength(Number(isTable));
});

test('a result sorts by value, with empty cells last', () => {
  const rows = [['INV-10'], [null], [10], ['INV-9'], [-2.5]];
  expect(sorted(rows, { place: 0, descending: false }).flat()).toEqual([-2.5, 10, 'INV-9', 'INV-10', null]);
  expect(sorted(rows, { place: 0, descending: true }).flat()).toEqual(['INV-10', 'INV-9', 10, -2.5, null]);
});
