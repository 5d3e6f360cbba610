// Makes what a page shows ready for a table.
import type { Answers } from '@/schema/tables/files';
import { listed } from '@/schema/tables/names';
import type { PageTable, Sheet } from '@/schema/tables/page-tables';
import { spanKey } from '@/schema/tables/span-key';
import type { Addition, TableInfo } from '@/schema/tables/tables';
import { tableFromGrid } from './files/records';
import { additionOf, misfit, nameFor, oneTable, target, toAskUser } from './fit';

const LABEL_CHARACTERS = 80;
/** A list with so many times the rows of all the others is the one that is meant. They are its page's menus. */
const DWARFS = 4;
const TICK_BOX = /^\[ \]$/;

export function chosenTable(onPage: PageTable[], number: number | undefined): PageTable {
  if (onPage.length === 0)
    throw misfit('The page shows no table or list. Read it with read_page, and give the rows yourself.');
  const sizes = onPage.map(({ rows }) => rows.length);
  const all = sizes.reduce((sum, size) => sum + size);
  const table = onPage[number === undefined ? sizes.findIndex((size) => size >= (all - size) * DWARFS) : number - 1];
  if (table) return table;
  const choices = onPage.map(({ title, columns, rows }, place) => {
    const start = columns.map(({ key, label }) => label || rows[0]?.[key]).join(' | ');
    const label = [title, start].map((text) => JSON.stringify(text.slice(0, LABEL_CHARACTERS))).join(' ');
    return `${place + 1} (${label}, ${rows.length} rows)`;
  });
  throw misfit(`Say which table with page_table: ${listed(choices, 3000)}.`);
}

export async function fitSheet(tables: TableInfo[], wanted: string, sheet: Sheet, answers: Answers): Promise<Addition> {
  const place = target(tables, wanted);
  const filled = (key: string): number => sheet.rows.filter((row) => row[key]).length;
  const columns = sheet.columns.filter(({ key, label, isLink }) => {
    if (sheet.rows.length > 0 && !/\p{L}/u.test(label) && sheet.rows.every((row) => TICK_BOX.test(row[key] ?? '')))
      return false;
    if (!isLink) return label !== '' || filled(key) > 0;
    return place.to
      ? place.to.columns.some(({ name }) => name === nameFor(label))
      : filled(key) * 2 >= sheet.rows.length;
  });
  const hasHeader = columns.some(({ label, isLink }) => label && !isLink);
  const header = hasHeader ? [columns.map(({ label }) => label)] : [];
  const grid = [...header, ...sheet.rows.map((row) => columns.map(({ key }) => row[key] ?? ''))];
  const merges = sheet.rows.flatMap((row, y) =>
    columns.flatMap(({ key }, left) => {
      const [top, rows] = [header.length + y + 1, Number(row[spanKey(key)])];
      return rows > 1 ? { top, left, bottom: top + rows - 1, right: left } : [];
    }),
  );
  return additionOf(place, await oneTable(tableFromGrid(place.name, grid, answers, merges), toAskUser));
}
