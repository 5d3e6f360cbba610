import { type Control, controlsAmong } from '@/page/controls/items';
import { isReadOnly, isSelect, PLAIN, takesText } from '@/page/controls/roles';
import { scan } from '@/page/controls/scan';
import { quote, tidy } from '@/page/controls/text';
import { isTicked, rawValue, shownValue, someOf } from '@/page/controls/values';
import { drawnText, isShown, lineage, referredTo } from '@/page/drawn';
import { ToolError } from '@/schema/tool-error';
import { announceChange, write } from './fill';
import { moveFocus } from './focus';
import { keyEvent, parseKey } from './key';
import { DIALOG } from './kinds';
import { click } from './mouse';
import { approach } from './pointer';
import { scrollBy, scrolls } from './scroll';
import { settling, until, type Work } from './waiting';

const OPTION = /^(?:option|menuitem|treeitem)/;
const QUIET_MS = 80;
const OPENING_MS = 1200;
const MOST_TURNS = 300;

const fold = (text: string): string => tidy(text).normalize('NFKC').toLowerCase();

/** The options of that very name, or failing that, those that hold it as whole words. */
function matching<Option extends { name: string }>(options: Option[], wanted: string): Option[] {
  const words = (text: string): string =>
    ` ${fold(text)
      .replace(/[^\p{L}\p{N}]+/gu, ' ')
      .trim()} `;
  const tests = [
    (name: string) => name === tidy(wanted),
    (name: string) => fold(name) === fold(wanted),
    (name: string) => words(wanted).trim() !== '' && words(name).includes(words(wanted)),
  ];
  return tests.map((test) => options.filter(({ name }) => test(name))).find((found) => found.length > 0) ?? [];
}

function theOne<Option extends { name: string }>(options: Option[], wanted: string): Option {
  const found = matching(options, wanted);
  const [first] = found;
  if (first && found.every(({ name }) => name === first.name)) return first;
  const names = someOf((first ? found : options).map(({ name }) => name));
  const message = first
    ? `Several options match: ${names}. Give one in full.`
    : `No such option. ${names ? `There are: ${names}.` : 'None appeared.'}`;
  throw new ToolError('no_option', message);
}

export function nativeOptions(select: HTMLSelectElement, wanted: string): HTMLOptionElement[] {
  const options = Array.from(select.options, (option) => ({ option, name: tidy(option.label) }));
  const several = select.multiple && !options.some(({ name }) => fold(name) === fold(wanted));
  return (several ? wanted.split(/[,\n]/).filter(tidy) : [wanted]).map((each) => {
    const byValue = matching(options, each).length === 0 && options.find(({ option }) => option.value === each);
    return (byValue || theOne(options, each)).option;
  });
}

export function setOptions(select: HTMLSelectElement, chosen: HTMLOptionElement[]): void {
  moveFocus(select);
  select.selectedIndex = -1;
  for (const option of chosen) option.selected = true;
  select.dispatchEvent(new Event('input', { bubbles: true, composed: true }));
  announceChange(select);
}

const notKept = (field: Element): ToolError =>
  new ToolError('not_accepted', `The option was used, but the control shows ${quote(shownValue(field))}.`);

export interface Guard {
  /** Each throws if going on would be more than was approved. */
  recheck(): void;
  checkOption(option: Element): void;
  /** The choice has been made, and only reading it back is left. */
  chosen(name: string): void;
}

function* chooseNative(select: HTMLSelectElement, wanted: string, guard: Guard): Work<string> {
  // One list is often filled in answer to another.
  yield* until(() => select.options.length > 1, OPENING_MS);
  const chosen = nativeOptions(select, wanted);
  if (chosen.some((option) => option.matches(':disabled'))) throw new ToolError('disabled', 'That option is disabled.');
  guard.recheck();
  guard.chosen(chosen.map(({ label }) => tidy(label)).join(', '));
  yield* settling(select, () => setOptions(select, chosen), QUIET_MS);
  const held = Array.from(select.selectedOptions, ({ value }) => value);
  if (held.length !== chosen.length || chosen.some(({ value }) => !held.includes(value))) throw notKept(select);
  return `holds ${quote(shownValue(select))}`;
}

const controls = (): Control[] => controlsAmong(scan());

/** Those in the list that the control names as its own, or else those that have appeared since it was used. */
function optionsOf(field: Element, before: Set<Element>): Control[] {
  const lists = [field, ...referredTo(field, 'aria-controls'), ...referredTo(field, 'aria-owns')];
  const all = controls().filter(({ element }) => element !== field);
  const own = all.filter(
    ({ element, role }) => OPTION.test(role) && lineage(element).some((each) => lists.includes(each)),
  );
  if (own.length > 0) return own;
  const appeared = all.filter(({ element }) => !before.has(element));
  const declared = appeared.filter(({ role }) => OPTION.test(role));
  return declared.length > 0
    ? declared
    : appeared.filter(({ role, name }) => name && [PLAIN, 'link', 'button'].includes(role));
}

function showsChoice(field: Element, { element, name }: Control, was: string): boolean {
  if (element.isConnected && isTicked(element)) return true;
  if (isShown(element))
    return element.matches(
      takesText(field) ? '[aria-multiselectable=true] [aria-selected=true]' : '[aria-selected=true]',
    );
  const held = fold(rawValue(field));
  const isNews = takesText(field) || held !== fold(was);
  if (held) return held === fold(name) || (isNews && (held.includes(fold(name)) || fold(name).includes(held)));
  // Some draw the choice beside an empty input.
  return lineage(field)
    .slice(1, 4)
    .some((box) => fold(drawnText(box)).includes(fold(name)));
}

/** A long list may draw only the options in view. Leaves the one wanted drawn, and gives all that were seen. */
function* leafThrough(drawn: () => Control[], wanted: string): Work<Control[]> {
  const seen = new Map(drawn().map((option) => [option.name, option]));
  const isThere = (): boolean => drawn().some(({ name }) => fold(name) === fold(wanted));
  const [first] = drawn();
  const pane = first && lineage(first.element).find((each) => !each.matches('html, body') && scrolls(each));
  if (!pane || isThere()) return drawn();
  for (let top = -pane.scrollTop, turns = 0; turns < MOST_TURNS && !isThere(); turns++) {
    const from = pane.scrollTop;
    yield* settling(pane, () => scrollBy(pane, { top }), QUIET_MS / 2, QUIET_MS);
    for (const option of drawn()) seen.set(option.name, option);
    if (turns > 0 && pane.scrollTop === from) break;
    const last = drawn().at(-1)?.element.getBoundingClientRect().top ?? 0;
    top = Math.max(last - pane.getBoundingClientRect().top, pane.clientHeight / 2);
  }
  return [...seen.values()];
}

/** A list of several choices stays open until a click elsewhere, and many save only then. A dialog must not be left. */
function clickBeside(field: Element): void {
  const path = lineage(field);
  const element = path.find((each, depth) => each.matches('form, body') || path[depth + 1]?.matches(DIALOG));
  const { left, top } = field.getBoundingClientRect();
  if (element && element !== field) click({ element, clientX: left - 1, clientY: top - 1 });
  moveFocus(undefined);
}

function* chooseCustom(field: Element, wanted: string, guard: Guard): Work<string> {
  const before = new Set(controls().map(({ element }) => element));
  const offered = (): boolean => matching(optionsOf(field, before), wanted).length > 0;
  if (!offered()) {
    if (takesText(field) && !isReadOnly(field)) yield* write(field, wanted, guard.recheck);
    if (!offered() && !field.matches('[role=listbox], [aria-expanded=true]')) {
      const spot = yield* approach(field);
      guard.recheck();
      yield* settling(field, () => click(spot), QUIET_MS);
    }
    if (!(yield* until(offered, OPENING_MS)) && optionsOf(field, before).length === 0) {
      keyEvent(field, 'keydown', parseKey('ArrowDown'));
      yield* until(offered, OPENING_MS);
    }
  }
  const drawn = (): Control[] => optionsOf(field, before);
  const { name } = theOne(yield* leafThrough(drawn, wanted), wanted);
  yield* leafThrough(drawn, name);
  const option = theOne(drawn(), name);
  function* closing(outcome: string): Work<string> {
    const isOpen = (): boolean => !before.has(option.element) && isShown(option.element);
    if (isOpen()) yield* settling(field, () => clickBeside(field), QUIET_MS);
    return isOpen() ? `${outcome}; its list is still open, and may save only when closed` : outcome;
  }
  // A second click would take it off again.
  if (isTicked(option.element) && drawn().some(({ element }) => !isTicked(element)))
    return yield* closing(`${quote(name)} was checked already`);
  const spot = yield* approach(option.element);
  guard.checkOption(option.element);
  if (theOne(drawn(), name).element !== option.element)
    throw new ToolError('stale_ref', 'The options changed before one was chosen. Try again.');
  guard.chosen(option.name);
  const was = rawValue(field);
  yield* settling(field, () => click(spot), QUIET_MS);
  if (!(yield* until(() => showsChoice(field, option, was), OPENING_MS))) {
    // A menu of commands closes, and has no value to show.
    const holdsValue = rawValue(field) || takesText(field) || field.matches('[role=combobox], [role=listbox]');
    if (holdsValue || isShown(option.element)) throw notKept(field);
    return `used ${quote(name)}`;
  }
  if (isShown(option.element) && isTicked(option.element)) return yield* closing(`${quote(name)} is checked`);
  return `holds ${quote(rawValue(field) ? shownValue(field) : option.name)}`;
}

export const choose = (field: Element, wanted: string, guard: Guard): Work<string> =>
  isSelect(field) ? chooseNative(field, wanted, guard) : chooseCustom(field, wanted, guard);
