// A model knows a table's columns but guesses its values, and `status = 'paid'` counts no row that says “Paid”.
import type { Database } from '@sqlite.org/sqlite-wasm';
import { clip } from '@/lib/text';
import { quoted } from '@/schema/tables/names';
import type { TableInfo } from '@/schema/tables/tables';
import { tokensOf } from './tokens';

/** Each costs up to three passes over its table. */
const MOST_COLUMNS = 4;
const MOST_VALUES = 8;
const VALUE_CHARACTERS = 60;

const isLiteral = (token = ''): boolean => /^'.+'$/s.test(token);
const unquoted = (token: string): string =>
  /^['"`[]./s.test(token) ? token.slice(1, -1).replaceAll(token.charAt(0).repeat(2), token.charAt(0)) : token;

/** The texts that a query compares exactly, by the name that stands before the comparison. */
function comparedIn(sql: string): Map<string, string[]> {
  const tokens = tokensOf(sql).map(([text]) => text);
  const compared = new Map<string, string[]>();
  for (const [at, name] of tokens.entries()) {
    const [operator] =
      /^(?:(?:! =|< >|= =|=) |(?:not )?in \( )/i.exec(`${tokens.slice(at + 1, at + 4).join(' ')} `) ?? [];
    if (!operator) continue;
    const column = unquoted(name).toLowerCase();
    const texts = compared.get(column) ?? [];
    for (let next = at + operator.split(' ').length; isLiteral(tokens[next]); next += 2) {
      if (/^(?:collate|\|\|)$/i.test(tokens[next + 1] ?? '')) break;
      texts.push(unquoted(tokens[next] as string));
      if (!operator.includes('(') || tokens[next + 1] !== ',') break;
    }
    if (texts.length > 0) compared.set(column, texts);
  }
  return compared;
}

const shown = (values: string[]): string =>
  values
    .slice(0, MOST_VALUES)
    .map((value) => `'${clip(value, VALUE_CHARACTERS).replaceAll("'", "''")}'`)
    .join(', ');

/** Names each text that the query compares with a column in which it is not, and what is there instead. */
export function absentValues(db: Database, sql: string, reads: TableInfo[]): string | undefined {
  const columns = [...comparedIn(sql)].flatMap(([column, texts]) => {
    const selects = reads
      .filter(({ columns }) => columns.some(({ name, type }) => name === column && type === 'text'))
      .map(({ name }) => `SELECT ${quoted(column)} AS cell FROM ${quoted(name)}`);
    return selects.length > 0 ? { column, texts: [...new Set(texts)], cells: selects.join(' UNION ALL ') } : [];
  });

  const notes = columns.slice(0, MOST_COLUMNS).flatMap(({ column, texts, cells }) => {
    const distinct = (where: string, limit: number, bind?: string[]): string[] =>
      db.selectValues(`SELECT DISTINCT cell FROM (${cells}) WHERE ${where} LIMIT ${limit}`, bind).map(String);
    const present = new Set(distinct(`cell IN (${texts.map(() => '?')})`, texts.length, texts));
    const absent = texts.filter((text) => !present.has(text));
    if (absent[0] === undefined) return [];
    const fact = `No ${column} is ${shown(absent)}.`;
    const some = distinct("cell <> ''", MOST_VALUES + 1);
    if (some.length <= MOST_VALUES) return some.length > 0 ? `${fact} Its values are ${shown(some)}.` : fact;
    const near = distinct("cell LIKE '%' || ? || '%'", MOST_VALUES, [absent[0].trim()]);
    return near.length > 0 ? `${fact} Near it: ${shown(near)}.` : `${fact} Some values are ${shown(some.slice(0, 3))}.`;
  });
  return notes.join(' ') || undefined;
}
