// Dates as people write them, in some twenty languages.

export type DateOrder = 'dmy' | 'mdy' | 'ymd';

/** The day, as ISO text, under each order that makes it a real one. */
export interface DateReading extends Partial<Record<DateOrder, string>> {
  /** From the `T` on, or '' for none or a midnight without a zone. */
  time: string;
  /** The spelling leaves the order to be worked out. */
  open?: boolean;
  shortYear?: boolean;
}

export const DATE_ORDERS: DateOrder[] = ['dmy', 'mdy', 'ymd'];

const LANGUAGES = 'en en-GB de de-AT fr es it pt nl sv da nb fi pl cs ro hu tr ru uk el id'.split(' ');
const ISO_DAY = /^\d{4}-\d\d-\d\d$/;
const TIME =
  /(?:t|,? (?:at )?)(\d\d?):(\d\d)(?::(\d\d)(?:[.,](\d+))?)? ?(?:([ap])\.?m\.?)? ?(z|utc|gmt)?(?:([-+]\d\d):?(\d\d)?)?$/;
const YEAR_FIRST = /^(\d{4})(?:([-/.]) ?(\d\d?)\2 ?(\d\d?)\.?| ?[年년] ?(\d\d?) ?[月월] ?(\d\d?) ?[日일])$/;
const YEAR_LAST = /^(\d\d?)([-/.]) ?(\d\d?)\2 ?(\d{4}|\d\d)$/;
const FILLER = /^(?:st|nd|rd|th|er|of|de|del|г|года|р|r)$/;
const FIRST_OF_LAST_CENTURY = 50;
const SERIAL_OF_1970 = 25_569;
const LAST_SERIAL = 2_958_465;

/** Month numbers by name, and 0 for the names of weekdays. */
let calendarWords: Map<string, number> | undefined;

function wordsOf(text: string): string[] {
  return (
    text
      .normalize('NFD')
      .replace(/\p{M}/gu, '')
      .match(/\p{L}+|\d+/gu) ?? []
  );
}

function learnCalendarWords(): Map<string, number> {
  const words = new Map<string, number>();
  for (const part of ['month', 'weekday'] as const) {
    for (const language of LANGUAGES) {
      // With a day, some languages inflect the month.
      for (const options of [{ [part]: 'long' }, { [part]: 'short' }, { [part]: 'long', day: 'numeric' as const }]) {
        const format = new Intl.DateTimeFormat(language, { ...options, timeZone: 'UTC' });
        for (let month = 0; month < 12; month++) {
          const name = format.formatToParts(Date.UTC(2021, month, 1)).find(({ type }) => type === part)?.value;
          for (const word of wordsOf(name?.toLowerCase() ?? '')) {
            if (!words.has(word)) words.set(word, part === 'month' ? month + 1 : 0);
          }
        }
      }
    }
  }
  // Excel's German short form, which Intl does not use.
  return words.set('mrz', 3);
}

function isReal(year: number, month: number, day: number): boolean {
  if (year < 1000 || month < 1 || month > 12 || day < 1) return false;
  return day <= 28 || day <= new Date(Date.UTC(year, month, 0)).getUTCDate();
}

function iso(year = '', month = '', day = ''): string | undefined {
  const century = Number(year) < FIRST_OF_LAST_CENTURY ? '20' : '19';
  const full = year.length === 2 ? century + year : year;
  if (full.length !== 4 || day.length > 2 || !isReal(Number(full), Number(month), Number(day))) return undefined;
  return `${full}-${month.padStart(2, '0')}-${day.padStart(2, '0')}`;
}

function certain(day: string | undefined, time: string, shortYear = false): DateReading | undefined {
  return day === undefined ? undefined : { dmy: day, mdy: day, ymd: day, time, shortYear };
}

function readTime([, hours, minutes, seconds = '00', fraction = '', half, utc, zone, zoneMinutes = '00']: string[]):
  | string
  | undefined {
  if (Number(hours) > (half ? 12 : 23) || Number(minutes) > 59 || Number(seconds) > 59) return undefined;
  const hour = half ? (Number(hours) % 12) + (half === 'p' ? 12 : 0) : Number(hours);
  const offset = zone ? `${zone}:${zoneMinutes}` : utc ? 'Z' : '';
  const time = `T${String(hour).padStart(2, '0')}:${minutes}:${seconds}${Number(fraction) ? `.${fraction}` : ''}${offset}`;
  return time === 'T00:00:00' ? '' : time;
}

function readNamedMonth(text: string, time: string): DateReading | undefined {
  const words = wordsOf(text).filter((word) => !FILLER.test(word));
  const numbers = words.filter((word) => /^\d/.test(word));
  const names = words.filter((word) => !/^\d/.test(word));
  const [first = '', second = ''] = numbers;
  if (numbers.length !== 2 || names.length === 0 || names.length > 3) return undefined;
  calendarWords ??= learnCalendarWords();
  const meanings = names.map((name) => calendarWords?.get(name));
  // The last, since a weekday comes first and may be spelled as a month is: "mar 6 ene".
  const month = meanings.findLast(Boolean);
  if (!month || meanings.includes(undefined)) return undefined;
  const [year, day] = first.length === 4 ? [first, second] : [second, first];
  return certain(iso(year, String(month), day), time, year.length === 2);
}

function readYearLast([, first = '', mark, second = '', last = '']: string[], time: string): DateReading | undefined {
  const shortYear = last.length === 2;
  // 1.2.10 is a version.
  if (mark === '.' && shortYear && first.length + second.length < 4) return undefined;
  const dmy = iso(last, second, first);
  const mdy = iso(last, first, second);
  const ymd = shortYear && first.length === 2 ? iso(first, second, last) : undefined;
  return dmy || mdy || ymd ? { dmy, mdy, ymd, time, open: true, shortYear } : undefined;
}

export function readDate(cell: unknown): DateReading | undefined {
  if (typeof cell !== 'string' || cell.length < 6 || cell.length > 60) return undefined;
  if (ISO_DAY.test(cell)) {
    const real = isReal(Number(cell.slice(0, 4)), Number(cell.slice(5, 7)), Number(cell.slice(8)));
    return certain(real ? cell : undefined, '');
  }
  const whole = cell.normalize('NFKC').toLowerCase().replace(/\s+/g, ' ');
  const clock = TIME.exec(whole);
  const time = clock ? readTime(clock) : '';
  if (time === undefined) return undefined;
  const text = whole.slice(0, clock?.index);
  const yearFirst = YEAR_FIRST.exec(text);
  if (yearFirst) return certain(iso(yearFirst[1], yearFirst[3] ?? yearFirst[5], yearFirst[4] ?? yearFirst[6]), time);
  const yearLast = YEAR_LAST.exec(text);
  return yearLast ? readYearLast(yearLast, time) : readNamedMonth(text, time);
}

export function dateCell(day: string, time: string, type: 'date' | 'datetime'): string {
  return type === 'date' ? day : day + (time || 'T00:00:00');
}

/** A spreadsheet's count of days from 1900 as ISO text, to the second and in no time zone. */
export function serialDate(days: number): string | undefined {
  if (days < 1 || days > LAST_SERIAL) return undefined;
  // Excel counts a 29 February 1900 that never was.
  const seconds = Math.round((days - SERIAL_OF_1970 + (days < 60 ? 1 : 0)) * 86_400);
  return new Date(seconds * 1000).toISOString().slice(0, 19).replace('T00:00:00', '');
}

/** A number such as 20230501 as ISO text. */
export function compactDate(number: number): string | undefined {
  const [, year, month, day] = /^((?:19|20)\d\d)(\d\d)(\d\d)$/.exec(String(number)) ?? [];
  return iso(year, month, day);
}
