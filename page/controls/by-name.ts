// Finds what a name means: a control that is called so, or else text that reads so. Part of a name is never enough.
import { fold } from '@/lib/fold';
import { clip, wordsIn } from '@/lib/text';
import { childrenOf, closest, drawnText, isShown, lineage, parentOf } from '@/page/drawn';
import { type Control, controlsAmong } from './items';
import { ownName, rowOf } from './names';
import type { Refs } from './refs';
import { declaredRole, isDisabled, isField, PLAIN, takesText } from './roles';
import { quote, tidy } from './text';

const MOST_CANDIDATES = 12;
const LONGEST_PLACE = 80;
const MODAL = ':modal, [aria-modal=true]';

/** Whether a control suits what is to be done with it. It settles only between things of one name. */
export type Suits = (element: Element) => boolean;

/** A label may end in a colon or a star, and be drawn in capitals. */
const loose = (text: string): string => fold(tidy(text)).replace(/^[\s*]+|[\s:：*…]+$/g, '') || tidy(text);

/** A name may come as a listing writes it: `button "Save"`. */
export function parseName(written: string): { role?: string; name: string } {
  const [, role, quoted] = /^([a-z]+) ("(?:[^"\\\p{Cc}]|\\["\\])*")$/u.exec(written.trim()) ?? [];
  return quoted ? { role, name: JSON.parse(quoted) } : { name: written };
}

/** The innermost elements whose whole text is the one wanted. */
function textsReading(wanted: string): Element[] {
  const bare = (text: string | null): string => loose(text ?? '').replaceAll(' ', '');
  const whole = bare(wanted);
  const found = new Set<Element>();
  function climb(element: Element | undefined): void {
    const text = element && bare(element.textContent);
    if (element && text === whole) found.add(element);
    else if (element && text && whole.startsWith(text)) climb(parentOf(element));
  }
  function visit(element: Element): void {
    for (const child of element.matches('script, style, select') || takesText(element) ? [] : childrenOf(element)) {
      if (child.nodeType === Node.ELEMENT_NODE) visit(child as Element);
      else if (child.nodeType === Node.TEXT_NODE && whole.startsWith(bare(child.nodeValue) || '\0')) climb(element);
    }
  }
  if (whole && document.body) visit(document.body);
  return [...found].filter(isShown);
}

/** Text in a control stands for the control, which is what must be judged. */
function ownersOf(texts: Element[], controls: Control[]): Element[] {
  const listed = new Set(controls.map(({ element }) => element));
  const ownerOf = (text: Element): Element =>
    lineage(text).find((each) => listed.has(each)) ?? closest<HTMLLabelElement>(text, 'label')?.control ?? text;
  return [...new Set(texts.map(ownerOf))];
}

/** Links to one address are one thing, and so are a control and its only part. */
function distinct(elements: Element[]): Element[] {
  const addressOf = (element: Element): unknown =>
    element.matches('a[href]:not([href^="#"], [href=""], [href^="javascript:" i])')
      ? (element as HTMLAnchorElement).href
      : element;
  const outer = new Set(elements.flatMap((element) => lineage(element).slice(1)));
  const groups = Map.groupBy(
    elements.filter((element) => !outer.has(element)),
    addressOf,
  );
  return [...groups.values()].flatMap((group) => group.slice(0, 1));
}

export function thingsCalled(written: string, controls: Control[], suits: Suits): Element[] {
  const { role, name } = parseName(written);
  const ofRole = controls.filter((control) => !role || (control.picture ?? control.role) === role);
  const called = (test: (control: Control) => boolean): Element[] => ofRole.filter(test).map(({ element }) => element);
  const wanted = loose(name);
  const ways = [
    () => called((control) => !control.picture && loose(control.name) === wanted),
    () => called(({ element }) => isField(element) && loose(element.getAttribute('placeholder') ?? '\0') === wanted),
    () => called(({ element, role }) => wanted === '' && isField(element) && ownName(element, role) === ''),
    () => ownersOf(textsReading(name), controls).filter((each) => !role || (declaredRole(each) ?? PLAIN) === role),
    // Last, since a picture often has the name of the link beside it.
    () => called((control) => loose(control.name) === wanted),
  ];
  // Behind an open dialog nothing can be used.
  const dialogs = Array.from(document.querySelectorAll(MODAL)).filter(isShown);
  const isInFront: Suits = (element) => dialogs.length === 0 || lineage(element).some((each) => dialogs.includes(each));
  let fallback: Element[] = [];
  for (const way of ways) {
    const found = distinct(way());
    const usable = found.filter((element) => suits(element) && isInFront(element));
    const enabled = usable.filter((element) => !isDisabled(element));
    if (usable.length > 0) return enabled.length > 0 ? enabled : usable;
    if (fallback.length === 0) fallback = found;
  }
  return fallback;
}

/** So that they get refs with the next listing. */
export function adopt(refs: Refs, things: Element[]): void {
  for (const element of things.slice(0, MOST_CANDIDATES)) refs.adopted.add(element);
}

function alike(name: string, controls: Control[], suits: Suits): Element[] {
  const words = wordsIn(fold(name));
  const likeness = ({ element, name: other }: Control): number =>
    words.filter((word) => fold(other).includes(word)).length +
    Number(other.length > 2 && fold(name).includes(fold(other))) +
    // Any field may be the one that was meant, where few things can be typed into.
    Number(suits(element) && !suits(document.body)) / 2;
  const ranked = controls.map((control) => ({ ...control, score: likeness(control) }));
  return ranked
    .filter(({ score }) => score > 0)
    .sort((a, b) => b.score - a.score)
    .map(({ element }) => element);
}

/** The lines of the things that are called so, each with its place, or else of those with a like name. */
export function candidatesFor(written: string, { lines = [] }: Refs, suits: Suits): string[] {
  const controls = controlsAmong(lines.map(({ item }) => item));
  const called = thingsCalled(written, controls, suits);
  const all = called.length > 0 ? called : alike(parseName(written).name, controls, suits);
  const shown = all.slice(0, MOST_CANDIDATES).flatMap((element) => {
    const line = lines.find(({ item, ref }) => ref !== undefined && item.element === element)?.text;
    const place = called.length > 1 && (rowOf(element) || tidy(drawnText(parentOf(element))));
    return line ? [place ? `${line} in ${quote(clip(place, LONGEST_PLACE))}` : line] : [];
  });
  return called.length > shown.length ? [...shown, `and ${called.length - shown.length} more`] : shown;
}
