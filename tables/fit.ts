// Makes rows ready for a new table, or for one that exists.

import { errorText } from '@/lib/error-text';
import type { FoundTable, Question, TableReading } from '@/schema/tables/files';
import { describeColumn, isReservedName, listed } from '@/schema/tables/names';
import type { Addition, Cell, Column, TableInfo } from '@/schema/tables/tables';
import { ToolError } from '@/schema/tool-error';
import { cellFor, widened } from './files/cell-for';
import { identifier } from './files/names';
import { tableFromRecords } from './files/records';

/** Empty if the text has no letter or digit. */
export const nameFor = (text: string): string => (/[\p{L}\p{N}]/u.test(text) ? identifier(text, 'data') : '');

export const misfit = (message: string): ToolError =>
  new ToolError('bad_rows', `Nothing was saved. ${message}`, { retryable: true });

export function target(tables: TableInfo[], wanted: string): Pick<Addition, 'name' | 'to'> {
  const name = tables.find((table) => table.name === wanted)?.name ?? nameFor(wanted);
  if (!name || isReservedName(name)) throw misfit('A table cannot have that name. Choose another.');
  return { name, to: tables.find((table) => table.name === name) };
}

type Read = Omit<FoundTable, 'rows'> & { rows: Cell[][] };

export async function oneTable(
  reading: Promise<TableReading>,
  explain: (questions: Question[]) => string,
  pick = (tables: FoundTable[]) => tables[0] as FoundTable,
): Promise<Read> {
  const read = await reading.catch((error: Error) => Promise.reject(misfit(error.message)));
  if ('questions' in read) throw misfit(explain(read.questions));
  const table = pick(read.tables);
  const batches: Cell[][][] = [];
  for await (const batch of table.rows()) batches.push(batch);
  return { ...table, rows: batches.flat() };
}

function placeOf({ name, columns }: TableInfo, key: string): number {
  const exact = columns.findIndex((column) => column.name === key);
  const place =
    exact >= 0
      ? exact
      : columns.findIndex((column) => column.label === key || column.name === identifier(key, 'column'));
  if (place >= 0) return place;
  const advice = `Use only ${listed(columns.map(describeColumn))}; or save under a new name.`;
  throw misfit(
    key === 'id'
      ? `Rows get their id by themselves. ${advice}`
      : `${name} has no column ${JSON.stringify(key)}. ${advice}`,
  );
}

function intoTable(to: TableInfo, records: object[], notes: string[]): Addition {
  const columns = [...to.columns];
  const rows = records.map((record, number) => {
    const cells: Cell[] = columns.map(() => null);
    for (const [key, value] of Object.entries(record)) {
      const place = placeOf(to, key);
      const column = columns[place] as Column;
      try {
        cells[place] = cellFor(column, value);
      } catch (error) {
        throw misfit(`Row ${number + 1}: ${errorText(error)}`);
      }
      columns[place] = widened(column, cells[place]);
    }
    return cells;
  });
  return { name: to.name, to, columns, rows, notes };
}

export async function fitRecords(tables: TableInfo[], wanted: string, records: object[]): Promise<Addition> {
  const { name, to } = target(tables, wanted);
  if (to) return intoTable(to, records, []);
  const { columns, rows, notes } = await oneTable(
    tableFromRecords(name, records, { totals: 'keep' }),
    ([question]) => `${question?.text} Write dates as YYYY-MM-DD, and numbers without quotes.`,
  );
  return { name, columns, rows, notes };
}

export function toAskUser(questions: Question[]): string {
  const asked = questions.map(
    ({ id, text, options }) => `${text} ${options.map(({ value, label }) => `"${id}=${value}": ${label}`).join('; ')}.`,
  );
  return `Ask the user, then call again with their choices in answers. ${asked.join(' ')}`;
}

export function additionOf({ name, to }: Pick<Addition, 'name' | 'to'>, { columns, rows, notes }: Read): Addition {
  if (!to) return { name, columns, rows, notes };
  // With its unit, so that euros are not added to a column of dollars. Four places cannot be taken for thousands.
  const written = (cell: Cell, { unit, decimals = 0 }: Column): Cell =>
    typeof cell === 'number' && unit ? `${cell.toFixed(Math.max(4, decimals))} ${unit}` : cell;
  const recordOf = (row: Cell[]): object =>
    Object.fromEntries(columns.map((column, place) => [column.name, written(row[place] ?? null, column)]));
  return intoTable(to, rows.map(recordOf), notes);
}
