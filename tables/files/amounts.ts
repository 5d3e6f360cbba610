// What a table's cell can be worth besides a plain number: a length of time, or one side of an account.
import { type NumberReading, readNumber } from '@/lib/numbers';
import type { Raw } from './source';

export const HOURS = 'h';

export interface AmountReading extends NumberReading {
  /** How many parts it has, if it is written as a clock's time. It is then worth hours, as if it began with them. */
  clock?: number;
  /** A debit is negative already. */
  side?: 'debit' | 'credit';
}

const CLOCK = /^(-?)(\d{1,6}):([0-5]\d)(?::([0-5]\d))?$/;
const SUFFIXED = /^([^-(]*[^-(a-z]) ?(h|[cd]r\.?)$/i;

export function readAmount(cell: Raw): AmountReading | undefined {
  const number = readNumber(cell);
  if (number || typeof cell !== 'string' || cell.length > 40) return number;
  const [, sign, hours, minutes, seconds] = CLOCK.exec(cell) ?? [];
  if (hours) {
    const value = (Number(hours) + Number(minutes) / 60 + Number(seconds ?? 0) / 3600) * (sign ? -1 : 1);
    return { point: value, comma: value, unit: HOURS, clock: seconds ? 3 : 2 };
  }
  const [, digits = '', suffix] = SUFFIXED.exec(cell) ?? [];
  const reading = suffix && readNumber(digits.trim());
  if (!reading) return undefined;
  if (/^h/i.test(suffix)) return reading.unit ? undefined : { ...reading, unit: HOURS };
  if (/^c/i.test(suffix)) return { ...reading, side: 'credit' };
  return { ...reading, point: 0 - reading.point, comma: 0 - reading.comma, side: 'debit' };
}
