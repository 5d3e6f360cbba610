import { clip } from '@/lib/text';
import { MAX_COLUMNS } from '@/schema/tables/files';
import { t } from './words';

/** A number that the file itself marks as one, with the currency, `%` or `h` that it is shown with. */
export interface Amount {
  value: number;
  unit: string;
}

/** A cell before its column has a type. An empty one is ''. */
export type Raw = string | Amount;

export interface Row {
  /** As a spreadsheet would number it. */
  number: number;
  cells: Raw[];
  /** How many cells it had with the empty ones at its end. */
  width: number;
  /** At each place that a cell merged from above covers: that cell, and the number of its own row. */
  above?: { cell: Raw; top: number }[];
  /** At each place that a cell merged from the left covers: that cell. */
  beside?: Raw[];
}

/** What every format is reduced to. */
export interface Source {
  name: string;
  /** Known where the format says it, as JSON's keys do. Otherwise it is looked for among the rows. */
  header?: string[];
  /** Cells are told apart by a separator, so one too many means that the others may have shifted. */
  separated?: boolean;
  /** It is named to the user, and not read. */
  isHidden?: boolean;
  notes?: string[];
  /** Called once for each pass. Rows come from `rowOf`; `onShare` is told how much has been read. */
  batches: (onShare?: (share: number) => void) => AsyncIterable<Row[]> | Iterable<Row[]>;
}

const BATCH_ROWS = 10_000;
/** A workbook may hold one long text for all its cells, and tidying would copy it for each. */
const LONGEST_TIDIED = 2000;
/** Most cells need no more than a trim. */
const NEEDS_CARE = /^['=]|\u00a0|[\u0300-\uffff]/;

function tidy(cell: string): string {
  const text = cell.trim();
  if (text.length > LONGEST_TIDIED || !NEEDS_CARE.test(text)) return text;
  // Exports write ="007" to keep zeros, and '=x to keep text from being a formula.
  return text
    .replace(/^="([^"]*)"$|^'(?=[=+\-@])/, '$1')
    .replaceAll('\u00a0', ' ')
    .normalize();
}

export function refuseWide(columns: number): void {
  if (columns <= MAX_COLUMNS) return;
  throw new Error(
    t('The table has more than {limit} columns. Remove those that you do not need, or split it.', {
      limit: MAX_COLUMNS,
    }),
  );
}

/** Tidies `cells` in place and cuts the empty ones off their end, so that an empty row has none. */
export function rowOf(number: number, cells: Raw[]): Row {
  const width = cells.length;
  let length = 0;
  for (let index = 0; index < cells.length; index++) {
    const cell = cells[index] ?? '';
    cells[index] = typeof cell === 'string' ? tidy(cell) : cell;
    if (cells[index] !== '') length = index + 1;
  }
  refuseWide(length);
  if (length < cells.length) cells.length = length;
  return { number, cells, width };
}

export function batchesOf<Item>(items: Item[], cellsOf: (item: Item) => Raw[]): Source['batches'] {
  return function* (onShare) {
    for (let start = 0; start < items.length; start += BATCH_ROWS) {
      onShare?.(start / items.length);
      yield items.slice(start, start + BATCH_ROWS).map((item, index) => rowOf(start + index + 1, cellsOf(item)));
    }
  };
}

export function textOf(cell: Raw): string {
  if (typeof cell === 'string') return cell;
  if (cell.unit === 'h') return `${cell.value} h`;
  return cell.unit === '' || cell.unit === '%' ? `${cell.value}${cell.unit}` : `${cell.unit} ${cell.value}`;
}

export function filled(row: Row): Raw[] {
  return row.cells.filter((cell) => cell !== '');
}

/** Short enough for a question or a note. */
export function shown(...cells: Raw[]): string {
  return `“${clip(cells.map(textOf).join(', '), 80)}”`;
}

/** How a message names a row. */
export type Quoted = { number: number; cells: string };

export const quoted = (row: Row): Quoted => ({ number: row.number, cells: shown(...filled(row)) });
