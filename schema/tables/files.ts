import type { Cell, Column } from './tables';

/** Well within the 2,000 that SQLite holds. */
export const MAX_COLUMNS = 1000;

/** Something that the file leaves open. Ask the user, then read again with `answers[id] = value`. */
export interface Question {
  id: string;
  text: string;
  options: { value: string; label: string }[];
}

/** Every answer so far: one can lead to further questions. */
export type Answers = Record<string, string>;

export interface FoundTable {
  /** A suggestion, safe as an identifier, that may be taken already. */
  name: string;
  /**
   * Names are unique, in lower case, and start with a letter; one may be an SQL keyword, so quote them. A file's own
   * `id` column keeps its name and values, which may be text, repeated or missing, so the row id then needs another
   * name. One that starts with `_` never collides.
   */
  columns: Column[];
  rowCount: number;
  /** What was set aside or read in a way that the user may not expect, and why. */
  notes: string[];
  /** Batches of rows without row ids. Each call reads the file again. */
  rows: () => AsyncIterable<Cell[][]>;
}

/** There is at least one of either. */
export type TableReading = { questions: Question[] } | { tables: FoundTable[] };
