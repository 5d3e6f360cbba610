// What passes to and from the workers that import and query tables.
import type { ToolFailure } from '@/schema/journal/envelope';
import type { Answers, Question } from './files';
import type { QueryResult, TableChunk, TableInfo } from './tables';

/** The most of one result that is kept for the user. Rows past either limit are still counted. */
export const MAX_RESULT_ROWS = 100_000;
export const MAX_RESULT_CHARACTERS = 20_000_000;

/** The most cells that are taken from one page, over all of its tables. */
export const MAX_PAGE_CELLS = 2_000_000;

export const QUERY_TIMEOUT_MS = 30_000;

/** A BroadcastChannel to the parser page. Replies come on a channel named by the job's id. */
export const SQL_CHANNEL = 'sql';

export type ToSql = { type: 'query'; id: string; sql: string } | { type: 'abort'; id: string };

/** `reads` comes before any row is touched, so that a query that never ends has still named its tables. */
export type FromSql = { reads: TableInfo[] } | { result: QueryResult } | { failure: ToolFailure };

export interface TableReader {
  allTables(): Promise<TableInfo[]>;
  /** One unchanging state of the table, in order. Throws a `ToolError` if that is no longer its revision. */
  eachChunk(table: TableInfo, visit: (chunk: TableChunk) => void): Promise<void>;
}

/**
 * A BroadcastChannel to the parser page, where an import goes on if the panel closes. The background asks for it by
 * its id. The file follows on a channel named by that id, since a message to the background cannot carry one.
 */
export const IMPORT_CHANNEL = 'import-table';

export type ToImports = { type: 'import' | 'abort'; id: string };

export interface ImportJob {
  /** The same at each try, so that a file is imported once. */
  id: string;
  file: File;
  answers: Answers;
  /** The page's `LANGUAGE`, which a worker cannot find out. */
  language?: string;
  /** The id of the table whose place and name the file takes. */
  replaces?: string;
  /** The user asked for a table, so JSON is never taken for a document. */
  onlyTable?: boolean;
}

/** A BroadcastChannel to the parser page, which gives each job to a worker. */
export const FIT_CHANNEL = 'fit-file';

/** Asks for a file's rows, made ready for the table `wanted`. Nothing is stored. */
export interface FitJob {
  file: File;
  answers: Answers;
  tables: TableInfo[];
  wanted: string;
  number: number | undefined;
}

export type ToFit = { type: 'fit'; id: string; job: FitJob } | { type: 'abort'; id: string };

export type ImportOutcome =
  | { questions: Question[] }
  | { imported: TableInfo[] }
  | { refusal: string }
  | { notTable: true }
  | { cancelled: true };

export type FromImport = { wantsFile: true } | { share: number } | ImportOutcome;
