// A call's save into a table, and the ways to take it back.
import type { Collection } from 'dexie';
import { t } from '@/lib/words';
import type { Addition, Earlier, TableChunk, TableInfo } from '@/schema/tables/tables';
import { db } from '@/storage/database';
import { chunksOf, eachChunk, TABLE_CHANGED } from './queries';
import { appendChunks, emptyTable, nextChunk, writing } from './rows';

const chunksBetween = (id: string, from: number, to: number): Collection<TableChunk, [string, number]> =>
  db.tableChunks.where('[tableId+index]').between([id, from], [id, to]);

/** `replaced` is the table whose rows and columns give way to these. */
export function saveRows({ name, to, columns, rows, ids }: Addition, replaced?: TableInfo): Promise<Earlier> {
  return writing(async () => {
    const [now, expected] = [await db.userTables.get({ name }), replaced ?? to];
    if (now?.id !== expected?.id || now?.revision !== expected?.revision) throw TABLE_CHANGED;
    const table = now ? { ...now, columns, revision: now.revision + 1 } : emptyTable({ name, columns });
    const removed = replaced ? await chunksOf(table.id).toArray() : [];
    if (replaced) await chunksOf(table.id).delete();
    const firstNew = await nextChunk(table.id);
    await db.userTables.put(await appendChunks(replaced ? { ...table, rowCount: 0, nextRowId: 1 } : table, rows, ids));
    return { id: table.id, revision: table.revision, table: now, firstNew, removed };
  });
}

/** Whether the table holds each of these rows already. */
export async function holdsRows({ to, rows }: Addition): Promise<boolean> {
  const missing = new Set(rows.map((cells) => JSON.stringify(cells)));
  if (!to || missing.size === 0) return false;
  await eachChunk(to, (chunk) => {
    for (const [, ...cells] of chunk.rows) missing.delete(JSON.stringify(cells));
  });
  return missing.size === 0;
}

async function unchanged({ id, revision }: Earlier): Promise<TableInfo> {
  const table = await db.userTables.get(id);
  if (table?.revision === revision) return table;
  throw new Error(t('The table has changed since, so it was left as it is.'));
}

export function unsave(earlier: Earlier): Promise<void> {
  const { id, table, firstNew, removed } = earlier;
  return writing(async () => {
    const { revision } = await unchanged(earlier);
    await chunksBetween(id, firstNew, Number.POSITIVE_INFINITY).delete();
    await db.tableChunks.bulkAdd(removed);
    await (table ? db.userTables.put({ ...table, revision: revision + 1 }) : db.userTables.delete(id));
  });
}

/** Turns a save that added rows into one that replaced them. Its Undo still works. */
export function dropOlderRows(callId: string): Promise<void> {
  return db.transaction('rw', db.userTables, db.tableChunks, db.kept, async () => {
    const earlier = (await db.kept.get(callId))?.undo as Earlier | undefined;
    if (!earlier?.table || earlier.removed.length > 0) return;
    const now = await unchanged(earlier);
    const older = chunksBetween(now.id, 0, earlier.firstNew);
    const undo: Earlier = { ...earlier, revision: now.revision + 1, removed: await older.toArray() };
    await older.delete();
    await db.userTables.put({ ...now, revision: undo.revision, rowCount: now.rowCount - earlier.table.rowCount });
    await db.kept.update(callId, { undo });
  });
}
