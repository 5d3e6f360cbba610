// Functions of whole numbers.
import type Fraction from 'fraction.js';
import { checked, integer, MAX_DIGITS, outOfRange, type Real, requirePrecise, settled } from './real';
import { noValue } from './refusals';

export function whole(x: Real): Fraction {
  const value = settled(requirePrecise(x));
  if (value.d !== 1n) throw noValue('A whole number is needed where a fraction was given. Check the arguments.');
  return value;
}

function count(x: Real): bigint {
  const { s, n } = whole(x);
  if (s < 0n) throw noValue('Factorials and combinations need numbers from 0 up.');
  return n;
}

/** Runs `step` from 1 to `steps`. Each at least doubles the value, so the size limit ends any long run early. */
function accumulate(steps: bigint, step: (value: bigint, index: bigint) => bigint): Real {
  const limit = 10n ** BigInt(MAX_DIGITS);
  let value = 1n;
  for (let index = 1n; index <= steps; index++) {
    value = step(value, index);
    if (value >= limit) throw outOfRange();
  }
  return checked(integer(value));
}

export function permutations(of: Real, chosen: Real = of): Real {
  const [n, k] = [count(of), count(chosen)];
  return k > n ? integer(0) : accumulate(k, (value, index) => value * (n - index + 1n));
}

export function combinations(of: Real, chosen: Real): Real {
  const [n, k] = [count(of), count(chosen)];
  const fewer = 2n * k > n ? n - k : k;
  return k > n ? integer(0) : accumulate(fewer, (value, index) => (value * (n - index + 1n)) / index);
}
