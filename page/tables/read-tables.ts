import { oneLine } from '@/lib/text';
import { iconValue } from '@/page/pictures/kinds';
import { withPictures } from '@/page/pictures/mentions';
import { liveLook } from '@/page/reading/live';
import { dataRows, isHeader, isTable, layOut } from '@/page/reading/table';
import { type Box, headingLevel, textOf, visibleTree, walk, without } from '@/page/reading/tree';
import { MAX_COLUMNS } from '@/schema/tables/files';
import { MAX_PAGE_CELLS } from '@/schema/tables/jobs';
import type { PageTables } from '@/schema/tables/page-tables';

/** A footnote's mark would make a number text, and a struck-out price beside the new one would make two. */
const isAside = (box: Box): boolean => box.struck || (box.tag === 'sup' && /^\[.*\]$/.test(textOf(box).trim()));

const cellText = (cell: Box): string =>
  oneLine(textOf(without(cell, isAside))) || oneLine(textOf(withPictures(cell, iconValue)));

/** A cell that spans rows belongs to each. One that spans columns is repeated only as a header, or sums would double. */
function gridOf(rows: Box[][], budget: { cells: number }): string[][] {
  const headings = new Set(rows.filter((row) => row.length > 1 && row.every(isHeader)));
  const spread = (cell: Box, row: Box[]): ((dx: number) => string) => {
    const text = cellText(cell);
    return (dx) => (dx === 0 || headings.has(row) ? text : '');
  };
  return layOut(rows, MAX_COLUMNS, spread, budget).map((line) => Array.from(line, (text) => text ?? ''));
}

/** Joins a header of several rows into one: "2025" above "Q1" becomes "2025 Q1". */
function withOneHeader(grid: string[][], rows: Box[][]): string[][] {
  const isTitle = (row: Box[]): boolean => row.length === 1;
  const start = rows.findIndex((row) => !isTitle(row));
  const end = rows.findIndex((row, y) => y >= start && !row.every((cell) => isHeader(cell) || !cellText(cell)));
  const [first = [], ...rest] = grid.slice(start, end);
  if (end < 0 || rest.length === 0) return grid;
  const header = first.map((text, x) => [...new Set([text, ...rest.map((line) => line[x])])].filter(Boolean).join(' '));
  return [header, ...grid.slice(end)];
}

function ownTitle(table: Box): string {
  const caption = table.children.find((child) => typeof child !== 'string' && child.tag === 'caption') as
    | Box
    | undefined;
  return caption ? oneLine(textOf(caption)) : '';
}

export function readTables(): PageTables {
  const root = document.documentElement;
  const look = liveLook(root, window);
  const tables: PageTables['tables'] = [];
  const budget = { cells: MAX_PAGE_CELLS };
  let heading = '';
  if (look) {
    walk(visibleTree(root, look), (box) => {
      if (headingLevel(box)) heading = oneLine(textOf(box));
      const rows = isTable(box) && dataRows(box);
      if (!rows) return true;
      const declared = Number(box.element.getAttribute('aria-rowcount'));
      const partial = declared < 0 || declared > rows.length;
      tables.push({ title: ownTitle(box) || heading, grid: withOneHeader(gridOf(rows, budget), rows), partial });
      return false;
    });
  }
  return { url: location.href, tables: budget.cells < 0 ? undefined : tables };
}
