// A key can be stored in a chat before it is saved as one, and a memory outlive its deletion there. This takes them out.
import type { IndexableType } from 'dexie';
import pLimit from 'p-limit';
import { rewriteEntries } from './chats/journal';
import { db } from './database';
import { jsonWithout, keySpellings } from './keys';
import { withoutForgotten } from './memory/forgotten';
import { TABLE_NAMES, TABLES, type TableName } from './registry';

/** Few, because a document can be large and other writers wait meanwhile. */
const ROWS_AT_ONCE = 25;

async function sweepTable(name: TableName): Promise<void> {
  const { masking, exact = [] } = TABLES[name];
  const table = db.table<Record<string, unknown>, IndexableType>(name);
  const spellings = await keySpellings();
  const keys = spellings.length > 0 ? await table.toCollection().primaryKeys() : [];

  async function sweepRow(key: IndexableType): Promise<void> {
    const row = await table.get(key);
    const open = { ...row, ...Object.fromEntries(exact.map((field) => [field, undefined])) };
    const masked = jsonWithout(spellings, open);
    if (masked === JSON.stringify(open)) return;
    await (masking === 'dropped' ? table.delete(key) : table.put({ ...row, ...JSON.parse(masked) }));
  }
  while (keys.length > 0) {
    await db.transaction('rw', table, () => Promise.all(keys.splice(0, ROWS_AT_ONCE).map(sweepRow)));
  }
}

async function sweepJournals(): Promise<void> {
  for (const chatId of await db.chats.toCollection().primaryKeys()) {
    const spellings = await keySpellings();
    await rewriteEntries(chatId, [db.memories], async (entries) => {
      return JSON.parse(jsonWithout(spellings, withoutForgotten(entries, await db.memories.toArray(), spellings)));
    });
  }
}

const inTurn = pLimit(1);
let waiting: Promise<void> | undefined;

/** Goes through all that is stored, and interrupts no run. Those who ask while one sweep is at work share the next. */
export function sweep(): Promise<void> {
  waiting ??= inTurn(async () => {
    waiting = undefined;
    await db.chores.put({ name: 'sweep' });
    for (const name of TABLE_NAMES) {
      if (name === 'entries') await sweepJournals();
      else if (TABLES[name].masking !== 'untouched') await sweepTable(name);
    }
    if (!waiting) await db.chores.delete('sweep');
  });
  return waiting;
}

/** One that an upgrade asked for, or that the worker's death cut off. */
export async function finishSweep(): Promise<void> {
  if (await db.chores.get('sweep')) await sweep();
}

/** Sweeps if `change` brought a secret that was not known before, even if it then failed. */
export async function sweepingNewKeys<Value>(change: () => Promise<Value>): Promise<Value> {
  const known = new Set(await keySpellings());
  try {
    return await change();
  } finally {
    if ((await keySpellings()).some((key) => !known.has(key))) await sweep();
  }
}
