import pLimit from 'p-limit';
import type { Permit } from '@/schema/ports';
import type { Answers } from '@/schema/tables/files';
import type { FitJob } from '@/schema/tables/jobs';
import { TABLE_NAMES, tableSource } from '@/schema/tables/names';
import type { Gathered, PageTable, Sheet } from '@/schema/tables/page-tables';
import type { Addition, Earlier, QueryResult, RowSource, Saved, TableInfo } from '@/schema/tables/tables';
import { ToolError } from '@/schema/tool-error';

export interface SavingParts {
  allTables(): Promise<TableInfo[]>;
  runQuery(sql: string, signal: AbortSignal, onRead: (table: TableInfo) => void): Promise<QueryResult>;
  tablesOnPage(permit: Permit): Promise<PageTable[]>;
  chosenTable(tables: PageTable[], number: number | undefined): PageTable;
  collect(permit: Permit, shape: string): Promise<Gathered>;
  target(tables: TableInfo[], name: string): Pick<Addition, 'to'>;
  fitRecords(tables: TableInfo[], name: string, records: object[]): Promise<Addition>;
  fitResult(tables: TableInfo[], name: string, result: QueryResult, read: TableInfo[]): Addition;
  fitSheet(tables: TableInfo[], name: string, sheet: Sheet, answers: Answers): Promise<Addition>;
  /** The file that the reach names, or that its tab shows in place of a page. */
  fileOf(permit: Permit): Promise<File | undefined>;
  fitFile(job: FitJob, signal: AbortSignal): Promise<Addition>;
  holdsRows(addition: Addition): Promise<boolean>;
  saveRows(addition: Addition, replaced?: TableInfo): Promise<Earlier>;
}

type Fit = (tables: TableInfo[]) => Promise<Omit<Saved, 'earlier'>>;

const GOES_ON = 'The list has more rows than the page has drawn. Call again with all and replace to get them.';
const THERE_ALREADY = new ToolError(
  'already_saved',
  'Nothing was saved: that table exists and holds these rows already. Give replace: true to replace its rows, or false to add them a second time.',
);

/** Saves take turns, so that of two calls in one step the second finds the table that the first made. */
const inTurn = pLimit(1);

/** A page is read before the save's turn, since that can take minutes. */
async function fitterFor(permit: Permit, parts: SavingParts, name: string, source: RowSource): Promise<Fit> {
  const { reach, signal, onSource } = permit;
  if (source.from === 'records') return (tables) => parts.fitRecords(tables, name, source.records);
  if (source.from === 'query')
    return async (tables) => {
      const read: TableInfo[] = [];
      const result = await parts.runQuery(
        source.sql,
        signal,
        (table) => read.push(table) && onSource(tableSource(table)),
      );
      return parts.fitResult(tables, name, result, read);
    };
  const { number, answers } = source;
  const file = await parts.fileOf(permit);
  if (file) return (tables) => parts.fitFile({ file, tables, wanted: name, number, answers }, signal);

  const drawn = parts.chosenTable(await parts.tablesOnPage(permit), number);
  const { all, note, ...sheet }: Gathered = reach.turnsPages
    ? await parts.collect(permit, drawn.shape)
    : { ...drawn, all: !drawn.goesOn, note: drawn.goesOn ? GOES_ON : undefined };
  return async (tables) => {
    const addition = await parts.fitSheet(tables, name, sheet, answers);
    return { ...addition, all, notes: [...(note ? [note] : []), ...addition.notes] };
  };
}

export async function save(
  permit: Permit,
  parts: SavingParts,
  name: string,
  source: RowSource,
  replace: boolean | undefined,
): Promise<Saved> {
  const fit = await fitterFor(permit, parts, name, source);
  return inTurn(async () => {
    const all = await parts.allTables();
    const replaced = replace ? parts.target(all, name).to : undefined;
    if (replaced && replaced.id !== permit.reach.detail?.replaces)
      throw new ToolError('table_changed', 'A table of that name was made meanwhile, so nothing was saved.');
    const addition = await fit(all.filter((table) => table !== replaced)).catch((error: unknown) => {
      // It may name the columns that the rows do not fit.
      if (all.length > 0) permit.onSource(TABLE_NAMES);
      throw error;
    });
    if (replace === undefined && source.from !== 'records' && (await parts.holdsRows(addition))) throw THERE_ALREADY;
    permit.signal.throwIfAborted();
    const named = { ...addition, name: replaced?.name ?? addition.name };
    return { ...named, earlier: await parts.saveRows(named, replaced) };
  });
}
