import type { z } from 'zod';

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
}

/** Rows are stored in chunks, so that neither an import nor an edit handles them one by one or all at once. */
export interface TableChunk {
  tableId: string;
  index: number;
  /** Each starts with the row's id. */
  rows: [number, ...Cell[]][];
}

export type TableLookup = object;
export type Tables = object;
export const TABLE_COMMANDS = [] as const satisfies z.ZodObject[];
export type TableAnswers = object;
