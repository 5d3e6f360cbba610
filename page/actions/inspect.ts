// What an action would do. Asked before the approval, after it, and once more at the moment of the action.

import { nameOf, rowOf } from '@/page/controls/names';
import { listedIn, type Refs } from '@/page/controls/refs';
import { rivalsOf } from '@/page/controls/rivals';
import { isField, isSecret, isSelect, isToggle, roleOf, takesText } from '@/page/controls/roles';
import { tidy } from '@/page/controls/text';
import { isChecked, shownValue } from '@/page/controls/values';
import type { Action, Target } from '@/schema/acting/acting';
import type { Inspection } from '@/schema/acting/script';
import { highest } from '@/schema/levels';
import { ToolError } from '@/schema/tool-error';
import { nativeOptions } from './choose';
import { canBeTyped } from './fill';
import { focused } from './focus';
import { formOf } from './form-values';
import { parseKey } from './key';
import { activatedBy, clickRisk, keyRisk, optionLevel, type Risk } from './risk';

const ids = new WeakMap<Element, number>();
let lastId = 0;

export const stale = (what: string): ToolError =>
  new ToolError('stale_ref', `${what} Read the controls again.`, { retryable: true });

export function elementOf(refs: Refs, ref: number): Element {
  const element = refs.known.get(ref)?.element.deref();
  if (!element?.isConnected) throw stale(`[${ref}] is no longer on the page.`);
  return element;
}

function labelToChoose(element: Element, wanted: string): string {
  try {
    return isSelect(element)
      ? nativeOptions(element, wanted)
          .map(({ label }) => tidy(label))
          .join(', ')
      : wanted;
  } catch {
    // An earlier action may yet bring the option.
    return wanted;
  }
}

function effectOf(element: Element, { do: verb, ref, value = '' }: Action): Risk & Partial<Target> {
  const misuse = (advice: string): ToolError => new ToolError('wrong_action', `[${ref}] ${advice}`);
  const was = (): string => shownValue(element);
  if (verb === 'hover' || verb === 'scroll') return { level: 'write' };
  if (verb === 'press') {
    const key = parseKey(value);
    return { ...keyRisk(element, key), secret: isSecret(element) && !/^(?:Tab|Escape|Enter)$/.test(key.key) };
  }
  if (activatedBy(element).matches('input[type=file]')) throw misuse('takes a file, which only the user can choose.');
  if (verb === 'click') {
    if (!isToggle(element)) return clickRisk(element);
    const turnsOff = isChecked(element) && !roleOf(element).includes('radio');
    return { ...clickRisk(element), was: was(), value: turnsOff ? 'unchecked' : 'checked' };
  }
  if (isSecret(element)) return { level: 'write', secret: true };
  if (isToggle(element) || roleOf(element) === 'option') throw misuse('is set with click.');
  if (verb === 'type') {
    if (!canBeTyped(element)) throw misuse(`takes no text. Use ${isField(element) ? 'select' : 'click'}.`);
    return { level: 'write', was: was(), value };
  }
  const label = labelToChoose(element, value);
  const isList = isField(element) || element.matches('[aria-haspopup=listbox], :has(select)');
  const opening = isSelect(element) || takesText(element) ? undefined : clickRisk(element);
  if (opening?.level === 'dangerous') throw misuse('is used with click.');
  // What a menu offers are commands, not values.
  return { ...opening, level: highest(isList ? 'write' : 'unknown', optionLevel(label)), was: was(), value: label };
}

export function targetOf(refs: Refs, element: Element, action: Action): Target {
  if (element.matches('iframe, frame')) throw new ToolError('wrong_action', 'The focus is in a frame. Give a ref.');
  if (!ids.has(element)) ids.set(element, ++lastId);
  const isPage = element.matches('html, body') && !takesText(element);
  const role = isPage ? 'page' : roleOf(element);
  const hasRow = refs.known.get(refs.numbers.get(element) ?? 0)?.row !== undefined;
  return {
    element: ids.get(element) ?? 0,
    role,
    name: isPage ? '' : nameOf(element, role),
    ...(hasRow && { row: rowOf(element) }),
    secret: false,
    ...effectOf(element, action),
  };
}

export function inspect(refs: Refs, actions: Action[]): Inspection['targets'] {
  // A key without a ref goes to whatever the actions before it leave in focus.
  let inFocus: Element = focused();
  const entered: Element[] = [];
  return actions.map((action) => {
    const { ref } = action;
    const known = ref === undefined ? undefined : refs.known.get(ref);
    if (!known && (ref !== undefined || action.do !== 'press')) return null;
    try {
      const element = ref === undefined ? inFocus : elementOf(refs, ref);
      if (action.do !== 'hover' && action.do !== 'scroll') inFocus = element;
      const target = { ...targetOf(refs, element, action), ...rivalsOf(ref, listedIn(refs)) };
      // A list that is drawn again often keeps its elements and moves their meanings.
      if (known && (known.role !== target.role || known.name !== target.name || known.row !== target.row))
        throw stale(`[${ref}] or the text around it has changed since it was read.`);
      if (target.value !== undefined) entered.push(element);
      return target.level === 'write' ? target : { ...target, form: formOf(element, entered) };
    } catch (error) {
      if (error instanceof ToolError) return error.failure;
      throw error;
    }
  });
}
