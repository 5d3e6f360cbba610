import { forBoth, type Note, t } from '@/lib/words';
import { findFunction } from './functions';
import { ambiguous, invalid, tooLarge } from './refusals';
import { hasCommaGroups, markShownBy, NUMBER, readNumber } from './typed-numbers';

export interface Token {
  kind: 'number' | 'name' | 'sign';
  text: string;
  /** Whether a space came before it. */
  spaced: boolean;
}

const UNPAIRED = t('The brackets do not pair up. Add or remove one.');
const MAX_NESTING = 50;
const NAME = /(?:[a-zA-Z]{1,2})?\p{Sc}|(?:log10|log2|atan2|[a-z]?m[23]|[cm]mH2O)(?![\d.])|\p{L}+/u;
const TOKEN = new RegExp(`( ?)(?:(0[xX][\\da-fA-F]+|0b[01]+)|(${NUMBER.source})|(${NAME.source})|(\\S))`, 'gu');

function scan(text: string): Token[] {
  return [...text.matchAll(TOKEN)].map(([, space, radix, number, name, sign = '']) => {
    if (sign && !'+-*/^%!(),;√∛'.includes(sign)) {
      throw invalid(`"${sign}" is not supported. Write one expression with + - * / ^ % ! ( ), functions and units.`);
    }
    const kind = sign ? 'sign' : name ? 'name' : 'number';
    return { kind, text: radix ? `${BigInt(radix)}` : (number ?? name ?? sign), spaced: space === ' ' };
  });
}

/** For each pair of brackets that follows a function's name: the name, and the tokens directly inside. */
function callsIn(tokens: Token[]): { name: string; inside: Token[] }[] {
  const groups: ReturnType<typeof callsIn> = [];
  const open: Token[][] = [];
  for (const [index, token] of tokens.entries()) {
    if (token.text === '(') {
      const inside: Token[] = [];
      groups.push({ name: tokens[index - 1]?.text ?? '', inside });
      if (open.push(inside) > MAX_NESTING) throw tooLarge(`Brackets nest over ${MAX_NESTING} deep. Work in steps.`);
    } else if (token.text === ')') {
      if (!open.pop()) throw invalid('A ")" has no "(" before it. Check the brackets.', UNPAIRED);
    } else {
      open.at(-1)?.push(token);
    }
  }
  if (open.length > 0) throw invalid('A "(" is never closed. Check the brackets.', UNPAIRED);
  return groups;
}

/** The numbers whose commas separate a function's arguments, as in max(1,2). */
function argumentLists(tokens: Token[], notes: Note[]): Set<Token> {
  const lists = new Set<Token>();
  for (const { name, inside } of callsIn(tokens)) {
    const most = findFunction(name)?.arity[1] ?? 1;
    const separators = inside.filter(({ text }) => text === ',').length;
    if (separators + 1 >= most || inside.some(({ text }) => text === ';')) continue;
    for (const token of inside.filter(({ kind, text }) => kind === 'number' && text.includes(','))) {
      // Beside ", " a bare comma may well belong to its number, and no argument is written 000.
      const oneNumber = hasCommaGroups(token.text) || markShownBy(token.text) === ',';
      if ((separators > 0 && oneNumber) || /,0\d/.test(token.text)) {
        throw ambiguous(token.text, 'numbers like 1280.5, with ", " between arguments');
      }
      if (/,\d{3}(?!\d)/.test(token.text))
        notes.push(forBoth('Commas in {name} separate its arguments.', { name: `${name}()` }));
      lists.add(token);
    }
  }
  return lists;
}

/** Splits normalised text into tokens, with every number in plain notation. */
export function tokenise(text: string, language: string, notes: Note[]): Token[] {
  const scanned = scan(text);
  const lists = argumentLists(scanned, notes);
  const tokens = scanned.flatMap((token) => (lists.has(token) ? scan(token.text.replaceAll(',', ';')) : token));
  const shown = new Set(tokens.filter(({ kind }) => kind === 'number').map((token) => markShownBy(token.text)));
  return tokens.map((token) =>
    token.kind === 'number' ? { ...token, text: readNumber(token.text, shown, language) } : token,
  );
}
