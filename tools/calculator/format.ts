import Fraction from 'fraction.js';
import { forBoth, type Note } from '@/lib/words';
import { type Quantity, soleUnit, unitText } from './quantity';
import { approximate, Decimal, isExact, type Real, settled } from './real';

const SIGNIFICANT_DIGITS = 15;
/** An exact decimal is shown whole up to this many digits. */
const EXACT_DIGITS = 40;
/** Longer numbers, and approximations past their known digits, take an exponent. */
const LONGEST_EXACT = 3000;
const LONGEST_APPROXIMATE = 60;

interface Shown {
  text: string;
  note?: Note;
}

function toPlaces(value: Fraction, places: number): { decimal: Decimal; lossless: boolean } {
  const scaled = value.abs().mul(new Fraction(10).pow(places));
  return { decimal: new Decimal(`${value.s * scaled.round().n}e${-places}`), lossless: scaled.d === 1n };
}

function show(x: Real, atRate: boolean): Shown {
  const value = settled(x);
  const digits = approximate(x).e + 1;
  const positional = digits > -20 && digits <= (isExact(x) ? LONGEST_EXACT : LONGEST_APPROXIMATE);
  const withDigits = (count: number): ReturnType<typeof toPlaces> =>
    toPlaces(value, positional ? Math.max(2, count - digits) : count - digits);
  const text = (decimal: Decimal): string => (positional ? decimal.toFixed() : decimal.toExponential());

  const full = withDigits(EXACT_DIGITS);
  if (isExact(x) && full.lossless && !atRate) return { text: text(full.decimal) };
  // A rate has few digits, so money at a rate is shown to the cent, or to four digits when that is finer.
  const { decimal, lossless } = withDigits(atRate ? (digits > 0 ? 0 : 4) : SIGNIFICANT_DIGITS);
  if (isExact(x) && lossless) return { text: text(decimal) };
  const isShort = isExact(x) && !atRate && x.n < 1_000_000n && x.d < 10_000n;
  const note = isShort ? forBoth('Rounded from {fraction}.', { fraction: x.toFraction() }) : forBoth('Rounded.');
  return { text: text(decimal), note };
}

export function format({ amount, terms }: Quantity, usedRates: boolean): Shown {
  const unit = soleUnit(terms);
  const { text, note } = show(amount, usedRates && unit !== undefined && !unit.size);
  const units = unitText(terms).replace(/^deg(?=[CF]$)/, '°');
  return { text: units === '%' ? `${text}%` : `${text} ${units}`.trim(), note };
}
