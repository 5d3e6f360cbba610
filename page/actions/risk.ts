// Whether a click or a key submits, buys, sends or deletes, and where it leads.
import { nameOf } from '@/page/controls/names';
import { faceOf } from '@/page/controls/plain';
import { isField, isInput, isSelect, isTextField, isToggle, PLAIN, roleOf, takesText } from '@/page/controls/roles';
import { tidy } from '@/page/controls/text';
import { closest, drawnText } from '@/page/drawn';
import type { Target } from '@/schema/acting';
import { withoutFragment } from '@/schema/fragment';
import { isForMoving, type Key } from './key';
import { isNameless, ordersDestruction, saysIrreversible, saysSearch, saysYes, warnsOfIrreversible } from './words';

export type Risk = Pick<Target, 'dangerous' | 'leadsTo'>;
type Button = HTMLButtonElement | HTMLInputElement;

export const ACTIVATABLE = 'a[href], area[href], button, input, select, textarea, label, summary';
const SEARCH_PARAMETER = /^(?:q|s|k|kw|wd|query|search\w*|keywords?)$/i;
const NOT_IN_A_SEARCH = '[type=password], [type=email], [type=tel], textarea:not([role=combobox], [role=searchbox])';
const LONGEST_ORDER = 40;
const DIALOG = 'dialog, [role=dialog], [role=alertdialog], [aria-modal=true]';

const named = (element: Element): string => nameOf(element, roleOf(element));
// A field called "action" or "elements" hides the form's own property of that name.
const formOwn = <Name extends 'action' | 'method' | 'elements'>(
  form: HTMLFormElement,
  name: Name,
): HTMLFormElement[Name] => Reflect.get(HTMLFormElement.prototype, name, form);
const partsOf = (form: HTMLFormElement): Element[] => Array.from(formOwn(form, 'elements'));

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

function isSearchField(field: Element): boolean {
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
  const search =
    !fields.some((field) => field.matches(NOT_IN_A_SEARCH)) &&
    !saysIrreversible(name.replace(onlySearches ? /^submit(?: search| query)?$/i : /^$/, '')) &&
    (saysSearch(name) || (onlySearches && (!posts || isNameless(name))));
  const address = button?.hasAttribute('formaction') ? button.formAction : formOwn(form, 'action');
  return { dangerous: !search, leadsTo: withoutFragment(address) };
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

const confirms = (element: Element): boolean =>
  saysYes(named(element)) && warnsOfIrreversible(tidy(closest(element, DIALOG)?.textContent));

/** Most links only lead somewhere, and their names are titles. One that is dressed as a button is judged as one. */
function isDangerousLink(element: Element, link: Element, address: string): boolean {
  const startsProgram = !/^https?:/.test(address);
  const posts = link.matches('[data-method], [data-turbo-method], [data-confirm], [hx-post], [hx-delete]');
  if (startsProgram || posts || confirms(element)) return true;
  const name = named(element);
  const isButton =
    roleOf(element) !== 'link' ||
    link.matches('[onclick], [href^="#"], [class*=btn i], [class*=button i]') ||
    closest(link, DIALOG) !== undefined;
  if (!isNameless(name)) return (isButton ? saysIrreversible : ordersDestruction)(name);
  const { pathname, search } = new URL(address);
  return isButton || saysIrreversible((pathname + search).replace(/[\W_]+/g, ' '));
}

export function clickRisk(element: Element): Risk {
  const acts = activatedBy(element);
  if (isSubmit(acts) && acts.form) return submitRisk(acts.form, acts);
  const name = named(element);
  const leadsTo = addressOf(acts);
  if (leadsTo) return { dangerous: isDangerousLink(element, acts, leadsTo), leadsTo };
  if (isField(element) || isToggle(acts) || isToggle(element) || roleOf(element) === 'tab') return { dangerous: false };
  if (roleOf(element) === 'option') return { dangerous: ordersDestruction(name) };
  const says = captionsOf(element, name).some(saysIrreversible);
  return { dangerous: isNameless(name) || says || confirms(element) || acts.matches('[type=reset]') };
}

export function keyRisk(element: Element, key: Key): Risk {
  // In a closed list an arrow key chooses, and some lists act on that at once.
  if (isSelect(element) && /^(?:Arrow|Home|End|Page)/.test(key.key))
    return { dangerous: Array.from(element.options).some(({ label }) => ordersDestruction(tidy(label))) };
  if (isForMoving(key)) return { dangerous: false };
  const shortcut = key.ctrlKey || key.metaKey || key.altKey;
  if (key.key === 'Enter' && (takesText(element) || (isInput(element) && isToggle(element)))) {
    const { form } = element as HTMLInputElement;
    const search = takesText(element) && !shortcut && isSearchField(element);
    if (!form) return { dangerous: !search };
    const risk = submitRisk(form, defaultButton(form));
    return { ...risk, dangerous: risk.dangerous || (!search && !isInput(element)) };
  }
  if (takesText(element)) return { dangerous: shortcut };
  if (key.key !== 'Enter' && key.key !== ' ') return { dangerous: true };
  // With nothing in focus, as with any other key outside a field, it may be the page's shortcut for anything.
  const risk = element === document.body ? { dangerous: true } : clickRisk(element);
  return { ...risk, dangerous: risk.dangerous || shortcut };
}
