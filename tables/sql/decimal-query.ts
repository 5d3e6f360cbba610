// Puts each piece of arithmetic in a query through `decimal()`, so that `price * qty = total` holds where it should.
// Operators bind tighter than any comparison or keyword, so their operands can be found without parsing the rest.
import { isKeyword } from '@/schema/tables/names';
import { type Insertion, tokensOf, withInsertions } from './tokens';

const OPERATOR = /^(?:[-+*/%]|\|\||->>?)$/;
const OPERAND = /^(?:[\w$\u0080-\uffff'"`[]|\.\d)/;
const VALUE_WORDS = /^(?:null|cast|exists|current_\w+|if)$/;
const MORE_KEYWORDS = /^(?:by|like|glob|regexp|match|offset|end)$/;
/** These take the noise out of their argument themselves, and faster. */
const DECIMAL_ALREADY = /^(?:sum|total|avg|round)$/;

export function withDecimalArithmetic(sql: string): string {
  const tokens = tokensOf(sql);
  const word = (at: number): string => tokens[at]?.[0].toLowerCase() ?? '';
  const insertions: Insertion[] = [];

  /** Each of these takes the place where something may start, and gives the place after it. */
  function scanTo(closer: string, from: number): number {
    let at = from;
    while (at < tokens.length && word(at) !== closer) at = Math.max(arithmetic(at), at + 1);
    return at + 1;
  }

  function operand(from: number): number {
    let at = from;
    while (/^[-+~]$/.test(word(at))) at++;
    const first = word(at);
    if (first === '(' || first === 'case') at = scanTo(first === '(' ? ')' : 'end', at + 1);
    else if (!OPERAND.test(first) || MORE_KEYWORDS.test(first) || (isKeyword(first) && !VALUE_WORDS.test(first)))
      return from;
    else {
      for (at++; word(at) === '.'; ) at += 2;
      if (word(at) === '(') at = scanTo(')', at + 1);
      if (word(at) === 'filter' && word(at + 1) === '(') at = scanTo(')', at + 2);
      if (word(at) === 'over') at = word(at + 1) === '(' ? scanTo(')', at + 2) : at + 2;
    }
    return word(at) === 'collate' ? at + 2 : at;
  }

  function arithmetic(from: number): number {
    let at = operand(from);
    let computes = false;
    while (at > from && OPERATOR.test(word(at))) {
      const next = operand(at + 1);
      if (next === at + 1) break;
      computes ||= word(at).length === 1;
      at = next;
    }
    const [first, last] = [tokens[from], tokens[at - 1]];
    const isCovered = word(from - 1) === '(' && DECIMAL_ALREADY.test(word(from - 2)) && /^[),]$/.test(word(at));
    if (computes && first && last && !isCovered)
      insertions.push([first.index, ' decimal('], [last.index + last[0].length, ')']);
    return at;
  }

  scanTo(';', 0);
  return withInsertions(sql, insertions);
}
