// A model knows a table's columns but guesses its values, and `status = 'paid'` would count no row that says “Paid”.
import type { Database } from '@sqlite.org/sqlite-wasm';
import { clip } from '@/lib/text';
import { inQuotes, quoted } from '@/schema/tables/names';
import type { TableInfo } from '@/schema/tables/tables';
import { comparedIn } from './comparisons';
import { caseless } from './letter-case';
import { type Insertion, withInsertions } from './tokens';

const MOST_VALUES = 8;
const VALUE_CHARACTERS = 60;

/** A column's different cells that meet a condition on `cell`. */
type Cells = (where: string, bind?: string[]) => string[];

const shown = (values: string[]): string =>
  values
    .slice(0, MOST_VALUES)
    .map((value) => `'${inQuotes(clip(value, VALUE_CHARACTERS))}'`)
    .join(', ');

function insteadOf(text: string, cells: Cells): string {
  const some = cells(`cell <> '' LIMIT ${MOST_VALUES + 1}`);
  if (some.length === 0) return 'It is empty.';
  if (some.length <= MOST_VALUES) return `Its values are ${shown(some)}.`;
  const near = cells(`cell LIKE '%' || ? || '%' LIMIT ${MOST_VALUES}`, [text.trim()]);
  return near.length > 0 ? `Near it: ${shown(near)}.` : `Some values are ${shown(some.slice(0, 3))}.`;
}

function check(column: string, texts: string[], cells: Cells): { ignoresCase: boolean; notes: string[] } {
  const list = `(${texts.map((_, at) => `?${at + 1}`)})`;
  const exact = cells(`cell IN ${list} LIMIT ${texts.length}`, texts);
  // NOCASE calls out of SQLite for each row, so cheap tests go first.
  const lengths = new Set(texts.map((text) => [...text].length));
  const others = cells(
    `cell NOT IN ${list} AND length(cell) IN (${[...lengths]}) AND cell COLLATE NOCASE IN ${list}`,
    texts,
  );
  const found = new Set([...exact, ...others].map(caseless));
  const absent = texts.filter((text) => !found.has(caseless(text)));
  const ignoresCase = exact.length + absent.length < texts.length;
  const notes = [
    ignoresCase && `Letter case was ignored in ${column}, to match ${shown([...others, ...exact])}.`,
    !ignoresCase && others.length > 0 && `${column} also has ${shown(others)}, which only COLLATE NOCASE would match.`,
    absent[0] !== undefined && `No ${column} is ${shown(absent)}. ${insteadOf(absent[0], cells)}`,
  ];
  return { ignoresCase, notes: notes.filter((note) => note !== false) };
}

/**
 * The query to run: it ignores letter case in a column that has a wanted text only in another case.
 * The note says so, and names any text that a column lacks, with what is there instead.
 */
export function withValuesChecked(db: Database, sql: string, reads: TableInfo[]): { sql: string; note: string } {
  const insertions: Insertion[] = [];
  const notes: string[] = [];
  for (const [column, { texts, ends }] of comparedIn(sql)) {
    const union = reads
      .filter(({ columns }) => columns.some(({ name, type }) => name === column && type === 'text'))
      .map(({ name }) => `SELECT ${quoted(column)} AS cell FROM ${quoted(name)}`)
      .join(' UNION ALL ');
    if (!union) continue;
    const cells: Cells = (where, bind) =>
      db.selectValues(`SELECT DISTINCT cell FROM (${union}) WHERE ${where}`, bind).map(String);
    const checked = check(column, [...texts], cells);
    if (checked.ignoresCase) for (const end of ends) insertions.push([end, ' COLLATE NOCASE ']);
    notes.push(...checked.notes);
  }
  return { sql: withInsertions(sql, insertions), note: notes.join(' ') };
}
