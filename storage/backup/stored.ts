import type { Table } from 'dexie';
import { shortId } from '@/schema/names';
import { db } from '@/storage/database';

/** The tables whose rows are small and belong to no chat or table. */
export const PLAIN_KINDS = [
  'settings',
  'models',
  'rules',
  'memories',
  'mcpServers',
  'remoteAgents',
  'recipes',
] as const;

/** With the keys, which are read only to be masked. */
export const backedUpTables = (): Table[] =>
  db.tables.filter(({ name }) => ![db.rates.name, db.drafts.name, db.draftFiles.name].includes(name));

/** A copy's id is its original's and a suffix, so that a later restore finds both, on any computer. */
export const originalId = (id: string): string => id.replace(/~.*/s, '');

export const copyId = (id: string): string => `${originalId(id)}~${shortId()}`;
