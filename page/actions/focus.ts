import { isDisabled } from '@/page/controls/roles';
import { childrenOf, closest, isShown } from '@/page/drawn';

export const FOCUSABLE = 'a[href], button, input, select, textarea, summary, [tabindex], [contenteditable]';

export function focused(): HTMLElement {
  let element = document.activeElement ?? document.documentElement;
  while (element.shadowRoot?.activeElement) element = element.shadowRoot.activeElement;
  return element as HTMLElement;
}

function announce(element: Element, types: [string, string], relatedTarget: Element | undefined): void {
  for (const [index, type] of types.entries())
    element.dispatchEvent(new FocusEvent(type, { bubbles: index > 0, composed: true, relatedTarget }));
}

/** While the panel has the keyboard the browser moves a page's focus in silence, so the events are sent from here. */
export function moveFocus(to: HTMLElement | undefined): void {
  const from = focused();
  if (from === to) return;
  let heard = false;
  const hear = (): void => {
    heard = true;
  };
  const [source, type] = to ? [to, 'focus'] : [from, 'blur'];
  source.addEventListener(type, hear);
  if (to) to.focus({ preventScroll: true });
  else from.blur();
  source.removeEventListener(type, hear);
  if (heard || focused() === from) return;
  if (from !== document.body) announce(from, ['blur', 'focusout'], to);
  if (to) announce(to, ['focus', 'focusin'], from === document.body ? undefined : from);
}

function stopsUnder(element: Element): HTMLElement[] {
  const inner = childrenOf(element).flatMap((node) =>
    node.nodeType === Node.ELEMENT_NODE ? stopsUnder(node as Element) : [],
  );
  return element.matches(FOCUSABLE) ? [element as HTMLElement, ...inner] : inner;
}

export function tabFrom(element: Element, backwards: boolean): void {
  const stops = stopsUnder(closest(element, ':modal') ?? document.documentElement).filter(
    (stop) => stop === element || (stop.getAttribute('tabindex') !== '-1' && isShown(stop) && !isDisabled(stop)),
  );
  if (backwards) stops.reverse();
  moveFocus(stops[(stops.indexOf(element as HTMLElement) + 1) % stops.length]);
}
