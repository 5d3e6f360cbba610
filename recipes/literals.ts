// The values that stand inside a longer argument: a query, a formula or an address.
import type { Hole } from '@/schema/recipes/recipes';
import type { Span } from './spellings';

export interface Literal extends Span {
  value: string;
  as: Hole['as'];
  name: string;
  /** A word of the message may stand here by chance, so it takes only a parameter that another argument has made. */
  isUnlikely?: boolean;
}

/** A minus that touches the number and no operand is its sign. */
const SIGN = /(?:(?<![\p{L}\w)%'"\]])-)?/u.source;

const SQL_TOKEN = new RegExp(
  [
    /--.*|\/\*[\s\S]*?\*\/|"(?:[^"]|"")*"|`[^`]*`|\[[^\]]*\]|'(?:[^']|'')*'/u.source,
    SIGN + /\d+(?:\.\d+)?(?![\p{L}\d])/u.source,
    /[\p{L}\p{M}\w$]+|\S/u.source,
  ].join('|'),
  'gu',
);
const NOT_A_COLUMN = /^(?:and|or|not|in|is|like|glob|between|lower|upper|trim|then|else|when|[^\p{L}]*|'.*)$/isu;
/** A format of `strftime`, a shift of `date`, or a separator. */
const SQL_PLUMBING = /^(?:(?:%[a-z]|[^\p{L}\p{N}])*|now|localtime|start of \w+|[-+]\d+ \w+)$/iu;

/** Whether a number gives a column's place, digits to round to, a part of a text, a flag or a per cent. */
function isSyntax(token: string, before: string, after: string, within: string): boolean {
  if (/^by$/i.test(before) || (before === ',' && /^(?:by|round|substr(?:ing)?)$/i.test(within))) return true;
  if (/^(?:then|else)$/i.test(before)) return /^[01]$/.test(token);
  return [before, after].some((sign) => /^[*/]$/.test(sign)) && /^1(?:00)?(?:\.0)?$/.test(token);
}

export function sqlLiterals(sql: string): Literal[] {
  const tokens = [...sql.matchAll(SQL_TOKEN)];
  let name = 'value';
  /** For each open bracket, its function or its latest clause. */
  const within = [''];
  return tokens.flatMap(({ 0: token, index }, place): Literal[] => {
    const [before = '', after = ''] = [tokens[place - 1]?.[0], tokens[place + 1]?.[0]];
    if (!NOT_A_COLUMN.test(token) && after !== '(') name = token;
    if (token === '(') within.push(before);
    if (token === ')') within.pop();
    if (/^(?:by|limit|select)$/i.test(token)) within.splice(-1, 1, token);
    if (/^-?\d[\d.]*$/.test(token)) {
      if (isSyntax(token, before, after, within.at(-1) ?? '')) return [];
      return [{ start: index, end: index + token.length, value: token, as: 'number', name }];
    }
    if (!token.startsWith("'")) return [];
    const isPattern = /^like$/i.test(before);
    const inside = token.slice(1, -1);
    if (/^escape$/i.test(before) || (!isPattern && SQL_PLUMBING.test(inside))) return [];
    const core = inside.replace(/^%|%$/g, '');
    const start = index + 1 + Number(inside.startsWith('%'));
    const as = isPattern && !/^(?:escape|\|)$/i.test(after) ? 'like' : 'sql';
    return [{ start, end: start + core.length, value: core.replaceAll("''", "'"), as, name }];
  });
}

const FORMULA_NUMBER = new RegExp(SIGN + /(?<![\p{L}\d.,])\d+(?:[.,]\d+)*/u.source, 'gu');

export const formulaLiterals = (formula: string): Literal[] =>
  Array.from(formula.matchAll(FORMULA_NUMBER), ({ 0: value, index }) => ({
    start: index,
    end: index + value.length,
    value,
    as: 'number',
    name: 'number',
  }));

/** The segments of its path and the values of its query. The host is never among them. */
export function addressLiterals(address: string): Literal[] {
  const literalOf = ({ 0: written, 1: key, index }: RegExpExecArray): Literal => ({
    start: index,
    end: index + written.length,
    value: new URLSearchParams(`v=${key === undefined ? written.replaceAll('_', ' ') : written}`).get('v') ?? '',
    as: 'address',
    name: key ?? 'page',
  });
  const values = Array.from(address.matchAll(/(?<=[?&#]([^=&#?]*)=)[^&#]+/g), literalOf);
  const segments = Array.from(address.replace(/(?:\.\w+)?(?:[?#].*)?$/s, '').matchAll(/(?<=[^/]\/)[^/]+/g), literalOf);
  const likely = values.length > 0 ? values : segments.slice(-1);
  return [...segments, ...values].map((literal) => ({ ...literal, isUnlikely: !likely.includes(literal) }));
}
