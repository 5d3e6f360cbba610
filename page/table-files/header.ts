import { readDate } from './dates';
import { isCode, isMissing, readNumber } from './numbers';
import { filled, type Raw, type Row, type Source, shown, textOf } from './source';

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

/** How many rows stand above the table: titles, and lines such as "Account: 1234". */
function countTitles(head: Row[]): number {
  const counts = head.map((row) => filled(row).length);
  const widest = Math.max(...counts);
  const first = head.findIndex((row, index) => {
    const count = counts[index] ?? 0;
    if (count === widest) return true;
    const apart = head[index + 1]?.number !== row.number + 1 && head[index + 2]?.number === (head[index + 1]?.number ?? 0) + 1;
    const next = head[index + 1];
    const headerFollows = next !== undefined && !next.cells.some(isValue);
    const labelled = /:$|^#/.test(textOf(filled(row)[0] ?? ''));
    return !(count <= widest / 2 || labelled || (apart && headerFollows) || (row.cells.some(isValue) && !namesYears(row, head.slice(index + 1))));
  });
  const row = head[first];
  const below = head.slice(first + 1);
  const above = head[first - 1];
  if (!row || !above) return 0;
  const columnsUsed = (rows: Row[]): number => Math.max(...rows.map(({ cells }) => cells.length));
  // In a table of words alone, a row with one cell too many is no header.
  const usual = counts.filter((count) => count === counts[0]).length > head.length / 2;
  if (usual && first > head.length / 2 && columnsUsed(below) < row.cells.length) return 0;
  if (isHeader(row, below)) return first;
  // What was skipped was the top of the table itself: a header with blanks, or rows with gaps.
  const top = head.findIndex((each, index) => index === first || (counts[index] ?? 0) > 1 || each.cells.length > 1 || each.cells.some(isValue));
  return top;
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
  const notes = titles.map((row) => `Row ${row.number} (${shown(...filled(row))}) is above the table and was set aside.`);
  // A header that ends in separators has room for columns without a name.
  const { width } = first;
  if (isHeader(first, below)) return { header: first.cells.map(textOf), start: first.number + 1, width, notes };
  notes.push(`Row ${first.number} holds values, not headers, so the columns are numbered.`);
  return { header: [], start: first.number, width, notes };
}
