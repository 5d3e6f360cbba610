// The numbers and dates in a message, however they are written.
import { readDate } from '@/lib/dates';
import { readNumber } from '@/lib/numbers';

export interface Span {
  start: number;
  end: number;
}

const NUMBER =
  /(?<![\p{L}\d][.,:/-]|[\d.,])-?\d(?:[\d.,'’]*\d)?(?:[ \u00a0\u202f]\d{3}(?!\d)(?:[.,]\d+)?)*(?![.,:/-]?\d)/gu;
const WORD = /\d+|[年月日]|(?:(?!\p{sc=Han})\p{L})+/gu;
const MOST_WORDS_IN_A_DATE = 6;

export function numberSpans(message: string, value: string): Span[] {
  if (!/^-?(?:0|[1-9]\d*)(?:\.\d+)?$/.test(value)) return [];
  return Array.from(message.matchAll(NUMBER)).flatMap(({ 0: typed, index }) => {
    const { point, comma } = readNumber(typed) ?? {};
    return [point, comma].includes(Number(value)) ? { start: index, end: index + typed.length } : [];
  });
}

/** Each with the days that it may mean. */
export function datesIn(message: string): (Span & { days: string[] })[] {
  const words = Array.from(message.matchAll(WORD), ({ 0: word, index }) => ({
    start: index,
    end: index + word.length,
  }));
  const found = words.flatMap(({ start }, place) => {
    const readings = words.slice(place + 2, place + MOST_WORDS_IN_A_DATE).map(({ end }) => {
      const { dmy, mdy } = readDate(message.slice(start, end)) ?? {};
      return { start, end, days: [dmy ?? [], mdy ?? []].flat() };
    });
    return readings.find(({ days }) => days.length > 0) ?? [];
  });
  // "Friday 5 March 2027" holds the same date without its weekday.
  return found.filter(({ end }, place) => found[place + 1]?.end !== end);
}

const PARTS = /Y+|M+|D+/g;
const FORMS = [
  'YYYY-MM-DD',
  'YYYY/MM/DD',
  'YYYYMMDD',
  'DD.MM.YYYY',
  'DD/MM/YYYY',
  'MM/DD/YYYY',
  'D/M/YYYY',
  'M/D/YYYY',
];

export function inForm(day: string, form: string): string {
  const [year, month, date] = day.split('-');
  const partOf = (mark: string): string => String(Number({ Y: year, M: month, D: date }[mark[0] ?? '']));
  return form.replace(PARTS, (mark) => partOf(mark).padStart(mark.length, '0'));
}

/** The form in which `written` is that day, unless its day and month cannot be told apart. */
export function formOf(day: string, written: string): string | undefined {
  const [form, ...others] = FORMS.filter((each) => inForm(day, each) === written);
  return others.every((other) => other[0] === form?.[0]) ? form : undefined;
}
