// Where one argument of a recorded call came from: the user's message, or something that the next run will not share.
import { typedAddress } from '@/permissions/sites';
import { addressesIn, wordsMissingFrom } from '@/permissions/typed';
import { ATTACHMENT_SCHEME } from '@/schema/names';
import type { Doubt, Part } from '@/schema/recipes/recipes';
import type { Leaf } from '@/schema/recipes/text';
import { addressLiterals, formulaLiterals, type Literal, sqlLiterals } from './literals';
import { CONSTANT, type Proposals, withHoles } from './proposals';

export interface Situation {
  proposals: Proposals;
  /** The call was written before any result, earlier turn or attached content had been seen. */
  blind: boolean;
  /** The day of the run, as `2027-01-05`. */
  today: string;
  /** The call changes something, so an old value must not stand in for one that is left out. */
  writes: boolean;
}

export interface Origin {
  parts?: Part[];
  doubt?: Doubt;
}

/** "Last month" must not stay the same month for good. */
function isFromClock(value: string, { proposals: { message }, today }: Situation): boolean {
  const year = /(?<!\d|(?<!\.\d\d?)\.)20\d\d(?=[01]\d[0-3]\d(?!\d)|\D|$)/.exec(value)?.[0];
  if (!year) return /^[12]\d{9}(?:\d{3})?$/.test(value);
  if (value.includes(today)) return true;
  // The end of a year is often written as the start of the next.
  if (value.startsWith(`${year}-01-01`) && message.includes(`${Number(year) - 1}`)) return false;
  // To have typed the present year says nothing of where its month and day came from.
  const hasMonth = new RegExp(`${year}(?!-01-01|-12-31)[-/]?\\d|\\d[./]${year}`).test(value);
  return !message.includes(year) || (hasMonth && year >= today.slice(0, 4));
}

/** What the model makes of the message alone may be frozen. What it writes after seeing a result may not. */
function untyped(value: string, situation: Situation): Doubt | undefined {
  if (isFromClock(value, situation)) return 'date';
  return situation.blind ? undefined : 'result';
}

/** `isWorkedOut` says of a value that was not typed whether the model chose it, given those that were. */
function withLiterals(
  text: string,
  literals: Literal[],
  situation: Situation,
  isWorkedOut: (literal: Literal, typed: Literal[]) => boolean,
): Origin {
  const { proposals, writes } = situation;
  const holes = literals.flatMap((literal) => {
    const { value, as, name, isUnlikely, start, end } = literal;
    if (isUnlikely && !proposals.isParameter(value)) return [];
    const hole = proposals.hole(value, { as, name, place: start, mayDefault: !writes });
    return hole ? { literal, start, end, hole: { ...hole, was: text.slice(start, end) } } : [];
  });
  const typed = holes.map(({ literal }) => literal);
  function doubtOf(literal: Literal): Doubt | undefined {
    const { value, isPlumbing } = literal;
    if (typed.includes(literal) || (isPlumbing && !proposals.typed(value))) return undefined;
    const isJudged = proposals.lingersIn(value) || isWorkedOut(literal, typed);
    return untyped(value, situation) ?? (isJudged ? 'judgement' : undefined);
  }
  return { parts: withHoles(text, holes), doubt: literals.map(doubtOf).find(Boolean) };
}

const CALENDAR =
  /(?<![a-z])(?:date|day|week(?:day)?|month|quarter|period)(?![a-z])|дат[аы]|день|недел|месяц|квартал|[日周月季]/i;

export function ofSql(sql: string, situation: Situation): Origin {
  const literals = sqlLiterals(sql);
  // The day after a typed date, or another spelling of a typed name, would stay behind when the parameter changes.
  const origin = withLiterals(sql, literals, situation, (literal, typed) =>
    typed.some(({ name, as }) => name === literal.name && (as === 'number') === (literal.as === 'number')),
  );
  // A month, week or day without its year may have been read from the clock as well.
  const takesPart = /strftime\s*\(\s*'%[dejmuwUVW]'/.test(sql);
  const isCalendars = ({ value, name, isPlumbing }: Literal): boolean =>
    (CALENDAR.test(name) ? !/\d{4}/.test(value) : takesPart && /^\d{1,3}$/.test(value)) &&
    !isPlumbing &&
    !situation.proposals.typed(value);
  return literals.some(isCalendars) ? { ...origin, doubt: 'date' } : origin;
}

export function ofFormula(formula: string, situation: Situation): Origin {
  const { proposals } = situation;
  if (proposals.typed(formula)) return ofText(formula, 'expression', situation);
  function isWorkedOut({ value }: Literal): boolean {
    const perCent = String(Number((Number(value) * 100).toFixed(6)));
    return !CONSTANT.test(value) && (!proposals.typed(perCent) || proposals.isParameter(perCent));
  }
  const { parts, doubt } = withLiterals(formula, formulaLiterals(formula), situation, isWorkedOut);
  const currency = formula.match(/\b[A-Z]{3}\b/g)?.find((code) => !proposals.typed(code));
  return { parts, doubt: doubt ?? (currency ? untyped(currency, situation) : undefined) };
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
  const { parts, doubt } = withLiterals(address, addressLiterals(address), situation, () => false);
  // It may stand for a parameter in a way that no word shows, as a city's coordinates do.
  const ignoresParameters = proposals.parameters().length > 0 && parts?.every((part) => typeof part === 'string');
  return { parts, doubt: untyped(address, situation) ?? doubt ?? (ignoresParameters ? 'judgement' : undefined) };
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
  const isUsersOwn =
    wordsMissingFrom(query, [proposals.message]).length === 0 && (holdsParameter || !proposals.typed(query));
  return isUsersOwn ? { parts } : ofText(query, 'query', situation);
}

const AMOUNT = /limit|count|max|size|page|top|results|offset/i;

/** A number, a truth value, or one of the choices that the tool offers. */
export function ofChoice(leaf: Leaf, name: string, situation: Situation): Origin {
  if (leaf === null) return {};
  const use = { as: typeof leaf === 'number' ? 'number' : 'text', name, mayDefault: !situation.writes } as const;
  const hole = typeof leaf === 'boolean' ? undefined : situation.proposals.hole(String(leaf), use);
  if (hole) return { parts: [hole] };
  // Any other number, and whatever is written somewhere, may have been worked out from a parameter or the clock.
  const isPlain = !situation.writes && (typeof leaf !== 'number' || AMOUNT.test(name));
  return { doubt: untyped(String(leaf), situation) ?? (isPlain ? undefined : 'judgement') };
}
