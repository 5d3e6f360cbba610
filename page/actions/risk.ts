import { movesCaret, selectsAll } from '@/page/editing/caret';
// Whether a click or a key is harmless, cannot be taken back, or cannot be told; and where it leads.

import { withoutFragment } from '@/lib/fragment';
import { nameOf } from '@/page/controls/names';
import { faceOf } from '@/page/controls/plain';
import {
  isCell,
  isField,
  isInput,
  isSelect,
  isTextField,
  isToggle,
  PLAIN,
  roleOf,
  takesText,
} from '@/page/controls/roles';
import { tidy } from '@/page/controls/text';
import { closest, drawnText } from '@/page/drawn';
import type { Target } from '@/schema/acting/acting';
import { highest } from '@/schema/levels';
import { isForMoving, type Key } from './key';
import { DIALOG, isButtonLink, isHarmlessKind } from './kinds';
import {
  dismisses,
  isNameless,
  movesOn,
  ordersDestruction,
  readsAsOrder,
  saysIrreversible,
  saysSearch,
  saysYes,
  warnsOfIrreversible,
} from './words';

export type Risk = Pick<Target, 'level' | 'leadsTo'>;
type Level = Risk['level'];
type Button = HTMLButtonElement | HTMLInputElement;

export const ACTIVATABLE = 'a[href], area[href], button, input, select, textarea, label, summary';
const SEARCH_PARAMETER = /^(?:q|s|k|kw|wd|query|search\w*|keywords?)$/i;
const NOT_IN_A_SEARCH = '[type=password], [type=email], [type=tel], textarea:not([role=combobox], [role=searchbox])';
const LONGEST_ORDER = 40;
/** Only an address that changes something needs to be guarded against forgery. */
const FORGERY_GUARD = /csrf|xsrf|nonce|sesskey|token/i;

const named = (element: Element): string => nameOf(element, roleOf(element));
// A field called "action" or "elements" hides the form's own property of that name.
const formOwn = <Name extends 'action' | 'method' | 'elements'>(
  form: HTMLFormElement,
  name: Name,
): HTMLFormElement[Name] => Reflect.get(HTMLFormElement.prototype, name, form);
export const partsOf = (form: HTMLFormElement): Element[] => Array.from(formOwn(form, 'elements'));

const isSubmit = (element: Element): element is Button =>
  element.matches('button, input') && /^(?:submit|image)$/.test((element as Button).type) && !!(element as Button).form;

/** The button that Enter in one of the form's fields presses. */
export const defaultButton = (form: HTMLFormElement): Button | undefined =>
  [...partsOf(form), ...form.querySelectorAll('input[type=image]')].find(isSubmit);

/** The element whose built-in behaviour a click on this one sets off. */
export function activatedBy(element: Element): Element {
  const nearest = closest(faceOf(element) ?? element, ACTIVATABLE) ?? element;
  return (nearest as HTMLLabelElement).control ?? nearest;
}

export function isSearchField(field: Element): boolean {
  if (roleOf(field) === 'searchbox' || field.matches('[type=search], [enterkeyhint=search]')) return true;
  // A box of several lines that asks for "your query" takes a message.
  if (!isInput(field) && roleOf(field) !== 'combobox') return false;
  const words = `${named(field)} ${field.getAttribute('placeholder') ?? ''}`;
  if (saysIrreversible(words) && !saysSearch(words)) return false;
  const isLine = isInput(field) && field.type === 'text';
  const inSearch = closest(field, 'search, [role=search]') !== undefined;
  return inSearch || saysSearch(words) || (isLine && SEARCH_PARAMETER.test(field.name) && !isPosted(field.form));
}

const isPosted = (form: HTMLFormElement | null): boolean => form !== null && formOwn(form, 'method') === 'post';

function submitRisk(form: HTMLFormElement, button: Button | undefined): Risk {
  const fields = partsOf(form).filter(isTextField);
  const name = button ? named(button) : '';
  const posts = button?.hasAttribute('formmethod') ? button.formMethod === 'post' : isPosted(form);
  const onlySearches = fields.length > 0 && fields.every(isSearchField);
  const maySearch =
    !fields.some((field) => field.matches(NOT_IN_A_SEARCH)) &&
    !saysIrreversible(name.replace(onlySearches ? /^submit(?: search| query)?$/i : /^$/, ''));
  const searches = (saysSearch(name) && movesOn(name)) || (onlySearches && (!posts || isNameless(name)));
  const level = maySearch && searches ? 'write' : maySearch && saysSearch(name) ? 'unknown' : 'dangerous';
  const address = button?.hasAttribute('formaction') ? button.formAction : formOwn(form, 'action');
  return { level, leadsTo: withoutFragment(address) };
}

/** Where a link goes, unless it is only a handle for a script. */
export function addressOf(element: Element): string | undefined {
  const href = element.matches('a, area') ? element.getAttribute('href')?.trim() : undefined;
  if (!href || /^(?:#$|javascript:)/i.test(href) || !URL.canParse(href, element.baseURI)) return undefined;
  return new URL(href, element.baseURI).href;
}

/** A name can say one thing while the button shows another. In a row or a card, only a short line can be an order. */
function captionsOf(element: Element, name: string): string[] {
  const lines = drawnText(element).split('\n').map(tidy).filter(Boolean);
  const short = lines.filter((line) => line.length <= LONGEST_ORDER);
  return roleOf(element) === PLAIN && lines.length > 1 ? short : [name, ...short];
}

const dialogText = (element: Element): string => tidy(closest(element, DIALOG)?.textContent);

/** In "Cancel the order?", Cancel may be the answer yes. */
function closesDialog(element: Element, name: string): boolean {
  const words = dialogText(element).toLowerCase().split(name.toLowerCase());
  const isAsked = name.length > 1 && !/^no$/i.test(name) && words.length > 2;
  return closest(element, DIALOG) !== undefined && dismisses(name) && !isAsked;
}

/** An answer to a warning is never allowed for good: the next "Yes" answers another question. */
const confirms = (element: Element, name: string): boolean =>
  closest(element, '[role=alertdialog]') !== undefined || (saysYes(name) && warnsOfIrreversible(dialogText(element)));

function buttonLevel(element: Element): Level {
  const name = named(element);
  const captions = captionsOf(element, name);
  if (captions.some(saysIrreversible) || activatedBy(element).matches('[type=reset]')) return 'dangerous';
  if (closesDialog(element, name)) return 'write';
  if (confirms(element, name)) return 'dangerous';
  const words = captions.filter((caption) => !isNameless(caption) || movesOn(caption));
  return isHarmlessKind(element) || (words.length > 0 && words.every(movesOn)) ? 'write' : 'unknown';
}

/** Whether its last part gives an order about one thing, as /orders/5/delete and /buy?item=5 do. */
function isOrderAddress({ pathname, search }: URL): boolean {
  // Firefox lets no content script iterate over `searchParams`.
  const keys = search.match(/(?<=[?&])[^=&]+|(?<=[?&]action=)[^&]+/g) ?? [];
  // A folder, or the page's own path with another query, is a list, whatever it is called.
  const isList = pathname === location.pathname || /^\D*\/$/.test(pathname);
  const last = isList ? '' : (pathname.split('/').findLast(Boolean) ?? '');
  const parts = [last, ...keys].map((part) => part.split(/[\W_]+/));
  const orders = parts.some((words) => words.length <= 2 && readsAsOrder(words.join(' ')));
  return (orders && (search !== '' || /\/\d/.test(pathname))) || FORGERY_GUARD.test(keys.join());
}

/** Most links only lead somewhere, and their names are titles. */
function linkLevel(element: Element, link: Element, address: string): Level {
  const startsProgram = !/^https?:/.test(address);
  const posts = link.matches('[data-method], [data-turbo-method], [data-confirm], [hx-post], [hx-delete]');
  const name = named(element);
  if (startsProgram || posts || ordersDestruction(name)) return 'dangerous';
  const level = isButtonLink(link) || roleOf(element) === 'button' ? buttonLevel(element) : 'write';
  const orders = (name.length <= LONGEST_ORDER && readsAsOrder(name)) || isOrderAddress(new URL(address));
  return level === 'write' && orders ? 'unknown' : level;
}

/** Some lists act on a choice at once. */
export const optionLevel = (name: string): Level => (ordersDestruction(name) ? 'dangerous' : 'write');

export function clickRisk(element: Element): Risk {
  const acts = activatedBy(element);
  if (isSubmit(acts) && acts.form) return submitRisk(acts.form, acts);
  // It only saves what the page holds already.
  if (acts.matches('a[download]:is([href^="blob:"], [href^="data:"])') && !readsAsOrder(named(element)))
    return { level: 'write' };
  const leadsTo = addressOf(acts);
  if (leadsTo) return { level: linkLevel(element, acts, leadsTo), leadsTo };
  if (isField(element) || isToggle(acts) || isToggle(element) || roleOf(element) === 'tab') return { level: 'write' };
  return { level: roleOf(element) === 'option' ? optionLevel(named(element)) : buttonLevel(element) };
}

export function keyRisk(element: Element, key: Key): Risk {
  // In a closed list an arrow key chooses.
  if (isSelect(element) && /^(?:Arrow|Home|End|Page)/.test(key.key))
    return { level: highest('write', ...Array.from(element.options, ({ label }) => optionLevel(tidy(label)))) };
  if (isForMoving(key) || (takesText(element) && (movesCaret(key) || selectsAll(key)))) return { level: 'write' };
  const shortcut = key.ctrlKey || key.metaKey || key.altKey;
  if (key.key === 'Enter' && (takesText(element) || (isInput(element) && isToggle(element)))) {
    const { form } = element as HTMLInputElement;
    const search = takesText(element) && !shortcut && isSearchField(element);
    // In a grid, Enter only closes the cell's editor, as leaving it would.
    if (!form) return { level: search || (!shortcut && closest(element, '[role=gridcell]')) ? 'write' : 'dangerous' };
    const risk = submitRisk(form, defaultButton(form));
    return search || isInput(element) ? risk : { ...risk, level: 'dangerous' };
  }
  if (takesText(element)) return { level: shortcut ? 'unknown' : 'write' };
  if (key.key === 'F2' && !shortcut && isCell(element)) return { level: 'write' };
  if (/^(?:Delete|Backspace)$/.test(key.key)) return { level: 'dangerous' };
  // Any other key outside a field may be the page's shortcut for anything.
  if ((key.key !== 'Enter' && key.key !== ' ') || element === document.body) return { level: 'unknown' };
  const risk = clickRisk(element);
  return shortcut ? { ...risk, level: 'dangerous' } : risk;
}

export const dropLevel = (onto: string): Level => (ordersDestruction(onto) ? 'dangerous' : 'unknown');
