// A table or a grid as a list of rows.
import { closest } from '@/page/drawn';
import { cellsOf, isHeader, layOut } from '@/page/reading/table';
import type { Box } from '@/page/reading/tree';
import { MAX_COLUMNS } from '@/schema/tables/files';
import { MAX_PAGE_CELLS } from '@/schema/tables/jobs';
import { spanKey } from '@/schema/tables/span-key';
import { boxesOf, cellText, type Fields, type List, linkIn } from './list';

const TABLE = 'table, [role=table], [role=grid], [role=treegrid]';
const CELL = 'td, th, [role=cell], [role=gridcell], [role=rowheader], [role=columnheader]';
const HEADER = 'th, thead td, [role=columnheader]';

export class TooLarge extends Error {}

const keyOf = (place: number): string => `c${String(place).padStart(4, '0')}`;
const cellsIn = (rows: Element[]): Box[][] => boxesOf(rows).map((row) => (row ? cellsOf(row) : []));

/** Stands at each further row of a cell that spans several. */
const SPANNED = '\0';

/** A cell that spans columns is repeated only as a header, or sums would double. */
function placed(rows: Box[][], textOf: (cell: Box) => string): string[][] {
  const declared = (cell: Box): number => Number(cell.element.getAttribute('aria-colindex'));
  if (rows.every((row) => row.every((cell) => declared(cell) > 0 && declared(cell) <= MAX_COLUMNS)))
    return rows.map((row) => Object.assign([], ...row.map((cell) => ({ [declared(cell) - 1]: textOf(cell) }))));
  const budget = { cells: MAX_PAGE_CELLS };
  const spread = (cell: Box, row: Box[]): ((dx: number, dy: number) => string) => {
    const text = textOf(cell);
    const isHeading = row.length > 1 && row.every(isHeader);
    return (dx, dy) => (isHeading || dx + dy === 0 ? text : dx === 0 ? SPANNED : '');
  };
  const grid = layOut(rows, MAX_COLUMNS, spread, budget);
  if (budget.cells < 0) throw new TooLarge();
  return grid;
}

function isHeading(row: Element): boolean {
  const cells = Array.from(row.querySelectorAll(CELL));
  return cells.some((cell) => cell.matches(HEADER)) && cells.every((cell) => cell.matches(HEADER) || !cell.textContent);
}

const isTitle = (row: Element): boolean =>
  row.querySelectorAll(CELL).length === 1 && !row.hasAttribute('aria-rowindex');

function partsOf(table: Element): Record<'head' | 'body' | 'foot', Element[]> {
  const rows = Array.from((table.shadowRoot ?? table).querySelectorAll('tr, [role=row]')).filter(
    (row) => closest(row, TABLE) === table || table.matches('[aria-rowcount]'),
  );
  const firstData = rows.findIndex((row) => !isHeading(row) && !isTitle(row) && row.querySelector(CELL));
  const start = rows.slice(0, firstData < 0 ? undefined : firstData).findLastIndex(isHeading) + 1;
  const isFoot = (row: Element): boolean => row.parentElement?.localName === 'tfoot';
  const rest = rows.slice(start);
  const head = rows.slice(0, start).filter((row) => isHeading(row) && !isTitle(row));
  return { head, body: rest.filter((row) => !isFoot(row)), foot: rest.filter(isFoot) };
}

export function tableList(table: Element, title: string): List {
  const labels: string[] = [];
  const linked = new Set<number>();

  /** Joins a header of several rows into one: "2025" above "Q1" becomes "2025 Q1". */
  function readHeader(): void {
    const lines = placed(cellsIn(partsOf(table).head), cellText);
    for (let place = 0; lines.some(({ length }) => place < length); place++)
      labels[place] ||= [...new Set(lines.map((line) => line[place]))]
        .filter((text) => text && text !== SPANNED)
        .join(' ');
  }
  function read(items: Element[]): Fields[] {
    const rows = cellsIn(items);
    const links = placed(rows, linkIn);
    // A wide grid draws its header only as far as its cells.
    if (table.matches('[aria-colcount]')) readHeader();
    const lines = placed(rows, cellText);
    return lines.map((line, y) => {
      const fields: Fields = {};
      line.forEach((text, x) => {
        labels[x] ??= '';
        if (!text || text === SPANNED) return;
        const link = links[y]?.[x];
        const own = { [keyOf(x)]: text, ...(link && linked.add(x) && { [`${keyOf(x)} link`]: link }) };
        let span = 1;
        while (lines[y + span]?.[x] === SPANNED) span++;
        for (const [key, value] of Object.entries(own))
          Object.assign(fields, { [key]: value }, span > 1 && { [spanKey(key)]: String(span) });
      });
      return fields;
    });
  }
  readHeader();

  return {
    kind: 'table',
    title,
    // A grid's header changes as it is scrolled sideways, and a sorted column may show an arrow.
    shape: `table ${table.getAttribute('aria-colcount') ?? labels.join().replace(/[^\p{L},]/gu, '')}`,
    box: table,
    items: () => partsOf(table).body,
    footer: () => partsOf(table).foot,
    read,
    columns: () =>
      labels.flatMap((label, x) => [
        { key: keyOf(x), label },
        ...(linked.has(x) ? [{ key: `${keyOf(x)} link`, label: `${label} link`.trim(), isLink: true }] : []),
      ]),
  };
}
