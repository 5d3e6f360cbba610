import { tokensOf } from './tokens';

export interface Compared {
  texts: Set<string>;
  /** Where the name ends in the query, each time that it is compared. */
  ends: number[];
}

const OPERATOR = /^(?:(?:! =|< >|= =|=) |(?:not )?in \( )/i;

const isLiteral = (token = ''): boolean => /^'.+'$/s.test(token);
const unquoted = (token: string): string =>
  /^['"`[]./s.test(token) ? token.slice(1, -1).replaceAll(token.charAt(0).repeat(2), token.charAt(0)) : token;

/** The texts that a query compares exactly, by the name that stands before the comparison. */
export function comparedIn(sql: string): Map<string, Compared> {
  const matches = tokensOf(sql);
  const tokens = matches.map(([text]) => text);
  const compared = new Map<string, Compared>();
  for (const [at, { 0: name, index }] of matches.entries()) {
    const [operator] = OPERATOR.exec(`${tokens.slice(at + 1, at + 4).join(' ')} `) ?? [];
    if (!operator) continue;
    const texts: string[] = [];
    for (let next = at + operator.split(' ').length; isLiteral(tokens[next]); next += 2) {
      if (/^(?:collate|\|\|)$/i.test(tokens[next + 1] ?? '')) break;
      texts.push(unquoted(tokens[next] as string));
      if (!operator.includes('(') || tokens[next + 1] !== ',') break;
    }
    if (texts.length === 0) continue;
    const column = unquoted(name).toLowerCase();
    const known = compared.get(column) ?? { texts: new Set(), ends: [] };
    for (const text of texts) known.texts.add(text);
    known.ends.push(index + name.length);
    compared.set(column, known);
  }
  return compared;
}
