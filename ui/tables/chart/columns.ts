import { periodOf } from '@/schema/tables/periods';
import type { Cell } from '@/schema/tables/tables';

/** Numbers that name a row and measure nothing. */
const IDENTIFIER = /(?:^|[_ ])(?:id|rowid|zip|code)$/i;

export const isIdentifier = (name = ''): boolean => IDENTIFIER.test(name);

/** By its name, where its numbers bear that out. */
const isPeriod = (name: string, cells: Cell[]): boolean =>
  periodOf(name)?.some(([least, most]) =>
    cells.every((cell) => typeof cell !== 'number' || (Number.isInteger(cell) && cell >= least && cell <= most)),
  ) ?? false;

/** The places of the columns that hold amounts. Empty cells do not count against one. */
export const measuresOf = (columns: string[], rows: Cell[][]): number[] =>
  [...columns.entries()]
    .filter(
      ([place, name]) =>
        !isIdentifier(name) &&
        !isPeriod(
          name,
          rows.map((row) => row[place] ?? null),
        ),
    )
    .map(([place]) => place)
    .filter(
      (place) => rows.some((row) => Number.isFinite(row[place])) && rows.every((row) => typeof row[place] !== 'string'),
    );

/** One number alone is no chart. */
export const canPlot = (columns: string[], rows: Cell[][]): boolean =>
  measuresOf(columns, rows).length * rows.length > 1;
