import { boundTables } from '@/platform/tables/client';
import { collect } from '@/platform/tables/collect';
import { fitInWorker } from '@/platform/tables/fit-file';
import { hostImport } from '@/platform/tables/import';
import { betweenImports } from '@/platform/tables/locks';
import { tablesOnPage } from '@/platform/tables/page-script';
import { runQuery } from '@/platform/tables/sql';
import type { Permit } from '@/schema/ports';
import type { FitJob } from '@/schema/tables/jobs';
import type { Addition, TableLookup, Tables } from '@/schema/tables/tables';
import { ToolError } from '@/schema/tool-error';
import { knownTables } from '@/storage/lookups';
import { getFile } from '@/storage/queries';
import { allTables, eachChunk, rowsWith } from '@/storage/tables/queries';
import { deleteRow, deleteTable, removeOrphanChunks, renameTable, restoreRow } from '@/storage/tables/rows';
import { dropOlderRows, holdsRows, saveRows, unsave } from '@/storage/tables/saves';
import { fitRecords, nameFor, target } from '@/tables/fit';
import { chosenTable, fitSheet } from '@/tables/fit-page';
import { fitResult } from '@/tables/fit-result';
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
  target,
  holdsRows,
  saveRows,
  unsave,
  deleteRow,
  restoreRow,
  fitRecords,
  fitResult,
  fitSheet,
  runQuery,
  tablesOnPage,
  chosenTable,
  collect,
};

export const tableLookup: TableLookup = {
  all: knownTables,
  rowsWith,
  target: async (name) => target(await allTables(), name).to,
  fit: async (name, records, replace) => fitRecords(replace ? [] : await allTables(), name, records),
};

export const bindTables = (permit: Permit): Tables => boundTables(permit, TABLE_PARTS);

export const tidyTables = (): Promise<void> => betweenImports(removeOrphanChunks);

export const TABLE_HANDLERS = {
  'rename-table': ({ id, name }) => renameTable(id, nameFor(name)),
  'delete-table': ({ id }) => deleteTable(id),
  'drop-older-rows': ({ callId }) => dropOlderRows(callId),
  async 'import-table'({ id }) {
    const outcome = await hostImport(id);
    // Frees what it had stored so far. If this fails, the background's next start does the same.
    if ('cancelled' in outcome || 'refusal' in outcome) tidyTables().catch(() => {});
    return outcome;
  },
} satisfies Partial<Handlers>;
