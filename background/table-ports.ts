import { parseDocument } from '@/platform/reading/parser-host';
import { fileOfTab } from '@/platform/reading/read-tab';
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
import { tablesInText } from '@/tables/document-tables';
import { fitRecords, nameFor, target } from '@/tables/fit';
import { chosenTable, fitSheet } from '@/tables/fit-page';
import { fitResult } from '@/tables/fit-result';
import type { Handlers } from './handler';

async function fileOf(permit: Permit): Promise<File | undefined> {
  const { storedId, tab } = permit.reach;
  if (!storedId) {
    const raw = tab && (await fileOfTab(tab, permit));
    return raw && new File([raw.blob], raw.name ?? 'file', { type: raw.contentType });
  }
  const stored = await getFile(storedId);
  if (!stored) throw new ToolError('no_file', 'The file is no longer stored. Ask the user to attach it again.');
  return new File([stored.blob], stored.name);
}

async function fitFile(job: FitJob, signal: AbortSignal): Promise<Addition> {
  const { file, tables, wanted, number, answers } = job;
  const isDocument = /\.(?:docx|pptx|od[tp])$/i.test(file.name) || (await file.slice(0, 5).text()) === '%PDF-';
  if (!isDocument) return fitInWorker(job, signal);
  const { text } = await parseDocument({ blob: file, contentType: file.type, url: '' }, signal);
  return fitSheet(tables, wanted, chosenTable(tablesInText(text), number), answers);
}

export const TABLE_PARTS = {
  fileOf,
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
