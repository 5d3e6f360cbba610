import { isMissing } from '@/lib/numbers';
import { clip } from '@/lib/text';
import { underGroups } from './header-groups';
import { isValue, kindOf, wordsOverValues } from './kinds';
import type { Ask } from './questions';
import { filled, quoted, type Raw, type Row, rowOf, type Source, textOf } from './source';
import { t } from './words';

export interface Layout {
  /** Empty when the file has none. */
  header: string[];
  /** The rows that it was made of, which a printed report repeats. */
  lines: Row[];
  /** The number of the first row that may hold data. */
  start: number;
  /** How many cells a row is expected to have at most. */
  width: number;
  notes: string[];
}

const HEAD_ROWS = 60;
const UNIT = /^\S{1,5}$/;
const BRACKETED = /^[[(（].*[\])）]$/;
const TITLE_CHARACTERS = 400;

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

/** Such as "kg" or "$" under the headers of the columns that hold numbers, or "(in grams)" under any. */
function namesUnits(row: Row, below: Row[], header: Row): boolean {
  const fits = (cell: Raw, index: number): boolean =>
    isMissing(cell) ||
    (BRACKETED.test(textOf(cell)) && !below.some(({ cells }) => BRACKETED.test(textOf(cells[index] ?? '')))) ||
    (UNIT.test(textOf(cell)) && below.every(({ cells }) => ['number', 'none'].includes(kindOf(cells[index]))));
  const saysSomething = !row.cells.every(isMissing) || filled(row).length < filled(header).length;
  return (
    header.cells.length > 1 && below.length > 0 && saysSomething && !row.cells.some(isValue) && row.cells.every(fits)
  );
}

const labelsOf = ({ cells }: Row): string[] => cells.map(textOf);

/** Notes above a table can look like a header. Then a fuller row of words stands right over the first values. */
function pastNotes(head: Row[], first: number, ask: Ask): number {
  const [top, ...rest] = head.slice(first) as [Row, ...Row[]];
  const width = filled(top).length;
  const body = rest.findIndex((row) => row.cells.some(isValue) && filled(row).length * 2 > width);
  const rival = rest[body - 1];
  if (!rival || filled(rival).length < width || new Set(labelsOf(rival)).size < filled(rival).length) return first;
  const below = rest.slice(body);
  const between = rest.slice(0, body - 1);
  const named = wordsOverValues(rival, below).length;
  const isFuller = filled(rival).length > width;
  if (named === 0 || named < (below[0]?.cells.filter(isValue).length ?? 0)) return first;
  if (between.some((row) => filled(row).length >= filled(rival).length) || namesUnits(rival, below, top)) return first;
  if (!isFuller && between.length === 0) return first;
  if (isFuller && between.length > 0 && named > 1) return first + body;
  const choice = (row: Row): string => t('Row {number}: {cells}', quoted(row));
  const answer = ask('header', t('Which row holds the headers?'), [
    ['first', choice(top)],
    ['later', choice(rival)],
  ]);
  return answer === 'later' ? first + body : first;
}

/** The last row of a header that begins at `first`. */
function pastGroups(head: Row[], first: number): number {
  const [upper, lower, ...below] = head.slice(first);
  if (!upper || !lower || below.length === 0 || lower.number > upper.number + 1) return first;
  if (!upper.beside && new Set(filled(upper)).size >= lower.cells.length) return first;
  const hasValues = lower.cells.some(isValue);
  const isLabels = hasValues
    ? upper.beside && namesYears(lower, below)
    : upper.beside || wordsOverValues(lower, below).length > 0;
  // Only the whole header need tell its columns apart, so a row further up may yet do that.
  const labels = labelsOf(lower);
  const isGrouped = (): boolean =>
    Boolean(underGroups(upper, labels) ?? (upper.beside && lower.beside && pastGroups(head, first + 1) > first + 1));
  return isLabels && isGrouped() ? pastGroups(head, first + 1) : first;
}

function noteOn(titles: Row[]): string[] {
  const [first, second] = titles;
  if (!first) return [];
  if (!second) return [t('Row {number} ({cells}) is above the table and was set aside.', quoted(first))];
  const text = clip(titles.flatMap(filled).map(textOf).join(' · '), TITLE_CHARACTERS);
  const rows = { first: first.number, last: titles.at(-1)?.number ?? 0, text };
  return [t('Rows {first} to {last} are above the table and were set aside: “{text}”', rows)];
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

export async function findLayout(source: Source, ask: Ask): Promise<Layout | undefined> {
  const { header } = source;
  if (header) return { header, lines: [rowOf(0, [...header])], start: 1, width: header.length, notes: [] };
  const head = await headOf(source);
  const first = countTitles(head);
  const top = head[first];
  if (!top) return undefined;
  if (!isHeader(top, head.slice(first + 1))) {
    const note = t('Row {number} holds values, not headers, so the columns are numbered.', { number: top.number });
    return {
      header: [],
      lines: [],
      start: top.number,
      width: top.width,
      notes: [...noteOn(head.slice(0, first)), note],
    };
  }

  const grouped = pastGroups(head, first);
  const place = grouped > first ? grouped : pastNotes(head, first, ask);
  const [last, next, ...rest] = head.slice(place) as [Row, ...Row[]];
  const titles = head.slice(0, place);
  const lines = [last];
  let labels = labelsOf(last);
  for (let upper = titles.at(-1); upper?.number === last.number - lines.length; upper = titles.at(-1)) {
    const joined = underGroups(upper, labels, grouped > first && titles.length > first);
    if (!joined) break;
    labels = joined;
    lines.push(...titles.splice(-1));
  }
  const notes = noteOn(titles);
  const units = next && namesUnits(next, rest, last) ? next : undefined;
  if (units) notes.push(t('Row {number} ({cells}) gives units and was set aside.', quoted(units)));
  // A header that ends in separators has room for columns without a name.
  const width = Math.max(...lines.map((line) => line.width));
  return { header: labels, lines, start: (units ?? last).number + 1, width, notes };
}
