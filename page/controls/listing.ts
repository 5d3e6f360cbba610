import { clip } from '@/lib/text';
import type { Listing } from '@/schema/acting/script';
import { hintOf, rowOf } from './names';
import type { Line, Refs } from './refs';
import { isField, isToggle } from './roles';
import type { Control, Item } from './scan';
import { quote } from './text';
import { statesOf } from './values';

/** Up to this many characters of text are all shown. Past it, only the text that tells controls apart. */
const LITTLE_TEXT = 2000;
const LONGEST = { text: 400, near: 70, heading: 100, notice: 200 };
const MOST_TEXTS_GONE = 3;

const keyOf = ({ role, name }: Control): string => `${role} ${name}`;

/** Only a control's line may hold a number in square brackets, and only a frame's heading may start with "##". */
const harmless = (text: string): string => text.replace(/^#+/, '#').replace(/\[([\s\p{Cf}\p{N}]+)\]/gu, '($1)');

function linesOf(refs: Refs, items: Item[], from: number): Line[] {
  const counts = new Map<string, number>();
  for (const item of items) if (item.kind === 'control') counts.set(keyOf(item), (counts.get(keyOf(item)) ?? 0) + 1);
  const rows = new Map<Element, string>();
  let next = from;

  return items.map((item) => {
    if (item.kind !== 'control')
      return { kind: item.kind, text: `${item.kind === 'heading' ? '# ' : ''}${harmless(item.text)}`, needs: 0 };
    const { element, role, name } = item;
    const ref = refs.numbers.get(element) ?? next++;
    // Two links of one name usually lead to one place.
    const ambiguous = (counts.get(keyOf(item)) ?? 0) > (role === 'link' ? 2 : 1) && (role !== 'link' || name !== '');
    const row = ambiguous && !isField(element) ? rowOf(element, rows) : undefined;
    refs.numbers.set(element, ref);
    refs.known.set(ref, { element: new WeakRef(element), role, name, row });
    const hint = name ? '' : hintOf(element);
    const control = { ref, role, name, states: statesOf(element) };
    const text = [`[${ref}] ${role} ${quote(name)}`, ...(hint ? [`(${hint})`] : []), ...control.states].join(' ');
    const near = ambiguous || isField(element) || isToggle(element);
    return { kind: 'control', text, control, needs: ambiguous && role !== 'link' ? 3 : Number(near) };
  });
}

function toShow(lines: Line[]): Line[] {
  const texts = lines.filter(({ kind }) => kind !== 'control');
  const little = texts.reduce((sum, { text }) => sum + Math.min(text.length, LONGEST.text), 0) <= LITTLE_TEXT;
  let wanted = 0;
  return lines
    .toReversed()
    .flatMap((line) => {
      const { kind, text, needs } = line;
      if (kind === 'control') {
        wanted = needs;
        return line;
      }
      const near = wanted-- > 0;
      const longest = little ? LONGEST.text : LONGEST[kind === 'text' ? 'near' : kind];
      return little || near || kind !== 'text' ? { ...line, text: clip(text, longest) } : [];
    })
    .reverse();
}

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

/** "4-9, 12" */
function ranges(numbers: number[]): string {
  const all = new Set(numbers);
  const starts = numbers.filter((number) => !all.has(number - 1)).sort((a, b) => a - b);
  const written = starts.map((start) => {
    let end = start;
    while (all.has(end + 1)) end++;
    return end > start ? `${start}-${end}` : start;
  });
  return written.join(', ');
}

function whatWent(before: Line[], now: Line[]): string[] {
  const present = new Set(now.map(({ control }) => control?.ref));
  const missing = without(before, now);
  const refs = missing.flatMap(({ control }) => control?.ref ?? []).filter((ref) => !present.has(ref));
  const texts = missing.flatMap(({ control, text }) => (control ? [] : text));
  const gone = [
    ...(refs.length > 0 ? [`refs ${ranges(refs)}`] : []),
    ...(texts.length > MOST_TEXTS_GONE
      ? [`${texts.length} lines of text`]
      : texts.map((text) => quote(clip(text, LONGEST.near)))),
  ];
  return gone.length > 0 ? [`Gone: ${gone.join('; ')}`] : [];
}

export function list(refs: Refs, items: Item[], from: number, changesOnly: boolean): Listing {
  const lines = linesOf(refs, items, from);
  const before = (changesOnly && refs.lines) || [];
  refs.lines = lines;
  const shown = toShow(without(lines, before));
  return {
    lines: [...whatWent(before, lines), ...shown.map(({ text }) => text)],
    says: shown.flatMap(({ kind, text }) => (kind === 'control' ? [] : text.slice(kind === 'heading' ? 2 : 0))),
  };
}
