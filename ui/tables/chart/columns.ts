import type { Cell } from '@/schema/tables/tables';

/** Numbers that name a row and measure nothing. */
const IDENTIFIER = /(?:^|[_ ])(?:id|rowid|zip|code)$/i;
const PERIOD = /^(?:year|quarter|month|week|day|hour|год|квартал|месяц|неделя|день|час|年份?|季度|月份?)$/i;

export const isIdentifier = (name = ''): boolean => IDENTIFIER.test(name);

/** The places of the columns that hold amounts. Empty cells do not count against one. */
export const measuresOf = (columns: string[], rows: Cell[][]): number[] =>
  [...columns.entries()]
    .filter(([, name]) => !isIdentifier(name) && !PERIOD.test(name))
    .map(([place]) => place)
    .filter(
      (place) => rows.some((row) => Number.isFinite(row[place])) && rows.every((row) => typeof row[place] !== 'string'),
    );

/** One number alone is no chart. */
export const canPlot = (columns: string[], rows: Cell[][]): boolean =>
  measuresOf(columns, rows).length * rows.length > 1;
