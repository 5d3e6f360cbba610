// The values that a click or a key may send, whoever entered them. An approval is bound to them.

import { withoutFragment } from '@/lib/fragment';
import { clip } from '@/lib/text';
import { nameOf } from '@/page/controls/names';
import { isField, isInput, isSecret, isToggle, roleOf } from '@/page/controls/roles';
import { quote, tidy } from '@/page/controls/text';
import { isChecked, rawValue } from '@/page/controls/values';
import { childrenOf, closest, drawnText, isShown, labelsOf, lineage } from '@/page/drawn';
import { holdsUpload } from '@/page/files/upload';
import { isSecretField } from '@/page/secret-field';
import type { Held, Target } from '@/schema/acting/acting';
import { ToolError } from '@/schema/tool-error';
import { DIALOG } from './kinds';
import type { Filled } from './restore';
import { activatedBy, addressOf, isSearchField, partsOf } from './risk';
import { isSame } from './same-value';

const LONGEST_VALUE = 50_000;
const LONGEST_QUESTION = 400;
const MAY_HOLD = 'input, textarea, select, [contenteditable], [role]';
/** A page renews its tokens by itself, and they mean nothing to the user. */
const TOKEN = /csrf|xsrf|token|nonce|captcha|viewstate|eventvalidation|signature/i;

type Values = Map<Element, string>;

/** Every state that a card may have shown. Only its place in this list leaves the page, since it holds secrets. */
const states: Values[] = [];

const holdsValue = (element: Element): boolean =>
  element.matches(MAY_HOLD) && (isField(element) || isToggle(element) || element.matches('[type=hidden], [type=file]'));

function fieldsUnder(element: Element): Element[] {
  const inner = (): Element[] =>
    childrenOf(element).flatMap((node) => (node.nodeType === Node.ELEMENT_NODE ? fieldsUnder(node as Element) : []));
  if (!holdsValue(element)) return inner();
  return element.matches('select, [contenteditable]') ? [element] : [element, ...inner()];
}

const isHidden = (field: Element): boolean =>
  field.matches('[aria-hidden=true]') || ![field, ...labelsOf(field)].some(isShown);

const isToken = (field: Element): boolean => isHidden(field) && TOKEN.test(field.getAttribute('name') ?? '');

/** A link sends its address, and a form all that it has. A script may send whatever its dialog or page shows. */
function fieldsFor(control: Element): Element[] {
  const address = addressOf(activatedBy(control));
  if (address && withoutFragment(address) !== withoutFragment(location.href)) return [];
  const form = (activatedBy(control) as HTMLInputElement).form ?? closest<HTMLFormElement>(control, 'form');
  if (form) return [...new Set([...fieldsUnder(form), ...partsOf(form).filter(holdsValue)])];
  const shownIn = (box: Element | undefined): Element[] =>
    (box ? fieldsUnder(box) : []).filter((field) => !isHidden(field));
  const inDialog = shownIn(closest(control, DIALOG));
  if (inDialog.length > 0) return inDialog;
  // A player's slider moves by itself.
  return shownIn(document.documentElement).filter((field) => roleOf(field) !== 'slider' && !isSearchField(field));
}

function sentValue(field: Element): string {
  if (isToggle(field)) return isChecked(field) ? 'checked' : '';
  if (!isInput(field)) return rawValue(field);
  return field.type === 'file' ? Array.from(field.files ?? [], ({ name }) => name).join(', ') : field.value;
}

function valuesFor(control: Element): Values {
  const values = new Map(fieldsFor(control).map((field) => [field, isToken(field) ? '' : sentValue(field)]));
  // A dialog without fields states the values in its question. Its clocks change by themselves.
  const dialog = closest(control, DIALOG);
  if (dialog && fieldsUnder(dialog).length === 0)
    values.set(dialog, clip(tidy(drawnText(dialog)).replace(/\d+(?::\d\d)+/g, '…'), LONGEST_QUESTION));
  return values;
}

/** Whether a field changes with one that is edited: as a part of it, its rival in a group, or its hidden copy. */
function follows(field: Element, edited: Element): boolean {
  const group = (each: Element): unknown =>
    roleOf(each) === 'radio' && (each.getAttribute('name') ?? closest(each, '[role=radiogroup]'));
  if (holdsValue(field) && (field.contains(edited) || edited.contains(field))) return true;
  if (group(field) && group(field) === group(edited)) return true;
  const widget = isHidden(field) && lineage(field).find((box) => box.contains(edited));
  return (
    !!widget && widget.localName !== 'form' && fieldsUnder(widget).every((each) => each === edited || isHidden(each))
  );
}

function heldIn(field: Element, value: string): Held {
  if (!holdsValue(field)) return { name: '', value };
  const hidden = isHidden(field);
  const name = (!hidden && nameOf(field, roleOf(field))) || tidy(field.getAttribute('name') ?? field.id);
  const isMasked = isSecret(field) || (hidden && isSecretField(field));
  return { name, ...(!isMasked && { value: clip(value, LONGEST_VALUE) }), ...(hidden && { hidden }) };
}

const isSameState = (one: Values, other: Values): boolean =>
  one.size === other.size && [...one].every(([field, value]) => other.get(field) === value);

/** `entered` are the fields that the same call sets first, whose new values the card has already. */
export function formOf(control: Element, entered: Element[]): NonNullable<Target['form']> {
  const values = new Map([...valuesFor(control)].filter(([, value]) => value !== ''));
  const known = states.findIndex((state) => isSameState(state, values));
  const holds = [...values]
    .filter(([field]) => !entered.some((edited) => follows(field, edited)))
    .map(([field, value]) => heldIn(field, value));
  return { holds, state: known >= 0 ? known : states.push(values) - 1 };
}

/** Throws if anything but the call's own entries has changed since the card was made. */
export function holdToForm(control: Element, state: number, filled: Filled[]): void {
  for (const [field, value] of valuesFor(control)) {
    const own = filled.findLast((each) => each.field === field);
    const isKept = own
      ? isSame(rawValue(field), own.wrote)
      : value === (states[state]?.get(field) ?? '') || filled.some((each) => follows(field, each.field));
    if (isKept || holdsUpload(field)) continue;
    const what = holdsValue(field) && !isHidden(field) ? quote(nameOf(field, roleOf(field))) : 'A value that it sends';
    throw new ToolError(
      'page_changed',
      `${what} has changed since the call was made. Ask for it in a call of its own.`,
    );
  }
}
