import { serialDate } from '@/lib/dates';
import { isUnit } from '@/lib/numbers';
import { HOURS } from './amounts';
import type { Raw } from './source';

/** Excel stores dates, times, percentages and padded codes as bare numbers: only the format tells them apart. */
export type Format = (value: number) => Raw;

/** The 1904 system counts from this many days later. */
export const DAYS_TO_1904 = 1462;

/** Stand-ins for the formats that a workbook names by number alone. 27 to 58 are East Asian. */
export function builtInFormat(id: number): string {
  const within = (first: number, last: number): boolean => id >= first && id <= last;
  if (within(9, 10)) return '0%';
  if (id === 46) return '[h]:mm:ss';
  if (within(18, 21) || within(32, 33) || within(45, 47)) return 'h:mm:ss';
  return within(14, 22) || within(27, 36) || within(50, 58) ? 'yyyy-mm-dd' : 'General';
}

/** Excel works to 15 digits; those after them are what binary fractions leave behind. */
export function rounded(value: number): number {
  return Number.isInteger(value) ? value : Number(value.toPrecision(15));
}

export function duration(days: number): string {
  const seconds = Math.round(Math.abs(days) * 86_400);
  const parts = [seconds / 3600, (seconds / 60) % 60, seconds % 60];
  return (days < 0 ? '-' : '') + parts.map((part) => String(Math.floor(part)).padStart(2, '0')).join(':');
}

/** For formats such as 00000 and 000-0000. */
function padded(pattern: string, value: number): string {
  const places = pattern.replaceAll('-', '').length;
  const digits = [...String(value).padStart(places, '0')];
  return digits.splice(0, digits.length - places).join('') + pattern.replaceAll('0', () => digits.shift() ?? '');
}

export function formatOf(code: string, epochDays: number): Format {
  const [section = ''] = code.replace(/[_*]./g, '').split(';');
  const symbols = section.replace(/"[^"]*"|\\.|\[(?![hms]+\])[^\]]*\]|general/gi, '');
  const timed = /[hs]|\[m/i.test(symbols);
  if (/[yd]/i.test(symbols) || (!timed && /m/i.test(symbols))) {
    return (value) => serialDate(value + epochDays) ?? { value, unit: '' };
  }
  if (symbols.includes('[')) return (value) => ({ value: Math.round(value * 86_400) / 3600, unit: HOURS });
  if (timed) return (value) => (value > DAYS_TO_1904 && serialDate(value + epochDays)) || duration(value);
  if (symbols.includes('%')) return (value) => ({ value: rounded(value * 100), unit: '%' });
  const pattern = section.replace(/["\\]/g, '');
  const isPadded = /^0[0-]+$/.test(pattern);
  const literal = pattern.replace(/\[\$([^\]-]*)[^\]]*\]|\[[^\]]*\]/g, '$1').replace(/[#0?][#0?.,]*|[\s()]/g, '');
  const unit = isUnit(literal) ? literal : '';
  return (value) =>
    isPadded && Number.isSafeInteger(value) && value >= 0 ? padded(pattern, value) : { value: rounded(value), unit };
}
