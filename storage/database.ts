import { Dexie, type Table } from 'dexie';
import { recoverFromFullDisk } from './full-disk';
import { type KeyOf, type Stored, TABLE_NAMES, TABLES, type TableName, VERSION } from './registry';
import { UPGRADES } from './upgrades';

/** A key that is a number is counted up by the database. */
type New<Name extends TableName> = KeyOf<Name> extends number ? Omit<Stored<Name>, 'id'> : Stored<Name>;

export const db = new Dexie('sidehand') as Dexie & {
  [Name in TableName]: Table<Stored<Name>, KeyOf<Name>, New<Name>>;
};

const stores = Object.fromEntries(TABLE_NAMES.map((name) => [name, TABLES[name].indexes]));
db.version(VERSION).stores(stores);
for (const [version, upgrade] of UPGRADES) db.version(version).stores(stores).upgrade(upgrade);
recoverFromFullDisk(db);
