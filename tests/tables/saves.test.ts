import { expect, test } from 'vitest';
import { TABLE_PARTS, tableLookup } from '@/background/table-ports';
import { boundTables } from '@/platform/tables/client';
import { allTables } from '@/storage/tables/queries';
import { dropOlderRows } from '@/storage/tables/saves';
import { harness } from '@/tests/agent/harness';
import { calls, says } from '@/tests/support/scripted-model';
import { saveRecords } from '@/tools/tables/save-records';
import { attach, openSql } from './support';

const sql = await openSql();

async function shop() {
  const app = await harness({
    tools: [saveRecords],
    browser: {
      lookups: { tables: tableLookup },
      bind: (permit) => ({ tables: boundTables(permit, { ...TABLE_PARTS, runQuery: sql.query }) }),
    },
  });
  await attach('prices.csv', 'Code,Day,Price\n007,2026-01-02,€1.50\n008,2026-01-03,€2\n009,2026-01-04,€30\n');
  async function save(args: object) {
    app.model.script(calls('save_records', args), says('Done.'));
    await app.send('Save it');
    const [asked] = (await app.ofType('question')).at(-1).asked;
    await app.answer('once');
    const { envelope } = (await app.ofType('result')).at(-1);
    const undo = () => app.runner().undo(envelope.toolCallId);
    return { asked, undo, callId: envelope.toolCallId, ...(envelope.ok ? envelope.result : envelope.error) };
  }
  return { save, all: (table = 'prices') => sql.rows(`SELECT * FROM ${table}`) };
}

test('a query replaces its table after a card that says so, keeps ids, types and units, and Undo brings the rows back', async () => {
  const { save, all } = await shop();
  const [before, [{ columns }]] = [await all(), await allTables()];
  const { asked, saved, undo } = await save({
    table: 'Prices',
    sql: 'SELECT * FROM prices WHERE price > 1.5',
    replace: true,
  });
  expect(asked.reasons).toContainEqual({ kind: 'dangerous' });
  expect(asked.reach.shows[0].name).toBe('Replaces all 3 rows of prices');
  expect([saved, await all()]).toEqual([2, before.slice(1)]);
  expect((await allTables())[0].columns).toEqual(
    columns.with(2, { ...columns[2], type: 'integer', decimals: undefined }),
  );
  await undo();
  expect([await all(), (await allTables())[0].columns]).toEqual([before, columns]);
});

test('a result becomes a new table, which Undo removes', async () => {
  const { save, all } = await shop();
  const { undo } = await save({ table: 'sums', sql: 'SELECT count(*), sum(price) AS total FROM prices' });
  expect(await all('sums')).toEqual([[1, 3, 33.5]]);
  await undo();
  expect(await allTables()).toHaveLength(1);
});

test('the same rows are not saved twice unless that is asked for', async () => {
  const { save, all } = await shop();
  const copy = { table: 'copy', sql: 'SELECT code, price FROM prices' };
  await save(copy);
  expect(await save(copy)).toMatchObject({ code: 'already_saved', message: expect.stringContaining('replace') });
  expect(await all('copy')).toHaveLength(3);
  expect((await save({ ...copy, replace: false })).note).toContain('so it has 6 rows');
  expect(await all('copy')).toHaveLength(6);
});

test('rows that were added can take the place of the older ones, and Undo still works until the table changes', async () => {
  const { save, all } = await shop();
  const before = await all();
  const first = await save({ table: 'prices', rows: [{ code: '010', price: 4 }] });
  await dropOlderRows(first.callId);
  expect([await all(), (await allTables())[0].rowCount]).toEqual([[[4, '010', null, 4]], 1]);
  await first.undo();
  expect(await all()).toEqual(before);

  const second = await save({ table: 'prices', rows: [{ code: '011' }] });
  await save({ table: 'prices', rows: [{ code: '012' }] });
  await expect(second.undo()).rejects.toThrow('has changed since');
  expect(await all()).toHaveLength(5);
});
