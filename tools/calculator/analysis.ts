// Functions whose values are mostly irrational.
import {
  approximate,
  checked,
  Decimal,
  divide,
  integer,
  isExact,
  isNoise,
  MAX_DIGITS,
  ONE,
  outOfRange,
  power,
  type Real,
  settled,
  signOf,
  subtract,
} from './real';
import { noValue, tooLarge } from './refusals';

export function exp(x: Real): Real {
  if (
    approximate(x)
      .abs()
      .gt(MAX_DIGITS * Math.LN10)
  )
    throw outOfRange();
  return signOf(x) === 0 ? ONE : checked(approximate(x).exp());
}

export function ln(x: Real): Real {
  if (signOf(x) <= 0) throw noValue('A logarithm needs a positive number.');
  return settled(x).equals(1) ? subtract(x, ONE) : approximate(x).ln();
}

export function log(x: Real, base: Real): Real {
  const result = divide(ln(x), ln(base));
  const whole = settled(result);
  if (whole.d !== 1n || !isExact(x)) return result;
  const back = power(base, whole);
  return isExact(back) && back.equals(x) ? whole : result;
}

export function wave(name: 'sin' | 'cos', radians: Real): Real {
  const x = approximate(radians);
  if (x.e > 30) throw tooLarge('The angle is too large. Reduce it to one turn first.');
  // Below this the square of the angle is lost in the working precision, and the library's series is slow.
  if (x.e < -60) return name === 'sin' ? x : new Decimal(1);
  const result = x[name]();
  return isNoise(result, x) ? new Decimal(0) : result;
}

export function tan(radians: Real): Real {
  const cosine = wave('cos', radians);
  if (signOf(cosine) === 0) throw noValue('The tangent of a right angle is undefined.');
  return divide(wave('sin', radians), cosine);
}

/** The library's own series take minutes for large arguments. */
export function sinh(x: Real): Real {
  return approximate(x).e < -40 ? approximate(x) : divide(subtract(exp(x), exp(x.neg())), integer(2));
}

export const cosh = (x: Real): Real => subtract(exp(x.abs()), sinh(x.abs()));

export const tanh = (x: Real): Real =>
  approximate(x).abs().gt(200) ? new Decimal(signOf(x)) : divide(sinh(x), cosh(x));

export function inverse(name: 'asin' | 'acos' | 'atan' | 'asinh' | 'acosh' | 'atanh', value: Real): Real {
  const x = approximate(value).toSD(95);
  // The library raises its precision with the exponent, so extremes use the limits that they equal here.
  if (x.e < -60 && name !== 'acos' && name !== 'acosh') return x;
  if (x.e > 60 && (name === 'asinh' || (name === 'acosh' && x.isPos()))) return x.abs().mul(2).ln().mul(x.s);
  const result = x[name]();
  if (!result.isFinite()) throw noValue(`${name} is not defined for that value.`);
  return result;
}
