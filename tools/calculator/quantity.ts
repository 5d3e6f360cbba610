// Numbers with units. Units stay as they were typed until a step needs them to agree.
import { t } from '@/lib/words';
import { add, divide, integer, multiply, ONE, power, type Real, settled, subtract } from './real';
import { invalid } from './refusals';
import type { Term, Unit } from './units';

export interface Quantity {
  amount: Real;
  terms: Term[];
  /** A percentage is relative to what it is added to; a difference of temperatures has no zero point. */
  role?: 'percentage' | 'difference' | 'converted';
}

/** What one unit of a currency is worth, against any fixed other. */
export type Worth = (code: string) => Real;

export const plain = (amount: Real): Quantity => ({ amount, terms: [] });

export function unitText(terms: Term[]): string {
  const text = ({ unit, power }: Term): string => unit.name + (Math.abs(power) === 1 ? '' : `^${Math.abs(power)}`);
  const above = terms.filter(({ power }) => power > 0).map(text);
  const below = terms.filter(({ power }) => power < 0).map(text);
  if (below.length === 0) return above.join(' ');
  return `${above.join(' ')}/${below.length > 1 ? `(${below.join(' ')})` : below[0]}`;
}

function merge(terms: Term[]): Term[] {
  const merged = new Map<string, Term>();
  for (const { unit, power } of terms)
    merged.set(unit.name, { unit, power: power + (merged.get(unit.name)?.power ?? 0) });
  return [...merged.values()].filter(({ power }) => power !== 0);
}

const inverted = (terms: Term[]): Term[] => terms.map(({ unit, power }) => ({ unit, power: -power }));

/** Whether one can be converted to the other. */
export function alike(a: Term[], b: Term[]): boolean {
  const terms = [...a, ...inverted(b)];
  const total = (axis: number): number =>
    terms.reduce((sum, { unit, power }) => sum + power * (unit.dimensions[axis] ?? 0), 0);
  return terms[0]?.unit.dimensions.every((_, axis) => total(axis) === 0) ?? true;
}

/** The unit, if the terms are one plain unit. */
export const soleUnit = ([term, ...others]: Term[]): Unit | undefined =>
  term?.power === 1 && others.length === 0 ? term.unit : undefined;

export function amountIn(from: Quantity, terms: Term[], worth: Worth): Real {
  if (!alike(from.terms, terms)) {
    const [a, b] = [from.terms, terms].map((each) => unitText(each) || 'a plain number');
    throw invalid(
      `The units do not match: ${a} and ${b}. Give each amount its unit, as in "5 km + 300 m to mi".`,
      t('The units do not match. Give each amount a unit of the same kind, as in 5 km + 300 m.'),
    );
  }
  // Units that cancel by name need no size, and so a currency needs no rate.
  const scale = merge([...from.terms, ...inverted(terms)]).reduce<Real>(
    (product, term) => multiply(product, power(term.unit.size ?? worth(term.unit.name), integer(term.power))),
    ONE,
  );
  const [source, target] = [soleUnit(from.terms), soleUnit(terms)];
  if (!source || !target || from.role === 'difference') return multiply(from.amount, scale);
  const scaled = multiply(source.offset ? add(from.amount, source.offset) : from.amount, scale);
  return target.offset ? subtract(scaled, target.offset) : scaled;
}

export const product = (a: Quantity, b: Quantity): Quantity => ({
  amount: multiply(a.amount, b.amount),
  terms: merge([...a.terms, ...b.terms]),
  role: [a.role, b.role].find((role) => role === 'difference'),
});

export const quotient = (a: Quantity, b: Quantity): Quantity => ({
  amount: divide(a.amount, b.amount),
  terms: merge([...a.terms, ...inverted(b.terms)]),
  role: a.role === 'difference' ? a.role : undefined,
});

export function raised(base: Quantity, exponent: Real): Quantity {
  const terms = base.terms.map((term) => {
    const result = settled(exponent).mul(term.power);
    if (result.d !== 1n || result.n > 100n) throw invalid(`${term.unit.name} cannot be raised to that power.`);
    return { unit: term.unit, power: result.valueOf() };
  });
  return { amount: power(base.amount, exponent), terms: merge(terms) };
}

/** Folds units of one kind into the first of them: 3 m * 20 cm is 0.6 m^2, and 1 km / 1 m is 1000. */
export function simplified(quantity: Quantity, worth: Worth): Quantity {
  if (quantity.role === 'converted' || quantity.terms.length < 2) return quantity;
  const firstOfKind = (unit: Unit): Unit =>
    quantity.terms.find((term) => alike([{ ...term, power: 1 }], [{ unit, power: 1 }]))?.unit ?? unit;
  const folded = merge(quantity.terms.map(({ unit, power }) => ({ unit: firstOfKind(unit), power })));
  // Units of different kinds may still cancel, as L and m^3 do.
  const pairs = folded.flatMap((a, index) => folded.slice(index + 1).map((b) => [a, b]));
  const cancelling = [folded, ...pairs].find((group) => alike(group, [])) ?? [];
  const terms = folded.filter((term) => !cancelling.includes(term));
  return { amount: amountIn(quantity, terms, worth), terms };
}
