import { type Collection, Dexie } from 'dexie';
import { db } from './database';
import { OWNER_FIELDS, type Owner, TABLE_NAMES, TABLES, type TableName } from './registry';

/** The rows of the table `name` that belong to one chat or table of the user's. */
export function ownedRows(name: TableName, id: string): Collection {
  const table = db.table(name);
  const { owner } = TABLES[name];
  if (!owner) throw new Error(`The rows of ${name} have no owner.`);
  const { primKey } = table.schema;
  // A range of primary keys is deleted without being read.
  return primKey.compound
    ? table.where(primKey.name).between([id, Dexie.minKey], [id, Dexie.maxKey])
    : table.where(OWNER_FIELDS[owner]).equals(id);
}

/** In one transaction. */
export async function deleteWithOwned(owner: Owner, id: string): Promise<void> {
  const owned = TABLE_NAMES.filter((name) => TABLES[name].owner === owner);
  await db.transaction('rw', [owner, ...owned], () =>
    Promise.all([db[owner].delete(id), ...owned.map((name) => ownedRows(name, id).delete())]),
  );
}
