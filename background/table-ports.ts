import { boundTables } from '@/platform/tables/client';
import { betweenImports } from '@/platform/tables/locks';
import { tablesOnPage } from '@/platform/tables/on-page';
import { runQuery } from '@/platform/tables/sql';
import type { Permit } from '@/schema/ports';
import type { TableLookup, Tables } from '@/schema/tables/tables';
import { knownTables } from '@/storage/lookups';
import { allTables, eachChunk, rowsWith } from '@/storage/tables/queries';
import { addRows, deleteRow, deleteTable, removeOrphanChunks, renameTable, restoreRow } from '@/storage/tables/rows';
import { fitPageTable, fitRecords, nameFor } from '@/tables/fit';
import type { Handlers } from './handler';

export const TABLE_PARTS = {
  allTables,
  eachChunk,
  addRows,
  deleteRow,
  restoreRow,
  fitRecords,
  fitPageTable,
  runQuery,
  tablesOnPage,
};

export const tableLookup: TableLookup = {
  all: knownTables,
  rowsWith,
  fit: async (name, records) => fitRecords(await allTables(), name, records),
};

export const bindTables = (permit: Permit): Tables => boundTables(permit, TABLE_PARTS);

export const tidyTables = (): Promise<void> => betweenImports(removeOrphanChunks);

export const TABLE_HANDLERS = {
  'rename-table': ({ id, name }) => renameTable(id, nameFor(name)),
  'delete-table': ({ id }) => deleteTable(id),
  'tidy-tables': tidyTables,
} satisfies Partial<Handlers>;
