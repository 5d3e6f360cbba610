import { Dexie, type IndexableType } from 'dexie';
import { shortId } from '@/schema/names';
import { db } from '@/storage/database';
import { type BackedUp, OWNER_FIELDS, type Owner, TABLES } from '@/storage/registry';
import { KINDS, PARTS, partOf } from './parts';

/** With the keys, which are read only to be masked, and the chats' texts, which a restore outdates. */
export const BACKUP_TABLES = [...KINDS, db.keys.name, db.chatTexts.name];

export const lineOf = (kind: BackedUp, row: unknown): unknown => partOf(kind).toLine?.(row) ?? row;

/** A line's primary key, unless the database counts those up. */
export function keyOf(kind: BackedUp, row: object): IndexableType | undefined {
  const { auto, keyPath = '' } = db.table(kind).schema.primKey;
  return auto ? undefined : Dexie.getByKeyPath(row, keyPath);
}

export const ownerIdOf = (owner: Owner, row: object): string => Dexie.getByKeyPath(row, OWNER_FIELDS[owner]);

/** The tables in which a chat has rows under ids that its entries name, such as documents and files. */
export const NAMED_KINDS = KINDS.filter((kind) => {
  const { auto, compound, name } = db.table(kind).schema.primKey;
  const hasOwnId = !auto && !compound && name !== OWNER_FIELDS.chats;
  return TABLES[kind].owner === 'chats' && hasOwnId && PARTS[kind].restored !== 'by its plan';
});

/** A copy's id is its original's and a suffix, so that a later restore finds both, on any computer. */
export const originalId = (id: string): string => id.replace(/~.*/s, '');

export const copyId = (id: string): string => `${originalId(id)}~${shortId()}`;
