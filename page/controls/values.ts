import { clip } from '@/lib/text';
import { drawnText } from '@/page/drawn';
import { drawnTextOf, mayHoldMore } from '@/page/editing/drawn-text';
import { looksDraggable } from './plain';
import {
  isDisabled,
  isEditor,
  isField,
  isInput,
  isReadOnly,
  isSecret,
  isSelect,
  isTextField,
  isToggle,
  roleOf,
  takesText,
} from './roles';
import { quote, tidy } from './text';

export const LONGEST_VALUE = 400;
const MOST_OPTIONS = 25;
const ARIA_STATES = ['selected', 'pressed', 'expanded', 'invalid'];

export const isChecked = (element: Element): boolean =>
  element.matches('input[type=checkbox], input[type=radio]')
    ? (element as HTMLInputElement).checked
    : element.getAttribute('aria-checked') === 'true';

/** Whether an item of a list is marked as chosen. Being selected or active often means only that it has the cursor. */
export function isTicked(item: Element): boolean {
  const marked = '[aria-checked=true], [data-state=checked], .checked, .is-checked, :checked';
  if (item.matches(`${marked}, [aria-multiselectable=true] [aria-selected=true]`)) return true;
  const ticks = item.querySelectorAll(':is(svg, i):is([class*=-check], [class~=check], [data-icon=check])');
  const isDrawn = (tick: Element): boolean => tick.checkVisibility({ opacityProperty: true, visibilityProperty: true });
  return item.querySelector('input:checked, [aria-checked=true]') !== null || Array.from(ticks).some(isDrawn);
}

/** What a control holds, secret or not. It must not leave the page. */
export function rawValue(element: Element): string {
  if (isToggle(element)) return isChecked(element) ? 'checked' : 'unchecked';
  if (isTextField(element)) return element.value;
  if (isEditor(element)) return drawnTextOf(element).text.trimEnd();
  // Many a custom dropdown is drawn around a native one.
  const select = isSelect(element) ? element : element.querySelector('select');
  if (select) return Array.from(select.selectedOptions, ({ label }) => tidy(label)).join(', ');
  if (element.matches('[role=listbox]'))
    return Array.from(element.querySelectorAll('[aria-selected=true]'), (option) => tidy(drawnText(option))).join(', ');
  return element.getAttribute('aria-valuenow') ?? tidy(drawnText(element));
}

export const shownValue = (element: Element): string =>
  isSecret(element) ? '(hidden)' : clip(rawValue(element), LONGEST_VALUE);

export function someOf(names: string[]): string {
  const shown = names.slice(0, MOST_OPTIONS).map((name) => quote(clip(name, 60)));
  return shown.join(',') + (names.length > MOST_OPTIONS ? ` and ${names.length - MOST_OPTIONS} more` : '');
}

function fieldStates(element: Element): (string | false)[] {
  if (isSecret(element)) return [`secret, ${rawValue(element) ? 'filled' : 'empty'}`];
  const value = shownValue(element);
  const isPartial =
    takesText(element) && value !== '' && (value !== rawValue(element) || (isEditor(element) && mayHoldMore(element)));
  const [min, max] = ['min', 'max'].map((end) => element.getAttribute(end) ?? element.getAttribute(`aria-value${end}`));
  return [
    value !== '' && `= ${quote(value)}`,
    isPartial && '(may hold more: press Ctrl+A to read all, edit with replace)',
    isInput(element) && /date|time|month|week|color/.test(element.type) && element.type,
    element.matches('textarea') && 'multiline',
    Boolean(min || max) && `range ${quote(`${min ?? ''}..${max ?? ''}`)}`,
    isReadOnly(element) && 'readonly',
    element.matches('[required], [aria-required=true]') && 'required',
    element.matches('[multiple]') && 'multiple',
    isSelect(element) && `options ${someOf(Array.from(element.options, ({ label }) => tidy(label)))}`,
  ];
}

const isListed = (element: Element): boolean =>
  /^(?:option|menuitem)$/.test(roleOf(element)) ||
  (/^(?:link|clickable)$/.test(roleOf(element)) && element.closest('[role=listbox], [class*=dropdown]') !== null);

/** What follows a control's name on its line. */
export function statesOf(element: Element): string[] {
  return [
    ...(isField(element) ? fieldStates(element) : []),
    isToggle(element) &&
      (element.matches('[aria-checked=mixed], [type=checkbox]:indeterminate') ? 'mixed' : rawValue(element)),
    ...ARIA_STATES.map((state) => element.getAttribute(`aria-${state}`) === 'true' && state),
    isListed(element) && isTicked(element) && 'checked',
    looksDraggable(element) && 'draggable',
    element.matches('details[open] > summary') && 'expanded',
    element.matches('input[type=file]') && 'file',
    isDisabled(element) && 'disabled',
  ].filter((state) => state !== false);
}
