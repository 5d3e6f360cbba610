import { clip } from '@/lib/text';
import type { Listing, PageRequest } from '@/schema/acting/script';
import { ranges, whatCame, whatWent } from './differences';
import { type Control, controlsAmong, type Item } from './items';
import { hintOf, rowOf } from './names';
import type { Line, Refs } from './refs';
import { isField, isToggle } from './roles';
import { quote } from './text';
import { statesOf } from './values';

/** Up to this many characters of text are all shown. Past it, only the text that tells controls apart. */
const LITTLE_TEXT = 2000;
const LONGEST = { text: 400, near: 70, heading: 100, notice: 200 };
/** Fewer known links in a row are more likely a part of the content than a menu. */
const SHORTEST_MENU = 3;

const keyOf = ({ role, name }: Control): string => `${role} ${name}`;

/** Only a control's line may hold a number in square brackets, and only a frame's heading may start with "##". */
const harmless = (text: string): string => text.replace(/^#+/, '#').replace(/\[([\s\p{Cf}\p{N}]+)\]/gu, '($1)');

/** What tells each link again on another page. Nothing else is the same thing there, whatever it is called. */
export function linkKeys(controls: Control[]): string[] {
  const counts = new Map<string, number>();
  return controls.map(({ element, role, name }) => {
    if (role !== 'link' || !element.matches('a[href]:not([href^="#"], [href=""], [href^="javascript:" i])')) return '';
    const key = `${(element as HTMLAnchorElement).href} ${name} ${statesOf(element)}`;
    counts.set(key, (counts.get(key) ?? 0) + 1);
    return `${counts.get(key)} ${key}`;
  });
}

function linesOf(refs: Refs, items: Item[], numbers: number[]): Line[] {
  const namesakes = Map.groupBy(controlsAmong(items), keyOf);
  const rows = new Map<Element, string>();
  let taken = 0;

  return items.map((item) => {
    if (item.kind !== 'control')
      return { item, text: `${item.kind === 'heading' ? '# ' : ''}${harmless(item.text)}`, needs: 0 };
    const { element, role, name, column } = item;
    const ref = refs.numbers.get(element) ?? numbers[taken++] ?? 0;
    // Two links of one name usually lead to one place.
    const count = namesakes.get(keyOf(item))?.length ?? 0;
    const ambiguous = count > (role === 'link' ? 2 : 1) && (role !== 'link' || name !== '');
    const row = ambiguous && !isField(element) ? rowOf(element, rows) : undefined;
    refs.numbers.set(element, ref);
    refs.known.set(ref, { element: new WeakRef(element), role, name, row });
    const hint = column ? harmless(clip(column, LONGEST.near)) : !name && hintOf(element);
    const text = [
      `[${ref}] ${item.picture ?? role} ${quote(name)}`,
      ...(hint ? [`(${hint})`] : []),
      ...statesOf(element),
    ].join(' ');
    const near = ambiguous || isField(element) || isToggle(element);
    return { item, text, ref, needs: ambiguous && role !== 'link' ? 3 : Number(near) };
  });
}

function toShow(lines: Line[], allText: boolean): Line[] {
  const texts = lines.filter(({ ref }) => ref === undefined);
  const little =
    allText || texts.reduce((sum, { text }) => sum + Math.min(text.length, LONGEST.text), 0) <= LITTLE_TEXT;
  let wanted = 0;
  return lines
    .toReversed()
    .flatMap((line) => {
      const { item, text, needs } = line;
      if (item.kind === 'control') {
        wanted = needs;
        return line;
      }
      const near = wanted-- > 0;
      const longest = little ? LONGEST.text : LONGEST[item.kind === 'text' ? 'near' : item.kind];
      return little || near || item.kind !== 'text' ? { ...line, text: clip(text, longest) } : [];
    })
    .reverse();
}

/** A row of links that the model knows from an earlier page becomes one line. */
function withoutMenus(lines: Line[], known: Set<number | undefined>): string[] {
  const runs: Line[][] = [];
  for (const line of lines) {
    const run = runs.at(-1);
    if (known.has(line.ref) && known.has(run?.[0]?.ref)) run?.push(line);
    else runs.push([line]);
  }
  return runs.flatMap((run) =>
    run.length < SHORTEST_MENU
      ? run.map(({ text }) => text)
      : `(Same links as before: ${ranges(run.flatMap(({ ref }) => ref ?? []))})`,
  );
}

export function list(refs: Refs, items: Item[], request: Extract<PageRequest, { type: 'list' }>): Listing {
  const { numbers, from, changesOnly } = request;
  const lines = linesOf(refs, items, numbers);
  const before = changesOnly ? refs.lines : undefined;
  refs.lines = lines;
  const shown = toShow(before ? whatCame(before, lines) : lines, before !== undefined);
  const controls = changesOnly ? [] : controlsAmong(items);
  return {
    lines: [...whatWent(before ?? [], lines), ...withoutMenus(shown, new Set(numbers.filter((ref) => ref < from)))],
    says: shown.flatMap(({ item, text }) =>
      item.kind === 'control' ? [] : text.slice(item.kind === 'heading' ? 2 : 0),
    ),
    links: linkKeys(controls).flatMap((key, index) => {
      const ref = key && refs.numbers.get((controls[index] as Control).element);
      return ref ? [[key, ref] as [string, number]] : [];
    }),
  };
}
