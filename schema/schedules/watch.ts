// Compares a page with what a watch waits for. No model is asked.
import { fold } from '@/lib/fold';
import { readNumber, valueUnder } from '@/lib/numbers';
import { clip } from '@/lib/text';
import { t } from '@/lib/words';
import type { Finding, Watch } from './schedule';

const LONGEST_GAP = 40;
const LONGEST_VALUE = 200;
/** Not the digits in a code such as L-102. */
const NUMBER = /(?:(?<![\p{L}\d])[-−])?(?<!\d|[A-Za-z]-)\d(?:[\d.,'’]*\d)?(?: \d{3}(?!\d)(?:[.,]\d+)?)*/u;

/** The text view without its marks, and without what is struck out, such as an old price. */
const plain = (text: string): string =>
  text
    .normalize('NFKC')
    .replace(/~~.*?~~/g, '')
    .replace(/\]\([^)\s]*\)|\\(?=\W)|[*_`#[\]]/g, '')
    .replace(/[^\S\n]+|\|/g, ' ')
    .replace(/ ?\n\s*/g, '\n')
    .replace(/ +/g, ' ')
    .trim();

function followersOf(words: string, text: string): string[] {
  const pattern = plain(words)
    .replace(/[\\^$.*+?()[\]{}|/]/g, '\\$&')
    .replace(/\s+/g, '\\s+');
  const found = text.matchAll(new RegExp(pattern, 'giu'));
  return Array.from(found, ({ 0: match, index }) =>
    text.slice(index + match.length, index + match.length + LONGEST_VALUE),
  );
}

const trouble = (text: string): Finding => ({ kind: 'trouble', text });

/** The first line, or the first number, that follows the words wherever they stand. */
function valueAfter({ after, when }: Watch, text: string): string | Finding {
  function valueIn(rest: string): string | undefined {
    if (when === 'changes') return /[^\s:：][^\n]*/.exec(rest)?.[0];
    const number = NUMBER.exec(rest);
    return number && number.index <= LONGEST_GAP ? number[0] : undefined;
  }
  const [value, other] = new Set(followersOf(after, text).flatMap((rest) => valueIn(rest) ?? []));
  if (value === undefined) return trouble(t('The page shows no value after “{after}”.', { after }));
  if (other === undefined) return value;
  return trouble(t('“{after}” stands before several values, such as {value} and {other}.', { after, value, other }));
}

function compared({ when, value, after }: Watch, shown: string): Finding {
  const [reading, given] = [readNumber(shown), readNumber(value.trim())];
  if (!reading || !given) return trouble(t('The page shows no value after “{after}”.', { after }));
  const limit = valueUnder(given, 'point');
  // "1,299" is near one or over a thousand, by country. The limit says which size is meant.
  const distance = (number: number): number => Math.abs(Math.log(Math.abs(number / limit)));
  const [point, comma] = [valueUnder(reading, 'point'), valueUnder(reading, 'comma')];
  const number = distance(comma) < distance(point) ? comma : point;
  const values = { after, value: shown, limit: value };
  if (when === 'below' ? number >= limit : number <= limit)
    return { kind: 'quiet', value: shown, text: t('{after} {value}', values) };
  const text =
    when === 'below'
      ? t('{after} {value}, which is below {limit}', values)
      : t('{after} {value}, which is above {limit}', values);
  return { kind: 'news', value: shown, text };
}

/** `before` is the value of the last finding that had one. */
export function findingOf(watch: Watch, page: { text: string; rest?: string }, before: string | undefined): Finding {
  const all = plain(`${page.text}\n${page.rest ?? ''}`);
  const { when, value: words, after } = watch;
  if (!all) return trouble(t('The page shows no text.'));
  if (when === 'has' || when === 'lacks') {
    // Words are missing from a sign-in page too, so `after` may name some that the right page always has.
    if (after && followersOf(after, all).length === 0)
      return trouble(t('The page shows no value after “{after}”.', { after }));
    const has = followersOf(fold(words), fold(all)).length > 0;
    const text = has ? t('The page says “{words}”.', { words }) : t('The page does not say “{words}”.', { words });
    return { kind: has === (when === 'has') ? 'news' : 'quiet', value: String(has), text };
  }
  const value = after ? valueAfter(watch, all) : plain(page.text);
  if (typeof value !== 'string') return value;
  if (when !== 'changes') return compared(watch, value);
  if (before === undefined || before === value)
    return {
      kind: 'quiet',
      value,
      text: after ? t('{after} {value}', { after, value }) : t('The page has not changed.'),
    };
  const text = after
    ? t('{after} {value}, and was {before}', { after, value, before: clip(before, LONGEST_VALUE) })
    : t('The page has changed.');
  return { kind: 'news', value, text };
}
