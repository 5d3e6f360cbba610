import { LANGUAGE, t } from '@/lib/words';
import { InputProblem } from './use-form';

const SCALES: Record<string, number> = { k: 1e3, m: 1e6 };

export const showCount = (count: number): string => count.toLocaleString(LANGUAGE);

/** Without grouping, so that it reads back as itself. */
export const showDollars = (dollars: number): string =>
  dollars.toLocaleString('en', {
    useGrouping: false,
    minimumFractionDigits: Number.isInteger(dollars) ? 0 : 2,
    maximumFractionDigits: 10,
  });

const tidy = (text: string): string => text.normalize('NFKC').trim().toLowerCase();

/** Digits, plain or grouped by one kind of separator: in threes, or in the Indian way. */
function wholeNumber(text: string): number {
  return /^(?:\d+|[1-9]\d{0,2}([ ,.'’_])(?:\d{2,3}\1)*\d{3})$/.test(text)
    ? Number(text.replace(/\D/g, ''))
    : Number.NaN;
}

/** A whole number as people type it: "500,000", "500 000", "500k", "1.5M". */
export function typedCount(text: string, least: number, most = Number.MAX_SAFE_INTEGER): number {
  const typed = tidy(text);
  const [, digits = '', scale = ''] = /^(\d+(?:[.,]\d{1,2})?) ?([km])$/.exec(typed) ?? [];
  const count = scale ? Math.round(Number(digits.replace(',', '.')) * (SCALES[scale] ?? 1)) : wholeNumber(typed);
  if (count >= least && count <= most) return count;
  const range = { least: showCount(least), most: showCount(most) };
  throw new InputProblem(
    most === Number.MAX_SAFE_INTEGER
      ? t('Type a whole number of {least} or more.', range)
      : t('Type a whole number from {least} to {most}.', range),
  );
}

/** An amount as people type it: "$2", "0,50", "1,280.50", "2 USD". */
export function typedDollars(text: string): number {
  const typed = tidy(text).replace(/^(?:us\$|usd|\$) ?| ?(?:usd|\$|dollars?)$/g, '');
  if (/^[1-9]\d{0,2},\d{3}$/.test(typed)) {
    const [large, small] = [typed.replace(',', ''), Number(typed.replace(',', '.'))];
    throw new InputProblem(t('“{typed}” could mean {large} or {small}. Type one of those.', { typed, large, small }));
  }
  const [, whole = '', mark = '', fraction = ''] = /^(.*)([.,])(\d*)$/.exec(typed) ?? [];
  const hasFraction = mark !== '' && !whole.includes(mark) && /\d/.test(typed);
  const dollars = hasFraction ? Number(`${wholeNumber(whole || '0')}.${fraction}`) : wholeNumber(typed);
  if (Number.isFinite(dollars)) return dollars;
  throw new InputProblem(t('Type an amount in US dollars, such as 2 or 0.50.'));
}
