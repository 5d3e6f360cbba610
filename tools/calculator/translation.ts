// Rewrites tokens in mathjs's grammar. Only numbers, our operators and names that we know get through.
import { CONSTANTS, findFunction } from './functions';
import { isName, isNumber, lower, type Reader, WORDS } from './reader';
import { ambiguous, invalid } from './refusals';
import type { Token } from './tokens';
import { PERCENT } from './units';

/** A postfix operator of mathjs that we have no other use for. Its own % guesses between the two meanings. */
const PERCENT_SIGN = "'";

type Piece = { operand: string } | { operator: string };

const endsInOperand = (pieces: Piece[]): boolean => 'operand' in (pieces.at(-1) ?? {});
const textOf = (piece?: Piece): string => (!piece ? '' : 'operand' in piece ? piece.operand : piece.operator);

/** A remainder when a value follows, and otherwise a percentage. */
function percent(reader: Reader, before: Piece[]): Piece {
  const { spaced } = reader.take();
  if (textOf(before.at(-1)) === 'to') return { operand: reader.symbol([{ unit: PERCENT, power: 1 }]) };
  if (!endsInOperand(before)) throw invalid('A "%" needs a value before it, as in 15% of 80.');
  const [next, afterNext] = [reader.peek(), reader.peek(1)];
  const negative = next?.text === '-' && isNumber(afterNext) && !afterNext?.spaced && reader.peek(2)?.text !== '%';
  const value = isNumber(next) || /^[(√∛]$/.test(next?.text ?? '') || (isName(next) && lower(next) !== 'in');
  if (value && !spaced && next?.spaced) throw ambiguous('a% b', '"a% of b" or "a mod b"');
  // In 200-10%-5 the percentage has something to be a part of.
  if (negative && !spaced && !next.spaced && ['', '('].includes(textOf(before.at(-2)))) {
    throw ambiguous('a%-b', '"a% - b" or "a mod -b"');
  }
  return value || (negative && spaced) ? { operator: 'mod' } : { operand: PERCENT_SIGN };
}

function root(reader: Reader): Piece {
  const name = reader.take().text === '√' ? 'sqrt' : 'cbrt';
  if (reader.peek()?.text === '(') return { operator: name };
  if (isNumber(reader.peek())) return { operand: `${name}(${reader.number()})` };
  if (CONSTANTS.has(lower(reader.peek()))) return { operand: `${name}(${lower(reader.take())})` };
  throw invalid(`Put the root's argument in brackets: ${name}(…).`);
}

function name(reader: Reader, afterOperand: boolean): Piece {
  const text = lower(reader.peek());
  if (reader.peek(1)?.text === '(' && findFunction(text) && !(afterOperand && text === 'mod')) {
    reader.take();
    // "mod" is a keyword to mathjs.
    return { operator: text === 'mod' ? 'modulo' : text };
  }
  if (WORDS.has(text) || (text === 'in' && afterOperand && !reader.unitAt(0))) {
    reader.take();
    return { operator: WORDS.get(text) ?? 'to' };
  }
  if (!afterOperand && reader.startsMoney()) return { operand: reader.money() };
  return { operand: CONSTANTS.has(text) ? lower(reader.take()) : reader.unit() };
}

function nextPiece(reader: Reader, before: Piece[]): Piece {
  const { kind, text } = reader.peek() as Token;
  if (kind === 'name') return name(reader, endsInOperand(before));
  if (kind === 'number') {
    // "2 3" is a slip more often than a product.
    if (endsInOperand(before) && !/^[)!]$/.test(textOf(before.at(-1)))) {
      throw invalid('An operator is missing before a number. Put one between every two values.');
    }
    return { operand: reader.amount() };
  }
  if (text === '%') return percent(reader, before);
  if (text === '√' || text === '∛') return root(reader);
  reader.take();
  if (text === '!' && reader.peek()?.text === '!') throw ambiguous('!!', '(n!)!, or the product in full');
  return text === ')' || text === '!' ? { operand: text } : { operator: text.replace(';', ',') };
}

export function translate(reader: Reader): string {
  const pieces: Piece[] = [];
  while (reader.peek()) {
    const piece = nextPiece(reader, pieces);
    // mathjs would take "pi(2)" for a call.
    const afterSymbol = endsInOperand(pieces) && /^[a-z]\w*$/.test(textOf(pieces.at(-1)));
    if (afterSymbol && textOf(piece).startsWith('(')) pieces.push({ operator: '*' });
    pieces.push(piece);
  }
  return pieces.map(textOf).join(' ');
}
