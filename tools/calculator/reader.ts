// Reads the runs of tokens that make one value, and gives each unit a symbol that mathjs can parse.
import { t } from '@/lib/words';
import { findCurrency, isCurrencyCode } from './currencies';
import { CONSTANTS, findFunction } from './functions';
import { alike } from './quantity';
import { invalid } from './refusals';
import type { Token } from './tokens';
import { findUnit, type Term } from './units';

/** ".*" is an operator of mathjs that we have no other use for, borrowed for its precedence. */
export const WORDS = new Map(
  Object.entries({ to: 'to', into: 'to', as: 'to', в: 'to', mod: 'mod', of: '*', от: '*', off: '.*', per: '/' }),
);
const SCALES = new Map(Object.entries({ thousand: '1e3', million: '1e6', billion: '1e9', trillion: '1e12' }));
const SCALE_LETTERS = new Map(Object.entries({ k: '1e3', m: '1e6', b: '1e9', bn: '1e9' }));

export const lower = (token?: Token): string => token?.text.toLowerCase() ?? '';
export const isName = (token?: Token): boolean => token?.kind === 'name' && !WORDS.has(lower(token));
export const isNumber = (token?: Token): boolean => token?.kind === 'number';

export class Reader {
  readonly units = new Map<string, Term[]>();
  private position = 0;

  constructor(private readonly tokens: Token[]) {}

  peek(ahead = 0): Token | undefined {
    return this.tokens[this.position + ahead];
  }

  take(): Token {
    return this.tokens[this.position++] as Token;
  }

  symbol(terms: Term[]): string {
    const name = `unit${this.units.size}`;
    this.units.set(name, terms);
    return name;
  }

  /** The unit that a token names, unless it is the "in" of a conversion: "5 in in cm" has one of each. */
  unitAt(ahead: number): Term[] | undefined {
    const [token, next] = [this.peek(ahead), this.peek(ahead + 1)];
    if (!token || !isName(token) || CONSTANTS.has(lower(token))) return undefined;
    if (next?.text === '(' && findFunction(token.text)) return undefined;
    const anotherIn = lower(next) === 'in' && isName(this.peek(ahead + 2));
    const converts = lower(token) === 'in' && (isName(next) || next?.text === '%') && !anotherIn;
    return converts ? undefined : findUnit(token.text);
  }

  /** A number with what belongs to it: "1 1/2", "2 million", "5k". */
  number(isMoney = false): string {
    const { text } = this.take();
    const next = this.peek();
    if (isNumber(next) && this.peek(1)?.text === '/' && isNumber(this.peek(2))) {
      return `(${text} + ${this.take().text} ${this.take().text} ${this.take().text})`;
    }
    const letter = next && !next.spaced && (isMoney || /^[kM]$/.test(next.text)) && SCALE_LETTERS.get(lower(next));
    const scale = letter || SCALES.get(lower(next));
    if (scale) this.take();
    return scale ? `(${text} * ${scale})` : text;
  }

  /** A number, or a run such as "5 ft 3 in" or "1 h 30 min". */
  amount(): string {
    const first = this.number();
    const unit = this.unitAt(0);
    const continues = (): boolean => {
      const following = isNumber(this.peek(1)) && this.unitAt(2);
      return Boolean(unit && following && alike(unit, following));
    };
    if (!continues()) return first;
    const parts = [first];
    while (continues()) parts.push(this.unit(), '+', this.take().text);
    return `(${parts.join(' ')} ${this.symbol(this.terms(this.take()))})`;
  }

  startsMoney(): boolean {
    const { text } = this.peek() as Token;
    return isNumber(this.peek(1)) && findCurrency(text) !== undefined;
  }

  /** "$20" and "USD 20". In "$20 CAD" the code says which dollar. */
  money(): string {
    const sign = this.take();
    const amount = this.number(true);
    const currency = isCurrencyCode(this.peek()?.text.toUpperCase() ?? '') ? this.take() : sign;
    return `(${amount} ${this.unit(currency)})`;
  }

  /** A unit with its divisors, which bind to it: 100 km / 50 km/h is 2 h. */
  unit(name = this.take()): string {
    let text = this.symbol(this.terms(name)) + this.exponent();
    const divides = (token?: Token): boolean => lower(token) === 'per' || (token?.text === '/' && !token.spaced);
    while (divides(this.peek()) && this.unitAt(1) && !isNumber(this.peek(2))) {
      this.take();
      text = `(${text} / ${this.symbol(this.terms(this.take()))}${this.exponent()})`;
    }
    return text;
  }

  /** The "^2", "^-1" or "^(2)" after a unit, if any. */
  private exponent(): string {
    const ahead = Array.from({ length: 5 }, (_, index) => this.peek(index)?.text ?? '').join(' ');
    const exponent = /^\^ (\( (- )?[\d.]+ \)|(- )?[\d.]+(?= ))/.exec(ahead)?.[0] ?? '';
    this.position += exponent ? exponent.split(' ').length : 0;
    return exponent;
  }

  private terms({ text }: Token): Term[] {
    const terms = findUnit(text);
    if (terms) return terms;
    if (findFunction(text)) throw invalid(`Put the argument in brackets: ${text}(…).`);
    throw invalid(
      `"${text}" is not a known function, unit or currency. Use numbers, with no words or variables.`,
      t('“{word}” is not a known function, unit or currency. Use numbers, with no words or variables.', { word: text }),
    );
  }
}
