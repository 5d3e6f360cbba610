import type { Cell } from '@/schema/tables/tables';

const LINES_PER_PART = 10_000;
/** A spreadsheet skips leading space, and in East Asian locales takes the full-width signs too. */
const FORMULA = /^(?:[\t\r\n]|\s*[=+\-@＝＋－＠])/;
/**
 * Where the list separator is `;` or a tab, a spreadsheet starts a cell there, whatever our quotes say. A sign alone,
 * as in a list of bullets, is left be unless a call follows it.
 */
const FORMULA_INSIDE = /([;\t\r\n])(?=[ "]*(?:[=＝]|[-+@＋－＠][^;\t\r\n]*(?:\w\(|\|)))/g;

function field(cell: Cell): string {
  if (typeof cell !== 'string') return String(cell ?? '');
  const text = (FORMULA.test(cell) ? `'${cell}` : cell).replace(FORMULA_INSIDE, "$1'");
  return /[",;\t\r\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}

/** Text that looks like a formula gets a leading apostrophe. The byte-order mark makes Excel read UTF-8. */
export function toCsv(columns: string[], rows: Iterable<Cell[]>): Blob {
  const parts: Blob[] = [];
  let lines = [`\uFEFF${columns.map(field).join(',')}\r\n`];
  for (const row of rows) {
    lines.push(`${row.map(field).join(',')}\r\n`);
    if (lines.length < LINES_PER_PART) continue;
    parts.push(new Blob([lines.join('')]));
    lines = [];
  }
  return new Blob([...parts, lines.join('')], { type: 'text/csv;charset=utf-8' });
}

/** For the clipboard: a spreadsheet pastes a table only from tabs. */
export const toTabbed = (columns: string[], rows: Cell[][]): string =>
  [columns, ...rows].map((row) => row.map(field).join('\t')).join('\n');
