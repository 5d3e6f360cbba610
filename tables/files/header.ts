import { readDate } from '@/lib/dates';
import { isCode, isMissing, readNumber } from '@/lib/numbers';
import { filled, quoted, type Raw, type Row, type Source, textOf } from './source';
import { t } from './words';

export interface Layout {
  /** Empty when the file has none. */
  header: string[];
  /** The number of the first row that may hold data. */
  start: number;
  /** How many cells a row is expected to have at most. */
  width: number;
  notes: string[];
}

const HEAD_ROWS = 60;
const UNIT = /^(?:\S{1,5}|[[(].*[\])])$/;

export function kindOf(cell: Raw = ''): 'none' | 'number' | 'date' | 'word' {
  if (isMissing(cell)) return 'none';
  if (readNumber(cell) || isCode(cell)) return 'number';
  return readDate(cell) ? 'date' : 'word';
}

function isValue(cell: Raw): boolean {
  return ['number', 'date'].includes(kindOf(cell));
}

/** Years as headers run up or down in even steps, which the amounts in a row hardly ever do. */
function namesYears(row: Row, below: Row[]): boolean {
  const yearsOf = ({ cells }: Row): number[] => cells.filter(isValue).map((cell) => Number(textOf(cell)));
  const isYear = (year: number): boolean => Number.isInteger(year) && year >= 1800 && year <= 2200;
  const years = yearsOf(row);
  const steps = new Set(years.slice(1).map((year, index) => year - (years[index] ?? 0)));
  const allYearsBelow = below.every((other) => yearsOf(other).every(isYear));
  return years.every(isYear) && steps.size <= 1 && !steps.has(0) && !allYearsBelow;
}

function isHeader(row: Row, below: Row[]): boolean {
  if (!row.cells.some(isValue) || namesYears(row, below)) return true;
  // A word above a column of values, or a date above numbers.
  return row.cells.some((cell, index) => {
    const kind = kindOf(cell);
    const others = below.map(({ cells }) => kindOf(cells[index])).filter((other) => other !== 'none');
    if (kind === 'none' || kind === 'number' || others.length === 0) return false;
    return others.every((other) => other !== kind && other !== 'word');
  });
}

/** A title, a line such as "Account: 1234", or group names over the header. `rest` are the rows after it. */
function couldBeTitle(row: Row, rest: Row[], widest: number): boolean {
  const cells = filled(row);
  if (cells.length >= widest) return false;
  if (cells.length <= widest / 2 || /:$|^#/.test(textOf(cells[0] ?? ''))) return true;
  if (cells.some(isValue)) return !namesYears(row, rest);
  const [next, afterNext] = rest;
  const standsApart = next && next.number > row.number + 1 && afterNext?.number === next.number + 1;
  return Boolean(standsApart && !next.cells.some(isValue));
}

/** How many rows stand above the table. */
function countTitles(head: Row[]): number {
  // One overlong row must not make all the others look like titles.
  const [most = 0, second = 0] = head.map((row) => filled(row).length).sort((a, b) => b - a);
  const widest = second > 1 || head.length > 2 ? second : most;
  const first = head.findIndex((row, index) => !couldBeTitle(row, head.slice(index + 1), widest));
  const row = head[first];
  if (!row) return 0;
  if (isHeader(row, head.slice(first + 1))) return first;
  // Without a header after them, short rows are the top of the table: a header with blanks, or data with gaps.
  return head.findIndex(({ cells }, index) => index === first || cells.length > 1 || cells.some(isValue));
}

/** Such as "kg", "[m]" or "$" under the headers of the columns that hold numbers, and nothing under the others. */
function namesUnits(row: Row, below: Row[], header: Row): boolean {
  const fits = (cell: Raw, index: number): boolean =>
    isMissing(cell) ||
    (UNIT.test(textOf(cell)) && below.every(({ cells }) => ['number', 'none'].includes(kindOf(cells[index]))));
  const saysSomething = !row.cells.every(isMissing) || filled(row).length < filled(header).length;
  return (
    header.cells.length > 1 && below.length > 0 && saysSomething && !row.cells.some(isValue) && row.cells.every(fits)
  );
}

async function headOf(source: Source): Promise<Row[]> {
  const head: Row[] = [];
  for await (const batch of source.batches()) {
    for (const row of batch) {
      if (row.cells.length > 0 && head.push(row) === HEAD_ROWS) return head;
    }
  }
  return head;
}

export async function findLayout(source: Source): Promise<Layout | undefined> {
  if (source.header) return { header: source.header, start: 1, width: source.header.length, notes: [] };
  const head = await headOf(source);
  const titles = head.splice(0, countTitles(head));
  const [first, ...below] = head;
  if (!first) return undefined;
  const notes = titles.map((row) => t('Row {number} ({cells}) is above the table and was set aside.', quoted(row)));
  // A header that ends in separators has room for columns without a name.
  const { width } = first;
  if (isHeader(first, below)) {
    const [next, ...rest] = below;
    const units = next && namesUnits(next, rest, first) ? next : undefined;
    if (units) notes.push(t('Row {number} ({cells}) gives units and was set aside.', quoted(units)));
    return { header: first.cells.map(textOf), start: (units ?? first).number + 1, width, notes };
  }
  notes.push(t('Row {number} holds values, not headers, so the columns are numbered.', { number: first.number }));
  return { header: [], start: first.number, width, notes };
}
