// Which element an action means: by its ref, by its name, or as the one that has the focus.
import { adopt, parseName, type Suits, thingsCalled } from '@/page/controls/by-name';
import type { Control } from '@/page/controls/items';
import type { Refs } from '@/page/controls/refs';
import { isCell, isField, takesText } from '@/page/controls/roles';
import type { Action } from '@/schema/acting/acting';
import { ToolError } from '@/schema/tool-error';
import { canBeTyped } from './fill';

const ids = new WeakMap<Element, number>();
const elements: WeakRef<Element>[] = [];

export function idOf(element: Element): number {
  if (!ids.has(element)) ids.set(element, elements.push(new WeakRef(element)) - 1);
  return ids.get(element) ?? 0;
}

export const stale = (what: string): ToolError =>
  new ToolError('stale_ref', `${what} Read the controls again.`, { retryable: true });

export function elementWithId(id: number): Element {
  const element = elements[id]?.deref();
  if (!element?.isConnected) throw stale('It is no longer on the page.');
  return element;
}

export function elementOf(refs: Refs, ref: number): Element {
  const element = refs.known.get(ref)?.element.deref();
  if (!element?.isConnected) throw stale(`[${ref}] is no longer on the page.`);
  return element;
}

export function suitedTo(verb: Action['do']): Suits {
  if (verb === 'type') return (element) => canBeTyped(element) || isCell(element);
  if (verb === 'replace') return takesText;
  if (verb === 'select') return (element) => isField(element) || element.matches('[aria-haspopup], [aria-expanded]');
  return () => true;
}

/** The one thing of that name, or else how many there are. */
export function oneCalled(
  refs: Refs,
  written: string,
  controls: Control[],
  verb: Action['do'],
): Element | { name: string; fits: number } {
  const things = thingsCalled(written, controls, suitedTo(verb));
  if (things[0] && things.length === 1) return things[0];
  adopt(refs, things);
  return { name: parseName(written).name, fits: things.length };
}

export const isElement = (found: Element | { fits: number }): found is Element => 'nodeType' in found;
