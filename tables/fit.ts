// Makes rows that come from the model or from a page ready for a new table, or for one that exists.

import { errorText } from '@/lib/error-text';
import type { Answers, FoundTable, Question, TableReading } from '@/schema/tables/files';
import { describeColumn, isReservedName, listed } from '@/schema/tables/names';
import type { PageTable } from '@/schema/tables/page-tables';
import type { Addition, Cell, Column, TableInfo } from '@/schema/tables/tables';
import { ToolError } from '@/schema/tool-error';
import { cellFor, widened } from './files/cell-for';
import { identifier } from './files/names';
import { tableFromGrid, tableFromRecords } from './files/records';

const LABEL_CHARACTERS = 80;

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

function chosen(onPage: PageTable[], number: number | undefined): PageTable {
  if (onPage.length === 0) throw misfit('The page shows no table. Read it with read_page, and give the rows yourself.');
  const table = onPage[(number ?? (onPage.length === 1 ? 1 : 0)) - 1];
  if (table) return table;
  const choices = onPage.map(({ title, grid }, place) => {
    const label = [title, grid[0]?.join(' | ')]
      .map((text) => JSON.stringify(text?.slice(0, LABEL_CHARACTERS)))
      .join(' ');
    return `${place + 1} (${label}, ${grid.length - 1} rows)`;
  });
  throw misfit(`Say which table with page_table: ${listed(choices, 3000)}.`);
}

export function toAskUser(questions: Question[]): string {
  const asked = questions.map(
    ({ id, text, options }) => `${text} ${options.map(({ value, label }) => `"${id}=${value}": ${label}`).join('; ')}.`,
  );
  return `Ask the user, then call again with their choices in answers. ${asked.join(' ')}`;
}

export async function fitPageTable(
  tables: TableInfo[],
  wanted: string,
  page: { tables: PageTable[]; number: number | undefined; answers: Answers },
): Promise<Addition> {
  const place = target(tables, wanted);
  const { grid, partial } = chosen(page.tables, page.number);
  const read = await oneTable(tableFromGrid(place.name, grid, page.answers), toAskUser);
  if (partial)
    read.notes.unshift('The table has more rows than the page has drawn, and those are not saved. Tell the user.');
  return additionOf(place, read);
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
