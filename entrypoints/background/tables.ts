import type { TableLookup, Tables } from '@/schema/tables';
import type { Binding } from '@/schema/world';
import type { Handlers } from './handler';

export const tableLookup: TableLookup = {};
export const bindTables = (_binding: Binding): Tables => ({});
export const TABLE_HANDLERS = {} satisfies Partial<Handlers>;
