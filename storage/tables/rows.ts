import type { ImportJob } from '@/schema/tables/jobs';
// Writing the user's tables. A table exists once its `userTables` row does, so chunks without one are never seen.

import { Dexie } from 'dexie';
import { freeName } from '@/lib/free-name';
import { t } from '@/lib/words';
import type { FoundTable } from '@/schema/tables/files';
import { isReservedName } from '@/schema/tables/names';
import type { Cell, PlacedRow, Row, TableChunk, TableInfo } from '@/schema/tables/tables';
import { db } from '@/storage/database';
import { deleteWithOwned } from '@/storage/owned';
import { chunksOf, TABLE_CHANGED } from './queries';

/** Small enough to edit or scan without a pause, and large enough that a chunk's own cost does not count. */
const CHUNK_CELLS = 20_000;

export const writing = <Result>(work: () => Promise<Result>): Promise<Result> =>
  db.transaction('rw', db.userTables, db.tableChunks, work);

export const emptyTable = ({ name, columns }: Pick<TableInfo, 'name' | 'columns'>): TableInfo => ({
  id: crypto.randomUUID(),
  name,
  columns,
  rowCount: 0,
  nextRowId: 1,
  revision: 1,
  createdAt: Date.now(),
});

export async function nextChunk(tableId: string): Promise<number> {
  const [, last = -1] = ((await chunksOf(tableId).lastKey()) ?? []) as unknown[] as [string?, number?];
  return last + 1;
}

/** Gives the rows their ids and stores them behind the table's last chunk. Returns the table as it then is. */
export async function appendChunks(table: TableInfo, rows: Cell[][], ids?: number[]): Promise<TableInfo> {
  const first = await nextChunk(table.id);
  const size = Math.ceil(CHUNK_CELLS / (table.columns.length + 1));
  const numbered = rows.map((cells, place): Row => [ids?.[place] ?? table.nextRowId + place, ...cells]);
  const chunks = Array.from(
    { length: Math.ceil(rows.length / size) },
    (_, place): TableChunk => ({
      tableId: table.id,
      index: first + place,
      rows: numbered.slice(place * size, (place + 1) * size),
    }),
  );
  await db.tableChunks.bulkAdd(chunks);
  const nextRowId = numbered.reduce((next, [id]) => Math.max(next, id + 1), table.nextRowId);
  return { ...table, rowCount: table.rowCount + rows.length, nextRowId };
}

export async function unusedName(wanted: string): Promise<string> {
  const taken = new Set(await db.userTables.orderBy('name').keys());
  return freeName(isReservedName(wanted) ? `my_${wanted}` : wanted, (name) => taken.has(name));
}

const idOfImported = (importId: string, place: number): string => `${importId}-${place}`;

/** The tables that an import has made, if it came to its end. */
export const importedTables = (importId: string): Promise<TableInfo[]> =>
  db.userTables.where('id').startsWith(`${importId}-`).sortBy('createdAt');

/** Stores a file's tables, all or none. The first takes the place and name of the table `replaces`. */
export async function importTables(
  found: FoundTable[],
  { id, replaces }: Pick<ImportJob, 'id' | 'replaces'>,
  onRows: (count: number) => void,
): Promise<TableInfo[]> {
  const staged: TableInfo[] = [];
  for (const [place, each] of found.entries()) {
    const { notes } = each;
    let table: TableInfo = { ...emptyTable(each), id: idOfImported(id, place), ...(notes.length > 0 && { notes }) };
    // Those of an earlier try that was cut off.
    await chunksOf(table.id).delete();
    for await (const rows of each.rows()) {
      table = await appendChunks(table, rows);
      onRows(rows.length);
    }
    staged.push(table);
  }
  return writing(async () => {
    let old = replaces === undefined ? undefined : await db.userTables.get(replaces);
    if (old) await deleteTable(old.id);
    for (const [place, table] of staged.entries()) {
      table.name = old?.name ?? (await unusedName(table.name));
      table.createdAt = old?.createdAt ?? Date.now() + place;
      old = undefined;
      await db.userTables.add(table);
    }
    return staged;
  });
}

/** Must not run during an import, whose chunks have no table yet either. */
export function removeOrphanChunks(): Promise<void> {
  return writing(async () => {
    // Chunks are sorted by their table's id, so the gaps between the tables are cleared without reading any.
    const known = await db.userTables.toCollection().primaryKeys();
    const starts = [Dexie.minKey, ...known.map((id) => [id, Infinity])];
    const ends = [...known.map((id) => [id, 0]), Dexie.maxKey];
    await Promise.all(
      starts.map((start, at) => db.tableChunks.where('[tableId+index]').between(start, ends[at]).delete()),
    );
  });
}

/** False if the chunk is gone, or `edit` declines. */
function editChunk({ tableId, index }: PlacedRow, edit: (rows: Row[]) => Row[] | undefined): Promise<boolean> {
  return writing(async () => {
    const [table, chunk] = await Promise.all([db.userTables.get(tableId), db.tableChunks.get([tableId, index])]);
    const rows = chunk && edit(chunk.rows);
    if (!table || !rows) return false;
    await db.tableChunks.put({ ...chunk, rows });
    await db.userTables.put({
      ...table,
      rowCount: table.rowCount + rows.length - chunk.rows.length,
      revision: table.revision + 1,
    });
    return true;
  });
}

export async function deleteRow(placed: PlacedRow): Promise<void> {
  const deleted = await editChunk(placed, (rows) => {
    const place = rows.findIndex(([id]) => id === placed.row[0]);
    return JSON.stringify(rows[place]) === JSON.stringify(placed.row) ? rows.toSpliced(place, 1) : undefined;
  });
  if (!deleted) throw TABLE_CHANGED;
}

export async function restoreRow(placed: PlacedRow): Promise<void> {
  const restored = await editChunk(placed, (rows) =>
    [...rows.filter(([id]) => id !== placed.row[0]), placed.row].sort(([a], [b]) => a - b),
  );
  if (!restored) throw new Error(t('Its table has been deleted or replaced since, so the row cannot be put back.'));
}

export function renameTable(id: string, name: string): Promise<void> {
  return writing(async () => {
    if (!name) throw new Error(t('A name needs a letter or a digit.'));
    if (isReservedName(name)) throw new Error(t('The name “{name}” is reserved. Choose another.', { name }));
    const holder = await db.userTables.get({ name });
    if (holder && holder.id !== id)
      throw new Error(t('Another table is called “{name}”. Choose a different name.', { name }));
    await db.userTables.update(id, (table) => {
      Object.assign(table, { name, revision: table.revision + 1 });
    });
  });
}

export const deleteTable = (id: string): Promise<void> => deleteWithOwned('userTables', id);
