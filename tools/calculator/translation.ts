// Rewrites tokens in mathjs's grammar. Only numbers, our operators and names that we know get through.
import { findCurrency, isCurrencyCode } from './currencies';
import { CONSTANTS, findFunction } from './functions';
import { alike } from './quantity';
import { ambiguous, invalid } from './refusals';
import type { Token } from './tokens';
import { findUnit, PERCENT, type Term } from './units';

/** Operators of mathjs that we have no use for, borrowed for their precedence: "15%" and "15% off 80". */
const [PERCENT_SIGN, OFF] = ["'", '.*'];
const WORDS = new Map(
  Object.entries({ to: 'to', into: 'to', as: 'to', в: 'to', mod: 'mod', of: '*', от: '*', off: OFF, per: '/' }),
);
const SCALES = new Map(Object.entries({ thousand: '1e3', million: '1e6', billion: '1e9', trillion: '1e12' }));
const SCALE_LETTERS = new Map(Object.entries({ k: '1e3', m: '1e6', b: '1e9', bn: '1e9' }));

const lower = (token?: Token): string => token?.text.toLowerCase() ?? '';
const isName = (token?: Token): boolean => token?.kind === 'name' && !WORDS.has(lower(token));
const isNumber = (token?: Token): boolean => token?.kind === 'number';

export class Translation {
  readonly units = new Map<string, Term[]>();
  readonly output: string[] = [];
  private position = 0;
  private afterOperand = false;

  constructor(private readonly tokens: Token[]) {
    while (this.peek()) this.step();
  }

  private peek(ahead = 0): Token | undefined {
    return this.tokens[this.position + ahead];
  }

  private take(): Token {
    return this.tokens[this.position++] as Token;
  }

  private operand(text: string): void {
    this.output.push(text);
    this.afterOperand = true;
  }

  private operator(text: string): void {
    this.output.push(text);
    this.afterOperand = false;
  }

  private symbol(terms: Term[]): string {
    const name = `unit${this.units.size}`;
    this.units.set(name, terms);
    return name;
  }

  /** The unit that a token names, unless it is the "in" of a conversion: "5 in in cm" has one of each. */
  private unitAt(ahead: number): Term[] | undefined {
    const [token, next] = [this.peek(ahead), this.peek(ahead + 1)];
    if (!token || !isName(token) || (next?.text === '(' && findFunction(token.text))) return undefined;
    const anotherIn = lower(next) === 'in' && isName(this.peek(ahead + 2));
    const converts = lower(token) === 'in' && (isName(next) || next?.text === '%') && !anotherIn;
    return converts ? undefined : findUnit(token.text);
  }

  private step(): void {
    const [token, next] = [this.peek() as Token, this.peek(1)];
    if (token.kind === 'number') this.amount();
    else if (token.kind === 'name') this.name();
    else if (token.text === '%') this.percent();
    else if ('√∛'.includes(token.text)) {
      this.take();
      this.operator(token.text === '√' ? 'sqrt' : 'cbrt');
      if (next && next.text !== '(') this.operand(`(${isNumber(next) ? this.number() : this.constant(this.take())})`);
    } else if (')!'.includes(token.text)) {
      if (token.text === '!' && next?.text === '!') throw ambiguous('!!', '(n!)!, or the product in full');
      this.operand(this.take().text);
    } else {
      // mathjs would take "pi(2)" for a call.
      if (token.text === '(' && this.afterOperand && /^[a-z]/.test(this.output.at(-1) ?? '')) this.operator('*');
      this.operator(this.take().text.replace(';', ','));
    }
  }

  /** A number with what belongs to it: "1 1/2", "2 million", "5k". */
  private number(isMoney = false): string {
    const { text } = this.take();
    const next = this.peek();
    if (isNumber(next) && this.peek(1)?.text === '/' && isNumber(this.peek(2))) {
      return `(${text} + ${this.take().text} ${this.take().text} ${this.take().text})`;
    }
    const letter = next && !next.spaced && (isMoney || next.text === 'k') && SCALE_LETTERS.get(lower(next));
    const scale = letter || SCALES.get(lower(next));
    if (scale) this.take();
    return scale ? `(${text} * ${scale})` : text;
  }

  /** A number, or a run such as "5 ft 3 in" or "1 h 30 min". */
  private amount(): void {
    if (this.afterOperand && this.output.at(-1) !== ')') {
      throw invalid('An operator is missing before a number. Put one between every two values.');
    }
    if (this.afterOperand) this.operator('*');
    const first = this.number();
    const unit = this.unitAt(0);
    const continues = (): boolean => {
      const following = isNumber(this.peek(1)) && this.unitAt(2);
      return Boolean(unit && following && alike(unit, following));
    };
    if (!continues()) {
      this.operand(first);
      return;
    }
    const parts = [first];
    for (let more = true; more; ) {
      more = continues();
      parts.push(this.symbol(findUnit(this.take().text) as Term[]));
      if (more) parts.push('+', this.take().text);
    }
    this.operand(`(${parts.join(' ')})`);
  }

  private constant(token: Token): string {
    if (CONSTANTS.has(lower(token))) return lower(token);
    if (findFunction(token.text)) throw invalid(`Put the argument in brackets: ${token.text}(…).`);
    throw invalid(
      `"${token.text}" is not a known function, unit or currency. Use numbers, with no words or variables.`,
    );
  }

  private name(): void {
    const [token, next] = [this.peek() as Token, this.peek(1)];
    const isCall = next?.text === '(' && findFunction(token.text) && !(this.afterOperand && lower(token) === 'mod');
    const word = WORDS.get(lower(token));
    if (isCall) {
      // "mod" is a keyword to mathjs.
      this.operator(lower(this.take()).replace(/^mod$/, 'modulo'));
    } else if (word || (lower(token) === 'in' && this.afterOperand && !this.unitAt(0))) {
      this.take();
      this.operator(word ?? 'to');
    } else if (!this.afterOperand && isNumber(next) && (/\p{Sc}/u.test(token.text) || findCurrency(token.text))) {
      this.money();
    } else {
      const unit = !CONSTANTS.has(lower(token)) && findUnit(token.text);
      this.take();
      this.operand(unit ? this.symbol(unit) : this.constant(token));
    }
  }

  /** "$20" and "USD 20". In "$20 CAD" the code says which dollar. */
  private money(): void {
    const sign = this.take();
    const amount = this.number(true);
    const currency = isCurrencyCode(this.peek()?.text.toUpperCase() ?? '') ? this.take() : sign;
    const unit = findUnit(currency.text);
    this.operand(`(${amount} ${unit ? this.symbol(unit) : this.constant(currency)})`);
  }

  /** A remainder when a value follows, and otherwise a percentage. */
  private percent(): void {
    const { spaced } = this.take();
    const [next, afterNext] = [this.peek(), this.peek(1)];
    if (this.output.at(-1) === 'to') {
      this.operand(this.symbol([{ unit: PERCENT, power: 1 }]));
      return;
    }
    const negative = next?.text === '-' && isNumber(afterNext) && !afterNext?.spaced && this.peek(2)?.text !== '%';
    const value = isNumber(next) || /^[(√∛]$/.test(next?.text ?? '') || (isName(next) && lower(next) !== 'in');
    if (value && !spaced && next?.spaced) throw ambiguous('a% b', '"a% of b" or "a mod b"');
    if (negative && !spaced && !next.spaced && [undefined, '('].includes(this.output.at(-2))) {
      throw ambiguous('a%-b', '"a% - b" or "a mod -b"');
    }
    if (value || (negative && spaced)) this.operator('mod');
    else this.operand(PERCENT_SIGN);
  }
}
