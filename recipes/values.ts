// The values that follow a recipe's name, as people type them.

import { t } from '@/lib/words';
import type { Parameter } from '@/schema/recipes/recipes';
import { PARAMETER_NAME, tidyName } from '@/schema/recipes/text';

const QUOTES = ['""', '“”', "''", '‘’', '«»', '„“', '「」'];
/** A semicolon at the very end belongs to the text. */
const COMMA = '[,，、،]|[;；](?=\\s*\\S)';
const QUOTED = QUOTES.map(([open, close]) => `${open}.{0,20000}?${close}(?=\\s|${COMMA}|$)`).join('|');
// A comma between digits belongs to its number.
const TOKEN = new RegExp(
  `(?<comma>${COMMA})|(?<label>${PARAMETER_NAME}) ?[=＝]|(?<quoted>${QUOTED})|(?:(?!${COMMA})\\S|(?<=\\d),(?=\\d))+`,
  'gsu',
);
/** Past this many words there are too many ways to share them out. */
const MOST_WORDS = 14;

interface Token {
  kind: 'comma' | 'label' | 'quoted' | 'word';
  text: string;
  start: number;
  end: number;
}

function tokensOf(typed: string): Token[] {
  return Array.from(typed.matchAll(TOKEN), ({ 0: whole, index, groups = {} }) => ({
    kind: (['comma', 'label', 'quoted'] as const).find((kind) => groups[kind]) ?? 'word',
    text: groups.label ? tidyName(groups.label) : groups.quoted ? whole.slice(1, -1) : whole,
    start: index,
    end: index + whole.length,
  }));
}

function textOf(typed: string, tokens: Token[]): string {
  const [first, last] = [tokens[0], tokens.findLast(({ kind }) => kind !== 'comma')];
  return first === last && first?.kind === 'quoted' ? first.text : typed.slice(first?.start, last?.end ?? 0);
}

/** Cuts before each token that `starts` a piece. The first piece may be empty. */
function cut(tokens: Token[], starts: (token: Token, pieces: number) => boolean): Token[][] {
  const pieces: Token[][] = [[]];
  for (const token of tokens) {
    if (starts(token, pieces.length)) pieces.push([]);
    pieces.at(-1)?.push(token);
  }
  return pieces;
}

const SHAPES = { mail: /@/, address: /:\/\/|\p{L}\.\p{L}{2}/u, date: /^\d+[-/.]\d+[-/.]\d/, number: /^[-+]?\d/ };

function shapeOf(word: string): string {
  return Object.entries(SHAPES).find(([, shape]) => shape.test(word))?.[0] ?? (/^\p{Lu}/u.test(word) ? 'Name' : 'word');
}

const endsOf = (text: string): string[] => [0, -1].map((end) => shapeOf(text.split(/\s+/).at(end) ?? ''));

const exampleOf = (parameter?: Parameter): string => parameter?.example ?? parameter?.default ?? '';

/** A surname must not be taken for an e-mail address just because one is needed. */
function canBe(value: string, parameter?: Parameter): boolean {
  const [shape = ''] = endsOf(exampleOf(parameter));
  return !(shape in SHAPES) || shape === endsOf(value)[0];
}

/** Below zero if a value does not begin and end like its example. Numbers, dates and addresses that do count. */
function likeness(values: string[], parameters: Parameter[]): number {
  return values.reduce((sum, value, index) => {
    const example = exampleOf(parameters[index]);
    if (!example) return sum;
    if (endsOf(value).join() !== endsOf(example).join()) return Number.NEGATIVE_INFINITY;
    return sum + Number(shapeOf(value) in SHAPES && !/\s/.test(value));
  }, 0);
}

/** Every way to make up to `most` values of the words. What is quoted is a value by itself. */
function readingsOf(words: Token[], most: number): Token[][][] {
  if (words.length === 0) return [[]];
  if (most === 0) return [];
  return words.flatMap((_, last) => {
    const value = words.slice(0, last + 1);
    if (last > 0 && value.some(({ kind }) => kind === 'quoted')) return [];
    return readingsOf(words.slice(last + 1), most - 1).map((rest) => [value, ...rest]);
  });
}

const unclear = (): Error =>
  new Error(t('It is not clear where one value ends. Put commas between the values, or quotes around each.'));

/** "Paris, Texas" is no city and its days, and "15,80" may be one number or two. */
function checked(typed: string, values: Token[][], open: Parameter[]): string[] {
  const isNumber = (index: number): boolean => shapeOf(exampleOf(open[index])) === 'number';
  const bare = values.map((value) =>
    textOf(
      typed,
      value.filter(({ kind }) => kind === 'word'),
    ),
  );
  const lacksDigits = bare.some((text, index) => index > 0 && text && isNumber(index) && !/\p{N}/u.test(text));
  if (lacksDigits || (isNumber(values.length) && /^\d+,\d+$/.test(bare.at(-1) ?? ''))) throw unclear();
  return values.map((value) => textOf(typed, value));
}

function inOrder(typed: string, tokens: Token[], open: Parameter[]): string[] {
  const whole = textOf(typed, tokens);
  if (tokens.length === 0) return [];
  if (open.length === 0) throw new Error(t('There is no parameter left for “{value}”.', { value: whole }));
  if (open.length === 1) return [whole];
  // The last parameter takes any further commas.
  const pieces = cut(tokens, ({ kind }, count) => kind === 'comma' && count < open.length);
  if (pieces.length > 1)
    return checked(
      typed,
      pieces.map((piece, index) => piece.slice(Math.min(index, 1))),
      open,
    );

  const needed = open.filter((each) => each.default === undefined).length;
  if (tokens.length < needed) return tokens.map(({ text }) => text);
  const readings = (tokens.length > MOST_WORDS ? [] : readingsOf(tokens, open.length))
    .filter(({ length }) => length >= needed)
    .filter((reading) => reading.every((value, index) => index === 0 || canBe(textOf(typed, value), open[index])));
  const scores = readings.map((reading) =>
    likeness(
      reading.map((value) => textOf(typed, value)),
      open,
    ),
  );
  const most = Math.max(0, ...scores);
  const [best, rival] = readings.length === 1 ? readings : readings.filter((_, index) => scores[index] === most);
  if (best && !rival) return checked(typed, best, open);
  throw unclear();
}

const missing = (name: string): Error => new Error(t('It needs a value for {name}.', { name }));

/** A value for each parameter, by its name. Throws words for the user. */
export function readValues(typed: string, parameters: Parameter[]): Map<string, string> {
  const isKnown = (name: string): boolean => parameters.some((each) => each.name === name);
  const tokens = tokensOf(typed);
  // In the middle of a single value, "x=1" is just text.
  const namesAny = tokens.some(({ kind, text }, index) => kind === 'label' && (index === 0 || isKnown(text)));
  const [unnamed = [], ...named] = cut(tokens, ({ kind }) => kind === 'label' && (namesAny || parameters.length > 1));

  const values = new Map<string, string>();
  for (const [label, ...value] of named) {
    const name = label?.text ?? '';
    if (!isKnown(name))
      throw new Error(t('It has no parameter {name}. If that is part of a value, put the value in quotes.', { name }));
    if (values.has(name)) throw new Error(t('{name} is given twice.', { name }));
    if (value[0]?.kind === 'quoted' && value.slice(1).some(({ kind }) => kind !== 'comma'))
      throw new Error(t('Put the values without a name before those with one.'));
    if (value.every(({ kind }) => kind === 'comma')) throw missing(name);
    values.set(name, textOf(typed, value));
  }

  const open = parameters.filter(({ name }) => !values.has(name));
  const given = inOrder(typed, unnamed, open);
  for (const [index, { name, default: fallback }] of open.entries()) {
    const value = given[index] || fallback;
    if (value === undefined) throw missing(name);
    values.set(name, value);
  }
  return values;
}
