// What an action would do. Asked before the approval, after it, and once more at the moment of the action.

import { type Control, controlsAmong } from '@/page/controls/items';
import { nameOf, rowOf } from '@/page/controls/names';
import type { Refs } from '@/page/controls/refs';
import { rivalsOf } from '@/page/controls/rivals';
import { isCell, isField, isSecret, isSelect, isToggle, roleOf, takesText } from '@/page/controls/roles';
import { scan } from '@/page/controls/scan';
import { tidy } from '@/page/controls/text';
import { isChecked, shownValue } from '@/page/controls/values';
import type { Action, Target } from '@/schema/acting/acting';
import type { Inspection } from '@/schema/acting/script';
import { highest } from '@/schema/levels';
import { ToolError } from '@/schema/tool-error';
import { elementOf, idOf, isElement, oneCalled, stale } from './aim';
import { nativeOptions } from './choose';
import { canBeTyped } from './fill';
import { focused } from './focus';
import { formOf } from './form-values';
import { parseKey } from './key';
import { activatedBy, clickRisk, dropLevel, keyRisk, optionLevel, type Risk } from './risk';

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

/** A click on a checkbox may say how it is to be left. */
export const stateAsked = (value = ''): boolean | undefined =>
  /^(?:checked|true|yes|on|1)$/i.test(value) ? true : /^(?:unchecked|false|no|off|0)$/i.test(value) ? false : undefined;

function effectOf(element: Element, { do: verb, ref, value = '', find }: Action): Risk & Partial<Target> {
  const misuse = (advice: string): ToolError =>
    new ToolError('wrong_action', `${ref === undefined ? 'It' : `[${ref}]`} ${advice}`);
  const was = (): string => shownValue(element);
  if (verb === 'hover' || verb === 'scroll' || verb === 'right_click') return { level: 'write' };
  if (verb === 'drag') return { level: 'unknown' };
  if (verb === 'upload') return { level: 'dangerous' };
  if (verb === 'press') {
    const key = parseKey(value);
    return { ...keyRisk(element, key), secret: isSecret(element) && !/^(?:Tab|Escape|Enter)$/.test(key.key) };
  }
  if (activatedBy(element).matches('input[type=file]')) throw misuse('takes a file. Use upload.');
  if (verb === 'double_click' && !isToggle(element)) return clickRisk(element);
  if (verb === 'click') {
    if (!isToggle(element)) return clickRisk(element);
    const turnsOff = (stateAsked(value) ?? !isChecked(element)) === false && !roleOf(element).includes('radio');
    return { ...clickRisk(element), was: was(), value: turnsOff ? 'unchecked' : 'checked' };
  }
  if (isSecret(element)) return { level: 'write', secret: true };
  if (isToggle(element) || roleOf(element) === 'option') throw misuse('is set with click.');
  if (verb === 'replace') {
    if (!takesText(element)) throw misuse('is no text field or editor.');
    return { level: 'write', was: find, value };
  }
  if (isCell(element)) return { level: verb === 'select' ? optionLevel(value) : 'write', was: was(), value };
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
  const isPage = element.matches('html, body') && !takesText(element);
  const role = isPage ? 'page' : roleOf(element);
  const hasRow = refs.known.get(refs.numbers.get(element) ?? 0)?.row !== undefined;
  return {
    element: idOf(element),
    role,
    name: isPage ? '' : nameOf(element, role),
    ...(hasRow && { row: rowOf(element) }),
    secret: false,
    ...effectOf(element, action),
  };
}

function dropOf(refs: Refs, to: string | number, controls: () => Control[]): Pick<Target, 'onto' | 'level'> {
  const named = typeof to === 'string' ? oneCalled(refs, to, controls(), 'drag') : undefined;
  // Some models can write only one kind of value.
  const ref = named && !isElement(named) && named.fits === 0 && refs.known.has(Number(to)) ? Number(to) : to;
  const element = typeof ref === 'number' ? elementOf(refs, ref) : named;
  if (!element || !isElement(element))
    throw new ToolError('wrong_action', `${element?.fits} things are called ${JSON.stringify(to)}. Give to as a ref.`);
  const role = roleOf(element);
  const name = nameOf(element, role);
  return { onto: { element: idOf(element), role, name }, level: dropLevel(name) };
}

export function inspect(refs: Refs, actions: Action[]): Inspection['targets'] {
  let scanned: Control[] | undefined;
  const controls = (): Control[] => {
    scanned ??= controlsAmong(scan(refs.adopted));
    return scanned;
  };
  // An action that is aimed at nothing goes to whatever those before it leave in focus.
  let inFocus: Element = focused();
  const entered: Element[] = [];
  return actions.map((action) => {
    const { ref, name, to } = action;
    const known = ref === undefined ? undefined : refs.known.get(ref);
    if (ref !== undefined && !known) return null;
    try {
      if (action.do === 'press') parseKey(action.value ?? '');
      const named = name === undefined ? inFocus : oneCalled(refs, name, controls(), action.do);
      const element = ref === undefined ? named : elementOf(refs, ref);
      if (!isElement(element)) return element;
      if (action.do !== 'hover' && action.do !== 'scroll') inFocus = element;
      const others = scanned ?? controlsAmong(refs.lines?.map(({ item }) => item) ?? []);
      const target = { ...targetOf(refs, element, action), ...rivalsOf(element, others) };
      // A list that is drawn again often keeps its elements and moves their meanings.
      if (known && (known.role !== target.role || known.name !== target.name || known.row !== target.row))
        throw stale(`[${ref}] or the text around it has changed since it was read.`);
      if (to !== undefined) return { ...target, ...dropOf(refs, to, controls) };
      if (target.value !== undefined && action.do !== 'replace') entered.push(element);
      return target.level === 'write' ? target : { ...target, form: formOf(element, entered) };
    } catch (error) {
      if (error instanceof ToolError) return error.failure;
      throw error;
    }
  });
}
