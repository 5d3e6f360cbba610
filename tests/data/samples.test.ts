// What earlier versions left with users must still open. docs/dev/formats.md says how to add a version.

import { readFileSync } from 'node:fs';
import { Dexie } from 'dexie';
import { expect, test } from 'vitest';
import { expandRecipe } from '@/background/recipes';
import { Fact } from '@/schema/journal/entries';
import { KINDS } from '@/storage/backup/parts';
import { makeBackup } from '@/storage/backup/queries';
import { findChats } from '@/storage/chats/search';
import { db } from '@/storage/database';
import { keyOfModel } from '@/storage/models';
import { getFile, getSettings } from '@/storage/queries';
import { finishSweep } from '@/storage/sweep';
import { allTables, firstRows } from '@/storage/tables/queries';
import { CHAT, harness, KEY, MAIN } from '@/tests/agent/harness';
import { says } from '@/tests/support/scripted-model';
import { end, journal, result } from '@/tests/ui/journal';
import { TOOLS } from '@/tools';
import { remember } from '@/tools/remember';
import { failureText } from '@/ui/panel/derive/failure-text';
import { dump, packed, preview, restore } from './support';

/** 0.1.0 had version 2. */
const VERSIONS = Array.from({ length: db.verno - 1 }, (_, index) => index + 2);
const sample = (name: string) => readFileSync(new URL(`samples/${name}.jsonl`, import.meta.url), 'utf8');
const linesOf = (text: string) =>
  text
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));

async function expectWhole(app) {
  expect((await expandRecipe('/count bulb')).recipe?.steps).toEqual([{ tool: 'echo', arguments: { text: 'bulb' } }]);
  expect([await db.mcpServers.count(), await db.remoteAgents.count()]).toEqual([1, 1]);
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

/** Leaves the database as that version wrote it, with `more` rows, and opens it with today's code. */
async function openSample(wanted: number, more = (_rows) => []) {
  const [{ version, stores }, ...rows] = linesOf(sample(`database-${wanted}`));
  const app = await harness({ tools: [remember] });
  await db.delete();
  const old = new Dexie(db.name);
  old.version(version).stores(stores);
  for (const { table, row } of [...rows, ...more(rows)]) {
    await old.table(table).put(row.blob ? { ...row, blob: new Blob([row.blob.text], row.blob) } : row);
  }
  old.close();
  await db.open();
  return { app, rows };
}

test.each(VERSIONS)('a database of version %i opens whole, and its chat goes on with its key', async (version) => {
  const { app, rows } = await openSample(version);
  await finishSweep();
  const now = await dump();
  const others = rows.filter(({ table }) => !['keys', 'chores', 'chatTexts'].includes(table));
  for (const { table, row } of others) expect(now[table]).toContainEqual(expect.objectContaining(row));
  expect(now.keys.map(({ key }) => key).sort()).toEqual(['SECRET-of-agent', 'SECRET-of-server', KEY]);

  // A backup's schemas are the present shapes of the rows.
  await preview(app, await makeBackup());
  await expectWhole(app);
  expect(app.model.requests[0].headers.authorization).toBe(`Bearer ${KEY}`);
});

test('set-ups of version 2 that shared a key each get it, and what that version left in chats goes', async () => {
  const search = { server: 'https://api.tavily.com', key: 'tvly-Zq81mVt0aLx7' };
  await openSample(2, (rows) => {
    const first = (wanted: string) => rows.find(({ table }) => table === wanted).row;
    return [
      { table: 'models', row: { ...MAIN, id: 'second' } },
      { table: 'models', row: { ...MAIN, id: 'local', baseUrl: 'http://localhost:1234/v1' } },
      { table: 'keys', row: search },
      { table: 'entries', row: { ...first('entries'), text: search.key } },
      { table: 'memories', row: { ...first('memories'), text: 'Prefers feet' } },
    ];
  });
  await finishSweep();
  expect(await Promise.all(['main', 'second', 'local'].map(keyOfModel))).toEqual([KEY, KEY, '']);
  expect([await db.keys.get(search.server), await db.keys.get(MAIN.baseUrl)]).toEqual([search, undefined]);
  expect(JSON.stringify(await dump(['keys']))).not.toMatch(/Zq81|Prefers metric units/);
});

test.each(VERSIONS)('a backup of version %i is restored whole, and its chat goes on', async (version) => {
  const app = await harness({ tools: [remember], model: null });
  await restore(app, packed(sample(`backup-${version}`)));
  await expectWhole(app);
});

/** Entries as version 2 wrote them, on a branch of their own in the chat of `last`. */
function oldCalls(last) {
  const old = (name, output, error?) => ({
    ...result(name, output),
    look: undefined,
    ...(error && { envelope: { toolCallId: 'a', name, ok: false, error: { ...error, retryable: false } } }),
  });
  const started = (detail) => ({
    type: 'started',
    callId: 'a',
    line: { lead: 'Do' },
    level: 'write',
    reach: { detail },
    resultTokens: 1,
  });
  const target = { element: 1, role: 'button', name: 'Go', dangerous: false, secret: false };
  const failed = (rest) => ({ code: 'covered', message: `Action 2 of 2 failed. It is covered.\n${rest}` });
  return journal(
    started('controls'),
    started([{ action: { do: 'click', ref: 1 }, frameId: 0, target }]),
    started({ tableId: 't', index: 0, row: [1, 'Lamp', null] }),
    old('act_on_page', null, failed('Done before it: 1: clicked\nChanged:\nNothing')),
    old('act_on_page', null, failed('Changed:\nDone before it: 1: paid')),
    old('calculate', { value: '0.33', note: 'Rounded.' }),
    ...TOOLS.map(({ name }) => old(name, {})),
    end(),
  ).map((entry) => ({ ...entry, chatId: last.chatId, seq: last.seq + entry.seq }));
}

test.each(['database', 'backup'])('failures, notes, cards and icons in a %s of version 2 read well', async (from) => {
  const lastOf = (rows) =>
    rows.findLast(({ table, kind, row }) => (table ?? kind) === 'entries' && row.chatId === CHAT).row;
  if (from === 'database')
    await openSample(2, (rows) => oldCalls(lastOf(rows)).map((row) => ({ table: 'entries', row })));
  else {
    const lines = linesOf(sample('backup-2'));
    const last = lastOf(lines);
    const added = oldCalls(last).map((row) => ({ kind: 'entries', row }));
    lines.splice(lines.findIndex(({ row }) => row === last) + 1, 0, ...added);
    lines.find(({ kind, row }) => kind === 'chats' && row.id === CHAT).row.seq += added.length;
    lines.at(-1).row += added.length;
    await restore(await harness({ model: null }), packed(lines.map((line) => `${JSON.stringify(line)}\n`).join('')));
  }
  const entries = (await dump()).entries.filter(({ id }) => /^e\d+$/.test(id));
  const [controls, steps, row, partly, whole, noted, ...results] = entries.map((entry) => Fact.parse(entry));
  expect([controls, steps, row].map(({ reach }) => Object.keys(reach.detail))).toEqual([
    ['view'],
    ['steps'],
    ['placed'],
  ]);
  expect(failureText('covered', partly)).toMatch(/^A control is covered.*earlier actions were done/);
  expect(failureText('covered', whole)).toMatch(/lies over the page\.$/);
  expect(noted).toMatchObject({ look: { card: 'figure' }, envelope: { result: { note: 'Rounded.' } } });
  expect(results.filter(({ look }) => look)).toHaveLength(14);
  for (const { look, envelope } of results.filter(({ look }) => look))
    expect(look).toEqual(
      // A save of version 2 kept nothing for Undo, which is what today's card shows.
      {
        ...TOOLS.find(({ name }) => name === envelope.name).look,
        ...(envelope.name === 'save_records' && { card: 'none' }),
      },
    );
});

test('the latest samples hold every table, kind of line and type of entry', () => {
  const [, ...rows] = linesOf(sample(`database-${db.verno}`));
  const [, ...lines] = linesOf(sample(`backup-${db.verno}`));
  expect(new Set(rows.map(({ table }) => table))).toEqual(new Set(db.tables.map(({ name }) => name)));
  expect(new Set(lines.map(({ kind }) => kind))).toEqual(new Set([...KINDS, 'bytes', 'end']));
  for (const stored of [rows, lines]) {
    const types = stored.flatMap(({ table, kind, row }) => ((table ?? kind) === 'entries' ? row.type : []));
    expect(new Set(types)).toEqual(new Set(Fact.options.map(({ shape }) => shape.type.value)));
  }
});
