import { type Box, roleOf, walk } from '@/page/reading/tree';

const MAX_SPAN = 50;
/** A spanning cell this short is repeated in each row that it covers, so that every row stands alone. */
const REPEATED_CHARS = 60;

export const isTable = (box: Box): boolean => box.tag === 'table' || /^(?:table|grid|treegrid)$/.test(roleOf(box));
const isRow = (box: Box): boolean => box.tag === 'tr' || roleOf(box) === 'row';
const isCell = (box: Box): boolean =>
  /^t[dh]$/.test(box.tag) || /^(?:cell|gridcell|(?:column|row)header)$/.test(roleOf(box));
export const isHeader = (box: Box): boolean => box.tag === 'th' || roleOf(box) === 'columnheader';

/** The boxes of one kind below `root`, and whatever stands between them. */
function split(root: Box, wanted: (box: Box) => boolean): { found: Box[]; rest: string[] } {
  const found: Box[] = [];
  const rest: string[] = [];
  walk(root, (box) => {
    if (box !== root && wanted(box)) return !found.push(box);
    if (box.tag === 'caption') return false;
    for (const child of box.children) if (typeof child === 'string' && child.trim()) rest.push(child);
    return true;
  });
  return { found, rest };
}

export const cellsOf = (row: Box): Box[] => split(row, isCell).found;

/** The cells of a table of data, row by row. Nothing for a table that only lays a page out. */
export function dataRows(table: Box): Box[][] | undefined {
  if (/presentation|none/.test(roleOf(table))) return undefined;
  const { found, rest } = split(table, isRow);
  const parts = found.map((row) => split(row, isCell));
  if (rest.length || parts.some((part) => part.rest.length)) return undefined;
  const rows = parts.map((part) => part.found);
  if (rows.length < 2 || rows.every((row) => row.length < 2)) return undefined;
  const headed = rows.some((row) => row.some(isHeader));
  return rows.some((row) => row.some((cell) => holdsLayout(cell, headed))) ? undefined : rows;
}

function holdsLayout(cell: Box, headed: boolean): boolean {
  let nested = false;
  let chars = 0;
  walk(cell, (box) => {
    nested ||= isTable(box) || (!headed && /^(?:h[12]|pre|blockquote)$/.test(box.tag));
    for (const child of box.children) if (typeof child === 'string') chars += child.trim().length;
    return !nested;
  });
  return nested || (!headed && chars > 600);
}

/** Gives a cell's text at each place that it covers, counted from its top left corner. */
type Spread = (cell: Box, row: Box[]) => (dx: number, dy: number) => string;

/** Writes out every span. A place that no cell covers is a hole. Empty once the `budget` is spent. */
export function layOut(rows: Box[][], widestSpan: number, spread: Spread, budget = { cells: Infinity }): string[][] {
  const grid: string[][] = rows.map(() => []);
  for (const [y, row] of rows.entries()) {
    let x = 0;
    for (const cell of row) {
      while (grid[y]?.[x] !== undefined) x++;
      const textAt = spread(cell, row);
      const [across, down] = [span(cell, 'colspan', widestSpan), span(cell, 'rowspan', rows.length - y)];
      budget.cells -= across * down;
      if (budget.cells < 0) return [];
      for (const [dy, line] of grid.slice(y, y + down).entries()) {
        for (let dx = 0; dx < across; dx++) line[x + dx] = textAt(dx, dy);
      }
      x += across;
    }
  }
  return grid;
}

export function tableMarkdown(rows: Box[][], cellText: (cell: Box) => string): string {
  const grid = layOut(rows, MAX_SPAN, (cell, row) => {
    const text = cellText(cell).replaceAll('|', '\\|');
    const [short, isHeading] = [text.length <= REPEATED_CHARS, isHeader(cell) && row.length > 1];
    return (dx, dy) => ((!dx && !dy) || (short && (!dx || isHeading)) ? text : '');
  });
  const used = new Set<number>();
  for (const line of grid) for (const [x, text] of line.entries()) if (text) used.add(x);
  const columns = [...used].sort((a, b) => a - b);
  const lines = grid.filter((line) => line.some(Boolean));
  if (columns.length < 2) return lines.map((line) => line.join('')).join('\n');
  // Only the header is padded to the full width: GFM fills in short rows.
  const cells = (line: string[], y: number): string[] =>
    (y ? columns.slice(0, line.length) : columns).map((x) => line[x] ?? '');
  const text = lines.map((line, y) => `| ${cells(line, y).join(' | ')} |`);
  text.splice(1, 0, `|${' --- |'.repeat(columns.length)}`);
  return text.join('\n');
}

function span({ element }: Box, name: string, most: number): number {
  const declared = Number.parseInt(element.getAttribute(name) ?? element.getAttribute(`aria-${name}`) ?? '', 10);
  return declared === 0 && name === 'rowspan' ? most : Math.max(1, Math.min(most, declared || 1));
}
