// What earlier versions left with users must still open. docs/data.md says how to add a version.
import { readFileSync } from 'node:fs';
import { Dexie } from 'dexie';
import { expect, test } from 'vitest';
import { expandRecipe } from '@/entrypoints/background/recipes';
import { BACKUP_VERSION, BackupLine } from '@/schema/backup';
import { Fact } from '@/schema/entries';
import { makeBackup } from '@/storage/backup-queries';
import { findChats } from '@/storage/chat-search';
import { db } from '@/storage/database';
import { getFile, getSettings } from '@/storage/queries';
import { allTables, firstRows } from '@/storage/table-queries';
import { CHAT, harness } from '@/tests/agent/harness';
import { says } from '@/tests/support/scripted-model';
import { remember } from '@/tools/remember';
import { packed, preview, restore } from './support';

const upTo = (version: number) => Array.from({ length: version }, (_, index) => index + 1);
const sample = (name: string) => readFileSync(new URL(`samples/${name}.jsonl`, import.meta.url), 'utf8');
const linesOf = (text: string) =>
  text
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));

async function expectWhole(app, version: number) {
  if (version >= 2) {
    expect((await expandRecipe('/count bulb')).recipe?.steps).toEqual([{ tool: 'echo', arguments: { text: 'bulb' } }]);
    expect([await db.mcpServers.count(), await db.remoteAgents.count()]).toEqual([1, 1]);
  }
  const [table] = await allTables();
  expect(await firstRows(table.id, 5)).toEqual([
    [1, 'Lamp', 40],
    [2, 'Ampoule à vis', 2.5],
    [3, 'Shade', null],
  ]);
  expect(await (await getFile('notesFile'))?.blob.text()).toBe('Budget: 50 €');
  expect(await getSettings()).toMatchObject({ modelId: 'main', limits: { steps: 30 } });
  expect(await findChats('40 euros', 5)).toMatchObject([{ chatId: CHAT }]);

  app.model.script(says('No reviews.'), says('Thanks!'), says('In centimetres.'));
  await app.restart('browser');
  await app.continue();
  expect(app.model.requests[1].raw).toMatch(/The user wants a lamp.*Find reviews.*Then thank the shop/);
  await app.send('Sizes?', { chatId: 'new' });
  expect(app.model.requests[2].raw).toContain('Prefers metric units');
}

test.each(upTo(db.verno))('a database of version %i opens whole, and its chat goes on', async (wanted) => {
  const [{ version, stores }, ...rows] = linesOf(sample(`database-${wanted}`));
  const app = await harness({ tools: [remember] });
  await db.delete();
  const old = new Dexie(db.name);
  old.version(version).stores(stores);
  for (const { table, row } of rows) {
    await old.table(table).add(row.blob ? { ...row, blob: new Blob([row.blob.text], row.blob) } : row);
  }
  old.close();
  await db.open();

  // A backup's schemas are the present shapes of the rows.
  await preview(app, await makeBackup());
  await expectWhole(app, wanted);
});

test.each(upTo(BACKUP_VERSION))('a backup of version %i is restored whole, and its chat goes on', async (version) => {
  const app = await harness({ tools: [remember], model: null });
  await restore(app, packed(sample(`backup-${version}`)));
  await expectWhole(app, version);
});

test('the latest samples hold every table, kind of line and type of entry', () => {
  const [, ...rows] = linesOf(sample(`database-${db.verno}`));
  const [, ...lines] = linesOf(sample(`backup-${BACKUP_VERSION}`));
  expect(new Set(rows.map(({ table }) => table))).toEqual(new Set(db.tables.map(({ name }) => name)));
  expect(new Set(lines.map(({ kind }) => kind))).toEqual(
    new Set(BackupLine.options.map(({ shape }) => shape.kind.value)),
  );
  for (const stored of [rows, lines]) {
    const types = stored.flatMap(({ table, kind, row }) => ((table ?? kind) === 'entries' ? row.type : []));
    expect(new Set(types)).toEqual(new Set(Fact.options.map(({ shape }) => shape.type.value)));
  }
});
