// What one listing has that the one before it lacked, and the other way round.
import { clip } from '@/lib/text';
import type { Line } from './refs';
import { quote } from './text';

const MOST_TEXTS_GONE = 3;
const LONGEST_GONE = 70;
const LARGEST_GROUP = 30;
const WIDEST_GAP = 4;

/** Those of `lines` that `others` lacks, counting repeats. */
function without(lines: Line[], others: Line[]): Line[] {
  const left = new Map<string, number>();
  for (const { text } of others) left.set(text, (left.get(text) ?? 0) + 1);
  return lines.filter(({ text }) => {
    const count = left.get(text) ?? 0;
    left.set(text, count - 1);
    return count <= 0;
  });
}

/** Where nothing came or went, the stretch whose order has changed. */
function reordered(before: Line[], now: Line[]): Line[] {
  const hasMoved = ({ text }: Line, place: number): boolean => before[place]?.text !== text;
  return before.length === now.length
    ? now.slice(Math.max(now.findIndex(hasMoved), 0), now.findLastIndex(hasMoved) + 1)
    : [];
}

/** A value that an earlier row had too is no news by itself, but without it its row would read wrong. */
export function whatCame(before: Line[], now: Line[]): Line[] {
  const fresh = new Set(without(now, before));
  if (fresh.size === 0) return reordered(before, now);
  const groups = Map.groupBy(now, ({ item }) => item.group);
  const touched = new Set([...fresh].map(({ item }) => item.group));
  const isShown = (line: Line): boolean => {
    const { group, kind } = line.item;
    const isPart = group && touched.has(group) && (groups.get(group)?.length ?? 0) <= LARGEST_GROUP;
    return fresh.has(line) || (kind !== 'control' && Boolean(isPart));
  };
  const shown = now.map(isShown);
  return now.filter(({ item }, index) => {
    const isNear = (from: number, to: number): boolean => shown.slice(Math.max(from, 0), to).includes(true);
    const isBetween = isNear(index - WIDEST_GAP, index) && isNear(index + 1, index + 1 + WIDEST_GAP);
    return shown[index] || (item.kind === 'text' && isBetween);
  });
}

/** "4-9, 12" */
export function ranges(numbers: number[]): string {
  const all = new Set(numbers);
  const starts = numbers.filter((number) => !all.has(number - 1)).sort((a, b) => a - b);
  const written = starts.map((start) => {
    let end = start;
    while (all.has(end + 1)) end++;
    return end > start ? `${start}-${end}` : start;
  });
  return written.join(', ');
}

export function whatWent(before: Line[], now: Line[]): string[] {
  const present = new Set(now.map(({ ref }) => ref));
  const missing = without(before, now);
  const refs = missing.flatMap(({ ref }) => ref ?? []).filter((ref) => !present.has(ref));
  const texts = missing.flatMap(({ ref, text }) => (ref === undefined ? text : []));
  const gone = [
    ...(refs.length > 0 ? [`refs ${ranges(refs)}`] : []),
    ...(texts.length > MOST_TEXTS_GONE
      ? [`${texts.length} lines of text`]
      : texts.map((text) => quote(clip(text, LONGEST_GONE)))),
  ];
  return gone.length > 0 ? [`Gone: ${gone.join('; ')}`] : [];
}
