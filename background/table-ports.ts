import { boundTables } from '@/platform/tables/client';
import { fitInWorker } from '@/platform/tables/fit-file';
import { betweenImports } from '@/platform/tables/locks';
import { tablesOnPage } from '@/platform/tables/on-page';
import { runQuery } from '@/platform/tables/sql';
import type { Permit } from '@/schema/ports';
import type { FitJob } from '@/schema/tables/jobs';
import type { Addition, TableLookup, Tables } from '@/schema/tables/tables';
import { ToolError } from '@/schema/tool-error';
import { knownTables } from '@/storage/lookups';
import { getFile } from '@/storage/queries';
import { allTables, eachChunk, rowsWith } from '@/storage/tables/queries';
import { addRows, deleteRow, deleteTable, removeOrphanChunks, renameTable, restoreRow } from '@/storage/tables/rows';
import { fitPageTable, fitRecords, nameFor } from '@/tables/fit';
import type { Handlers } from './handler';

async function fitFile(fileId: string, job: Omit<FitJob, 'file'>, signal: AbortSignal): Promise<Addition> {
  const stored = await getFile(fileId);
  if (!stored) throw new ToolError('no_file', 'The file is no longer stored. Ask the user to attach it again.');
  return fitInWorker({ ...job, file: new File([stored.blob], stored.name) }, signal);
}

export const TABLE_PARTS = {
  fitFile,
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
