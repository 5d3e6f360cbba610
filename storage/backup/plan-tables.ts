import { Dexie } from 'dexie';
import { freeName } from '@/lib/free-name';
import type { TableInfo } from '@/schema/tables/tables';
import { db } from '@/storage/database';
import { jsonWithout, readKeySpellings } from '@/storage/keys';
import { chunksOf } from '@/storage/tables/queries';
import { nextDigest, type TableOutline } from './outline';
import { isSame } from './plan-choices';
import { copyId, originalId } from './stored';

async function digestOf(tableId: string): Promise<string> {
  const keys = await readKeySpellings();
  let digest = '';
  for (const key of await chunksOf(tableId).primaryKeys()) {
    const chunk = await db.tableChunks.get(key);
    digest = await Dexie.waitFor(nextDigest(digest, jsonWithout(keys, chunk?.rows ?? [])));
  }
  return digest;
}

/** The tables to add, by their id in the backup. One that has changed here since is another table. */
export async function planTables(outlines: Iterable<TableOutline>): Promise<Map<string, TableInfo>> {
  const locals = await db.userTables.toArray();
  const fresh: TableInfo[] = [];
  for (const { table, digest } of outlines) {
    const alike = locals.filter(
      ({ id, name, rowCount, columns }) =>
        (originalId(id) === originalId(table.id) || name === table.name) &&
        rowCount === table.rowCount &&
        isSame(columns, table.columns),
    );
    let isHere = false;
    for (const { id } of alike) isHere ||= (await digestOf(id)) === digest;
    if (!isHere) fresh.push(table);
  }

  const taken = new Set(locals.map(({ name }) => name));
  const wanted = new Set(fresh.map(({ name }) => name));
  function claim(name: string): string {
    const free = freeName(name, (each) => taken.has(each) || (each !== name && wanted.has(each)));
    taken.add(free);
    return free;
  }
  return new Map(
    fresh.map((table) => {
      const id = locals.some((local) => local.id === table.id) ? copyId(table.id) : table.id;
      return [table.id, { ...table, id, name: claim(table.name) }];
    }),
  );
}
