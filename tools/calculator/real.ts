// Arithmetic that stays exact for as long as it can. No single step may take long, since none can be interrupted.

import DecimalJs from 'decimal.js';
import Fraction from 'fraction.js';
import { t } from '@/lib/words';
import { noValue, tooLarge } from './refusals';

export type Decimal = DecimalJs;
export const Decimal = DecimalJs.clone({ precision: 100 });

/** A `Fraction` is exact; a `Decimal` is an approximation. */
export type Real = Fraction | Decimal;

export const MAX_DIGITS = 10_000;
/** The digits of an approximation past these are noise. */
const TRUSTED_DIGITS = 90;
const MAX_NUMERATOR = 10n ** BigInt(MAX_DIGITS);
/** Reducing a fraction takes time that grows with the square of this length. */
const DENOMINATOR_DIGITS = 300;
const MAX_DENOMINATOR = 10n ** BigInt(DENOMINATOR_DIGITS);

export const integer = (value: number | bigint): Fraction => new Fraction(BigInt(value));
export const ONE = integer(1);
export const pi = (): Decimal => Decimal.acos(-1);

export const isExact = (x: Real): x is Fraction => x instanceof Fraction;
export const signOf = (x: Real): number => (isExact(x) ? x.compare(0) : x.cmp(0));
export const approximate = (x: Real): Decimal => (isExact(x) ? Decimal.div(`${x.s * x.n}`, `${x.d}`) : x);

const EXTREME = t('A number is too large or too small to work out. Simplify the calculation.');
export const outOfRange = (): Error =>
  tooLarge(
    `A value is too large or too small: the range is 1e-${MAX_DIGITS} to 1e${MAX_DIGITS}. Try logarithms.`,
    EXTREME,
  );

export function checked(x: Real): Real {
  if (isExact(x)) return x.n < MAX_NUMERATOR && x.d <= MAX_DENOMINATOR ? x : checked(approximate(x));
  if (x.isNaN()) throw noValue('The result is not a real number. Check the arguments.');
  if (!x.isFinite() || x.e >= MAX_DIGITS || x.e < -MAX_DIGITS) throw outOfRange();
  return x;
}

function fractionOf(x: Decimal): Fraction {
  const [whole = '', decimals = ''] = x.toFixed().split('.');
  return new Fraction(BigInt(whole + decimals), 10n ** BigInt(decimals.length));
}

/** A decimal that is known to be exact, such as one that was typed. */
export function exact(value: DecimalJs.Value): Real {
  const x = new Decimal(value);
  checked(x);
  return x.dp() > DENOMINATOR_DIGITS ? x : fractionOf(x);
}

/** Drops an approximation's noise, so that sqrt(2)^2 is not just under 2. */
export const settled = (x: Real): Fraction => (isExact(x) ? x : fractionOf(x.toSD(TRUSTED_DIGITS)));

/** For a step that depends on a value's last whole digits, which a huge approximation has lost. */
export function requirePrecise(x: Real): Real {
  if (isExact(x) || x.e < TRUSTED_DIGITS - 30) return x;
  throw tooLarge(
    'A value is too large to know to its last digit, which this step needs. Simplify the expression.',
    EXTREME,
  );
}

/** Whether `x` is no more than the noise of a calculation on `operand`. */
export const isNoise = (x: Decimal, operand: Decimal): boolean => x.isZero() || x.e < operand.e - TRUSTED_DIGITS;

export function add(a: Real, b: Real): Real {
  if (isExact(a) && isExact(b)) return checked(a.add(b));
  const sum = approximate(a).add(approximate(b));
  if (sum.isZero() || sum.e < approximate(a).e - 60) requirePrecise(approximate(a));
  return signOf(a) !== 0 && isNoise(sum, approximate(a)) ? new Decimal(0) : checked(sum);
}

export const subtract = (a: Real, b: Real): Real => add(a, b.neg());

export const multiply = (a: Real, b: Real): Real =>
  checked(isExact(a) && isExact(b) ? a.mul(b) : approximate(a).mul(approximate(b)));

export function divide(a: Real, b: Real): Real {
  if (signOf(b) === 0)
    throw noValue('Division by zero. Check the divisor.', t('Division by zero has no result. Check the divisor.'));
  return checked(isExact(a) && isExact(b) ? a.div(b) : approximate(a).div(approximate(b)));
}

/** Has the divisor's sign. */
export function remainder(a: Real, b: Real): Real {
  const quotient = isExact(a) && isExact(b) && signOf(b) !== 0 ? a.div(b) : requirePrecise(divide(a, b));
  return subtract(a, multiply(b, settled(quotient).floor()));
}

const digitsOf = (value: bigint): number => (value <= 1n ? 0 : Math.log10(2) * (value.toString(2).length - 1));

function wholePower(base: Real, exponent: bigint): Real {
  const size = exponent < 0n ? -exponent : exponent;
  if (isExact(base) && base.n === base.d) return size % 2n === 0n ? ONE : base;
  if (isExact(base) && Math.max(digitsOf(base.n), digitsOf(base.d)) * Number(size) <= MAX_DIGITS) {
    const { s, n, d } = exponent < 0n ? base.inverse() : base;
    const denominator = d ** size;
    if (denominator <= MAX_DENOMINATOR) return checked(new Fraction((s * n) ** size, denominator));
  }
  const magnitude = positivePower(approximate(base).abs(), new Decimal(`${exponent}`));
  return signOf(base) < 0 && size % 2n === 1n ? magnitude.neg() : magnitude;
}

function positivePower(base: Decimal, exponent: Decimal): Real {
  if (exponent.e > 60 || exponent.mul(base.log()).abs().gt(MAX_DIGITS)) throw outOfRange();
  return checked(base.pow(exponent));
}

/** The exact root of a positive fraction, if it has one that an approximation can find. */
function exactRoot(base: Fraction, degree: bigint): Fraction | undefined {
  if (degree > 100n) return undefined;
  const rootOf = (value: bigint): bigint =>
    BigInt(
      Decimal.pow(`${value}`, Decimal.div(1, `${degree}`))
        .toSD(95)
        .toFixed(0),
    );
  const [n, d] = [rootOf(base.n), rootOf(base.d)];
  return n ** degree === base.n && d ** degree === base.d ? new Fraction(n, d) : undefined;
}

export function power(base: Real, exponent: Real): Real {
  if (signOf(base) === 0) return signOf(exponent) < 0 ? divide(ONE, base) : signOf(exponent) === 0 ? ONE : base;
  if (!isExact(exponent)) {
    const { s, n, d } = settled(exponent);
    if (d === 1n) return approximate(wholePower(base, s * n));
  } else if (exponent.d === 1n) {
    return wholePower(base, exponent.s * exponent.n);
  }
  if (signOf(base) < 0) {
    if (!isExact(exponent) || exponent.d % 2n === 0n) throw noValue('That root of a negative number is not real.');
    const magnitude = power(base.neg(), exponent);
    return exponent.n % 2n === 1n ? magnitude.neg() : magnitude;
  }
  const root = isExact(base) && isExact(exponent) && exactRoot(base, exponent.d);
  return root ? wholePower(root, exponent.s * exponent.n) : positivePower(approximate(base), approximate(exponent));
}
