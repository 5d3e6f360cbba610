// Where one argument of a recorded call came from: the user's message, or something that the next run will not share.
import { typedAddress } from '@/permissions/sites';
import { addressesIn, usesOnlyWordsOf } from '@/permissions/typed';
import { ATTACHMENT_SCHEME } from '@/schema/names';
import type { Leaf } from '@/schema/recipe-text';
import type { Doubt, Hole, Part } from '@/schema/recipes';
import { type Proposals, type Span, withHoles } from './proposals';

export interface Situation {
  proposals: Proposals;
  /** The call was written before any result or attached content had been seen. */
  blind: boolean;
  /** The call changes something, so an old value must not stand in for one that is left out. */
  writes: boolean;
}

export interface Origin {
  parts?: Part[];
  doubt?: Doubt;
}

/** A value that stands inside a longer argument. */
interface Literal extends Span {
  value: string;
  as: Hole['as'];
  name: string;
  /** It belongs to how the argument is put, and says nothing about the task. */
  isPlumbing?: boolean;
  /** A word of the message may stand here by chance, so it takes only a parameter that another argument has made. */
  isUnlikely?: boolean;
}

/** A year that the user did not type comes from the clock: "last month" must not stay the same month for good. */
function isFromClock(value: string, { proposals: { message } }: Situation): boolean {
  const year = /(?<![\d.])20\d\d(?=[01]\d[0-3]\d(?!\d)|\D|$)/.exec(value)?.[0];
  if (!year) return /^[12]\d{9}(?:\d{3})?$/.test(value);
  // The end of a year is often written as the start of the next.
  return !message.includes(year) && !(value.startsWith(`${year}-01-01`) && message.includes(`${Number(year) - 1}`));
}

/** What the model makes of the message alone may be frozen. What it writes after seeing a result may not. */
function untyped(value: string, situation: Situation): Doubt | undefined {
  if (isFromClock(value, situation)) return 'date';
  return situation.blind ? undefined : 'result';
}

function withLiterals(text: string, literals: Literal[], situation: Situation): Origin {
  const { proposals, writes } = situation;
  let doubt: Doubt | undefined;
  const holes = literals.flatMap(({ value, as, name, isPlumbing, isUnlikely, start, end }) => {
    const hole =
      isUnlikely && !proposals.isParameter(value)
        ? undefined
        : proposals.hole(value, { as, name, mayDefault: !writes });
    if (!hole && !isPlumbing)
      doubt ??= untyped(value, situation) ?? (proposals.lingersIn(value) ? 'judgement' : undefined);
    return hole ? { start, end, hole: { ...hole, was: text.slice(start, end) } } : [];
  });
  return { parts: withHoles(text, holes), doubt };
}

const SQL_TOKEN =
  /--.*|\/\*[\s\S]*?\*\/|"(?:[^"]|"")*"|`[^`]*`|\[[^\]]*\]|'(?:[^']|'')*'|\d+(?:\.\d+)?(?![\p{L}\d])|[\p{L}\p{M}\w$]+|\S/gu;
const NOT_A_COLUMN = /^(?:and|or|not|in|is|like|glob|between|lower|upper|trim|date|then|else|when|[^\p{L}]*|'.*)$/isu;
/** A format of `strftime`, a shift of `date`, or a separator. */
const SQL_PLUMBING = /^(?:(?:%[a-z]|[^\p{L}\p{N}])*|now|localtime|start of \w+|[-+]\d+ \w+)$/iu;

function sqlLiterals(sql: string): Literal[] {
  const tokens = [...sql.matchAll(SQL_TOKEN)];
  let name = 'value';
  return tokens.flatMap(({ 0: token, index }, place): Literal[] => {
    const [before = '', after = ''] = [tokens[place - 1]?.[0], tokens[place + 1]?.[0]];
    if (!NOT_A_COLUMN.test(token)) name = token;
    if (/^\d[\d.]*$/.test(token)) {
      const lastOfCall = before === ',' && after === ')' && /round\s*\(/i.test(sql.slice(0, index));
      const scales = /^[*/]$/.test(/^[*/]$/.test(before) ? before : after) && /^1(?:00)?(?:\.0)?$/.test(token);
      if (lastOfCall || scales || /^by$/i.test(before)) return [];
      const isPlumbing = /^limit$/i.test(before) || (token === '0' && before !== '=');
      return [{ start: index, end: index + token.length, value: token, as: 'number', name, isPlumbing }];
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

export function ofSql(sql: string, situation: Situation): Origin {
  const literals = sqlLiterals(sql);
  const origin = withLiterals(sql, literals, situation);
  // The number of a month, week or day, which may have been read from the clock as a year can be.
  const isCalendars = ({ value, isPlumbing }: Literal): boolean =>
    !isPlumbing && /^\d{1,3}$/.test(value) && !situation.proposals.typed(value);
  return /strftime\s*\(\s*'%[dejmuwUVW]'/.test(sql) && literals.some(isCalendars)
    ? { ...origin, doubt: 'date' }
    : origin;
}

export function ofFormula(formula: string, situation: Situation): Origin {
  if (situation.proposals.typed(formula)) return ofText(formula, 'expression', situation);
  const literals = Array.from(formula.matchAll(/(?<![\p{L}\d.,])\d+(?:[.,]\d+)*/gu), ({ 0: value, index }) => ({
    start: index,
    end: index + value.length,
    value,
    as: 'number' as const,
    name: 'number',
  }));
  return withLiterals(formula, literals, situation);
}

/** The segments of its path and the values of its query. The host is never among them. */
function addressLiterals(address: string): Literal[] {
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

export function ofAddress(address: string, situation: Situation): Origin {
  if (address.startsWith(ATTACHMENT_SCHEME)) return { doubt: 'elsewhere' };
  const { proposals } = situation;
  const hrefOf = (text: string): string => (URL.canParse(text) ? new URL(text).href : text);
  const href = hrefOf(typedAddress(address));
  if (addressesIn(proposals.message).map(hrefOf).includes(href)) {
    const spellings = [address, href, href.replace(/^\w+:\/\//, '')].flatMap((each) => [each, each.replace(/\/$/, '')]);
    const typed = spellings.map((each) => proposals.typed(each)).find(Boolean);
    const hole = proposals.hole(address, { as: 'text', name: 'address', mayDefault: true, typed });
    return { parts: hole && [{ ...hole, casing: undefined }] };
  }
  const { parts, doubt } = withLiterals(address, addressLiterals(address), situation);
  return { parts, doubt: untyped(address, situation) ?? doubt };
}

/** Words that the model chose are its judgement, even before it has seen anything. */
export function ofText(text: string, name: string, situation: Situation): Origin {
  const hole = situation.proposals.hole(text, { as: 'text', name, mayDefault: !situation.writes });
  if (hole || !text.trim()) return { parts: hole && [hole] };
  return { doubt: untyped(text, situation) ?? 'judgement' };
}

/** Keywords may be the user's words in another order. */
export function ofKeywords(query: string, situation: Situation): Origin {
  const { proposals } = situation;
  const parts = proposals.within(query);
  const holdsParameter = parts.some((part) => typeof part !== 'string');
  const isUsersOwn = usesOnlyWordsOf(query, [proposals.message]) && (holdsParameter || !proposals.typed(query));
  return isUsersOwn ? { parts } : ofText(query, 'query', situation);
}

/** A number, a truth value, or one of the choices that the tool offers. */
export function ofChoice(leaf: Leaf, name: string, situation: Situation): Origin {
  if (leaf === null) return {};
  const use = { as: typeof leaf === 'number' ? 'number' : 'text', name, mayDefault: !situation.writes } as const;
  const hole = typeof leaf === 'boolean' ? undefined : situation.proposals.hole(String(leaf), use);
  return hole ? { parts: [hole] } : { doubt: untyped(String(leaf), situation) };
}
