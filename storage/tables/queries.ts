// Reading the user's tables. Each works inside Dexie's `liveQuery`.
import type { Collection } from 'dexie';
import type { PlacedRow, Row, TableChunk, TableInfo } from '@/schema/tables/tables';
import { ToolError } from '@/schema/tool-error';
import { db } from '@/storage/database';

const MOST_MATCHES = 10;

export const TABLE_CHANGED = new ToolError(
  'table_changed',
  'The table changed meanwhile, so nothing was done. Call again.',
  {
    retryable: true,
  },
);

export const allTables = (): Promise<TableInfo[]> => db.userTables.toCollection().sortBy('createdAt');

export const chunksOf = (tableId: string): Collection<TableChunk, [string, number]> =>
  db.tableChunks.where('[tableId+index]').between([tableId, 0], [tableId, Infinity]);

export function eachChunk(table: TableInfo, visit: (chunk: TableChunk) => void): Promise<void> {
  return db.transaction('r', db.userTables, db.tableChunks, async () => {
    if ((await db.userTables.get(table.id))?.revision !== table.revision) throw TABLE_CHANGED;
    await chunksOf(table.id).each((chunk) => visit(chunk));
  });
}

export async function rowsWith(table: TableInfo, place: number, value: string): Promise<PlacedRow[]> {
  const found: PlacedRow[] = [];
  await eachChunk(table, ({ tableId, index, rows }) => {
    for (const row of rows) {
      if (found.length < MOST_MATCHES && row[place] !== null && String(row[place]) === value)
        found.push({ tableId, index, row });
    }
  });
  return found;
}

/** The first `count` rows. */
export async function firstRows(tableId: string, count: number): Promise<Row[]> {
  const chunks: Row[][] = [];
  let taken = 0;
  await chunksOf(tableId)
    .until(() => taken >= count)
    .each(({ rows }) => {
      chunks.push(rows);
      taken += rows.length;
    });
  return chunks.flat().slice(0, count);
}
