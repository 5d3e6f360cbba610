// Finds the passage that a model quotes, and the least that must change in it.
import { diffArrays } from 'diff';
import { clip } from '@/lib/text';
import { t } from '@/lib/words';
import { quote } from '@/page/controls/text';
import { ToolError } from '@/schema/tool-error';

export interface Span {
  from: number;
  to: number;
}

export interface Change extends Span {
  text: string;
}

const AROUND = 40;
const MOST_SHOWN = 4;
const SHORTEST_LEAD = 8;
const MOST_DIFFERENCES = 500;
const INVISIBLE = /[\u200b\u2060\ufeff\u00ad]/;

const plainly = (text: string): string =>
  text
    .replace(/[‘’‚‛]/g, "'")
    .replace(/[“”„‟]/g, '"')
    .replace(/[\u2010-\u2015]/g, '-')
    .replace(/\s/g, ' ');

const unescaped = (text: string): string => text.replace(/\\([^\w\s])/g, '$1');

/** As the text view writes formatting. */
export const withoutMarkdown = (text: string): string =>
  unescaped(
    text
      .replace(/^[ \t]*(?:#{1,6}|[-*+>]|\d+\.) +/gm, '')
      .replace(/\[([^\]\n]*)\]\([^)\n]*\)/g, '$1')
      .replace(/(?<![\\\w])(\*{1,3}|_{1,3}|~~|`)(?=\S)(.+?)(?<=[^\s\\])\1(?!\w)/g, '$2'),
  );

/** Without what a model cannot see or tell apart, and where each character that is left stood. */
function folded(text: string): { text: string; places: number[] } {
  const plain = plainly(text);
  const places: number[] = [];
  for (let at = 0; at < text.length; at++)
    if (!INVISIBLE.test(text.charAt(at)) && !(plain[at] === ' ' && plain[places.at(-1) ?? -1] === ' ')) places.push(at);
  return { text: places.map((at) => plain[at]).join(''), places };
}

function exactly(text: string, find: string): Span[] {
  const spans: Span[] = [];
  for (let from = find ? text.indexOf(find) : -1; from >= 0; from = text.indexOf(find, from + 1))
    spans.push({ from, to: from + find.length });
  return spans;
}

function loosely(text: string, find: string): Span[] {
  const { text: plain, places } = folded(text);
  return exactly(plain, folded(find.trim()).text).map(({ from, to }) => ({
    from: places[from] ?? 0,
    to: (places[to - 1] ?? 0) + 1,
  }));
}

export const around = (text: string, { from, to }: Span): string =>
  quote(
    `${from > AROUND ? '…' : ''}${text.slice(Math.max(from - AROUND, 0), from)}${clip(text.slice(from, to), AROUND * 8)}${clip(text.slice(to), AROUND)}`.toWellFormed(),
  );

function missing(text: string, find: string): ToolError {
  let hint = `It holds ${quote(clip(text, AROUND * 5))}`;
  // Where its start or its end stands is most likely where it was meant.
  for (let length = Math.min(find.length, AROUND * 2); length >= SHORTEST_LEAD; length = Math.floor(length * 0.7)) {
    const [near] = [find.slice(0, length), find.slice(-length)].flatMap((part) =>
      loosely(text.toLowerCase(), part.toLowerCase()),
    );
    if (!near) continue;
    hint = `The nearest is ${around(text, near)}`;
    break;
  }
  return new ToolError(
    'no_passage',
    `Nothing was changed: find is not in it. ${hint}. Press Ctrl+A in it to read all its text.`,
  );
}

const tokensOf = (text: string): string[] => text.match(/[\p{L}\p{M}\p{N}]+|\n+|[^\S\n]+|./gsu) ?? [];

function differences(old: string, value: string, start: number, isLoose: boolean): Change[] {
  const tokens = tokensOf(old);
  const same = (text: string): string => (isLoose ? folded(text).text : text);
  const wanted = tokensOf(value);
  const parts = diffArrays(tokens.map(same), wanted.map(same), { maxEditLength: MOST_DIFFERENCES });
  if (!parts) return [{ from: start, to: start + old.length, text: value }];
  const changes: Change[] = [];
  let at = start;
  for (const { added, removed, count } of parts) {
    const gone = added ? '' : tokens.splice(0, count).join('');
    const come = removed ? '' : wanted.splice(0, count).join('');
    const last = changes.at(-1);
    // A space that two rewritten words happen to share is no reason to make two changes.
    const gap = last && old.slice(last.to - start, at - start);
    if (added || removed) {
      if (last && /^ *$/.test(gap ?? '')) Object.assign(last, { to: at + gone.length, text: last.text + gap + come });
      else changes.push({ from: at, to: at + gone.length, text: come });
    }
    at += gone.length;
  }
  return changes;
}

/** Words that stay are not touched, and so keep their formatting. Lines that correspond keep theirs. */
export function changesIn(text: string, { from, to }: Span, value: string, isLoose = false): Change[] {
  const old = text.slice(from, to);
  const [before, after] = [old, value].map((each) => each.split(/(\n+)/)) as [string[], string[]];
  if (before.length !== after.length) return differences(old, value, from, isLoose);
  let at = from;
  return before.flatMap((line, index) => {
    at += line.length;
    return differences(line, after[index] ?? '', at - line.length, isLoose);
  });
}

export const changed = (text: string, changes: Change[]): string =>
  changes.reduceRight((rest, { from, to, text }) => rest.slice(0, from) + text + rest.slice(to), text);

/** The one passage that `find` means, and what makes `value` of it. In plain text, marks are a part of the text. */
export function passageIn(text: string, find: string, value: string, isPlain: boolean): Span & { changes: Change[] } {
  const spaced = (each: string): string => each.replaceAll('\u00a0', ' ');
  const bare = isPlain ? unescaped : withoutMarkdown;
  const tries: [() => Span[], string][] = [
    [() => exactly(spaced(text), spaced(find)), value],
    [() => loosely(text, find), value.trim()],
    [() => loosely(text, bare(find)), bare(value).trim()],
  ];
  for (const [index, [search, wanted]] of tries.entries()) {
    const [span, ...others] = search();
    if (!span) continue;
    if (others.length === 0) return { ...span, changes: changesIn(text, span, wanted, index > 0) };
    const places = [span, ...others].slice(0, MOST_SHOWN).map((each) => around(text, each));
    throw new ToolError(
      'no_passage',
      `Nothing was changed: find occurs ${others.length + 1} times. Add words around it, in value too: ${places.join(', ')}`,
      { forUser: t('That passage occurs more than once in the field, so nothing was changed.') },
    );
  }
  throw missing(text, find);
}
