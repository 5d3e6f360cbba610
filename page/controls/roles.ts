import { getRole } from 'dom-accessibility-api';
import { closest } from '@/page/drawn';
import { canvasOf } from '@/page/editing/hidden-input';
import { isMasked } from '@/page/reading/style';
import { isSecretField } from '@/page/secret-field';

const TOGGLES = new Set(['checkbox', 'radio', 'switch', 'menuitemcheckbox', 'menuitemradio']);
const FIELDS = new Set(['textbox', 'searchbox', 'combobox', 'listbox', 'spinbutton', 'slider']);
const OTHERS = new Set(['button', 'link', 'tab', 'menuitem', 'option', 'treeitem', 'gridcell']);
const WITHOUT_TYPING = /^(?:button|submit|reset|image|checkbox|radio|file|hidden)$/;

/** The role of an element that only looks or acts like a control. */
export const PLAIN = 'clickable';

export const isInput = (element: Element): element is HTMLInputElement => element.localName === 'input';
export const isSelect = (element: Element): element is HTMLSelectElement => element.localName === 'select';

export const isTextField = (element: Element): element is HTMLInputElement | HTMLTextAreaElement =>
  (element.localName === 'textarea' && !canvasOf(element)) || (isInput(element) && !WITHOUT_TYPING.test(element.type));

export const isEditor = (element: Element): boolean =>
  ((element as HTMLElement).isContentEditable === true && !element.parentElement?.isContentEditable) ||
  canvasOf(element) !== undefined;

export const takesText = (element: Element): boolean => isTextField(element) || isEditor(element);

/** The role of a control that declares itself one. */
export function declaredRole(element: Element): string | undefined {
  const role = getRole(element) ?? '';
  if (TOGGLES.has(role) || FIELDS.has(role) || OTHERS.has(role)) return role;
  if (takesText(element)) return 'textbox';
  if (element.matches('a[href]')) return 'link';
  if (element.matches('input[type=checkbox], input[type=radio]')) return (element as HTMLInputElement).type;
  if (isSelect(element)) return 'combobox';
  return element.matches('button, summary, input:not([type=hidden])') ? 'button' : undefined;
}

export const roleOf = (element: Element): string => declaredRole(element) ?? PLAIN;
export const isToggle = (element: Element): boolean => TOGGLES.has(roleOf(element));
export const isField = (element: Element): boolean => FIELDS.has(roleOf(element)) || takesText(element);

export function isSecret(element: Element): boolean {
  const wrapped = element.localName !== 'body' && element.querySelector('select');
  if (wrapped && isSecretField(wrapped)) return true;
  const style = (property: string): string => getComputedStyle(element).getPropertyValue(property);
  return isField(element) && (isSecretField(element) || isMasked(style));
}

export const isDisabled = (element: Element): boolean =>
  closest(element, 'button:disabled, [aria-disabled=true], [inert]') !== undefined || element.matches(':disabled');

export const isReadOnly = (element: Element): boolean => element.matches('[readonly], [aria-readonly=true]');

export const isCell = (element: Element): boolean => roleOf(element) === 'gridcell';
