// The ways in which a table can take part in a backup.
import type { z } from 'zod';
import type { Item } from '@/schema/data/backup';

interface Written<Row, Line> {
  /** Checks a line of a file. */
  line: z.ZodType<Line>;
  /** Without it, a row is written as it is. Secrets are masked afterwards. */
  toLine?(row: Row): Line;
}

/** Rows that the preview lists one by one, and that are only ever added. */
export interface List<Row, Line> extends Written<Row, Line> {
  /** The lines to add, given those that a backup made here would have. */
  fresh(lines: Line[], here: Line[]): Line[];
  toRow(line: Line): Row;
  title: string;
  /** All of it that grants something or names a server. */
  item(line: Line): Item;
  /** What the user must do after the restore. */
  afterwards?: string;
}

/** Rows that come along when their chat or table is restored. `here` is the row that has the same key. */
export interface Owned<Row, Line> extends Written<Row, Line> {
  toRow(line: Line, here: Row | undefined): Omit<Row, 'id'> | Row;
}

export type Part<Row, Line> =
  | ({ restored: 'as a list' } & List<Row, Line>)
  | ({ restored: 'with its owner' } & Owned<Row, Line>)
  /** `plan.ts` must then say which rows to write, or `merge.ts` write each line. */
  | ({ restored: 'by its plan' | 'by its writer' } & Written<Row, Line>);

type As<How, Fields> = { restored: How } & Fields;

export const list = <Row, Line>(part: List<Row, Line>): As<'as a list', List<Row, Line>> => ({
  ...part,
  restored: 'as a list',
});

export const owned = <Row, Line>(part: Owned<Row, Line>): As<'with its owner', Owned<Row, Line>> => ({
  ...part,
  restored: 'with its owner',
});
