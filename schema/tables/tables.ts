import { z } from 'zod';

export type Cell = string | number | null;

export interface Column {
  /** What SQL and the model call it. */
  name: string;
  /** The header as the file had it. */
  label: string;
  /** Dates are ISO 8601 text. */
  type: 'text' | 'integer' | 'number' | 'date' | 'datetime';
  /** The currency or `%` that was taken off its numbers. 12% is stored as 12. */
  unit?: string;
  /** The most decimal places that its numbers need, so that a sum can be exact. */
  decimals?: number;
}

export interface TableInfo {
  id: string;
  /** Unique, and what SQL and the model call it. */
  name: string;
  columns: Column[];
  rowCount: number;
  nextRowId: number;
  /** Grows with every change, so that a copy can tell that it is stale. */
  revision: number;
  createdAt: number;
  /** What the user was told of how its file was read. */
  notes?: string[];
}

/** It starts with the row's id. */
export type Row = [id: number, ...Cell[]];

/** Rows are stored in chunks, so that neither an import nor an edit handles them one by one or all at once. */
export interface TableChunk {
  tableId: string;
  index: number;
  rows: Row[];
}

/** A row with its place, which is enough to delete that very row or to put it back. */
export const PlacedRow = z.object({
  tableId: z.string(),
  index: z.number(),
  row: z.tuple([z.number()], z.union([z.string(), z.number(), z.null()])),
});
export type PlacedRow = z.infer<typeof PlacedRow>;

/** Typed rows that are ready to be stored, and the table's columns as they must be to hold them. */
export interface Addition {
  name: string;
  /** The table that they are added to. Without one, it is created. */
  to?: TableInfo;
  columns: Column[];
  rows: Cell[][];
  /** The ids that the rows had in the table that they were selected from, and keep. */
  ids?: number[];
  notes: string[];
}

/** `number` counts from 1 among a page's or a workbook's tables, and one that has a single table needs none. */
export type RowSource =
  | { from: 'records'; records: object[] }
  | { from: 'query'; sql: string }
  | { from: 'page' | 'file'; number: number | undefined; answers: Record<string, string> };

/** What it takes to undo a save, while the table is still at `revision`. */
export interface Earlier {
  id: string;
  revision: number;
  /** Absent if the save made the table. */
  table?: TableInfo;
  /** The chunks from this index on are the save's. */
  firstNew: number;
  /** The chunks that the save removed. */
  removed: TableChunk[];
}

export interface Saved extends Addition {
  /** Of a page: whether that was all of its list. */
  all?: boolean;
  earlier: Earlier;
}

export interface QueryResult {
  columns: string[];
  /** All of them, up to the limits in `table-jobs.ts`. */
  rows: Cell[][];
  total: number;
  /** For the model: what became of the texts that the query looks for and a column lacks. */
  note?: string;
}

/** What `query_database` keeps for the user. */
export interface QueryView extends QueryResult {
  sql: string;
}

export interface TableLookup {
  /** The oldest first. */
  all(): Promise<TableInfo[]>;
  /** The first few rows whose cell at `place` (0 is the row's id) is `value`. */
  rowsWith(table: TableInfo, place: number, value: string): Promise<PlacedRow[]>;
  /** The table that a save under this name would go to. */
  target(name: string): Promise<TableInfo | undefined>;
  /** Throws a `ToolError` if the records do not fit the table of that name. */
  fit(name: string, records: object[], replace?: boolean): Promise<Addition>;
}

/** Each table that is read becomes a private source of the chat. */
export interface Tables extends Pick<TableLookup, 'all'> {
  scan(table: TableInfo, visit: (rows: Row[]) => void): Promise<void>;
  query(sql: string): Promise<QueryResult>;
  /** A page or a file is the one that the reach names. Unless told, it never adds a copy of rows that are there. */
  save(name: string, source: RowSource, replace: boolean | undefined): Promise<Saved>;
  unsave(earlier: Earlier): Promise<void>;
  /** These two act on the `PlacedRow` in the reach's `detail`. */
  deleteRow(): Promise<PlacedRow>;
  restoreRow(placed: PlacedRow): Promise<void>;
}

export const TABLE_COMMANDS = [
  z.object({ type: z.literal('rename-table'), id: z.string(), name: z.string() }),
  z.object({ type: z.literal('delete-table'), id: z.string() }),
  /** Leaves only the rows that this call added to its table. */
  z.object({ type: z.literal('drop-older-rows'), callId: z.string() }),
  /** Is answered when the import ends. */
  z.object({ type: z.literal('import-table'), id: z.string() }),
] as const satisfies z.ZodObject[];
