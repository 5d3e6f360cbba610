// The events of a person's mouse, in their order.
import { closest, lineage } from '@/page/drawn';
import { FOCUSABLE, moveFocus } from './focus';
import type { Spot } from './pointer';
import { ACTIVATABLE } from './risk';

let hovered: Element | undefined;

/** Returns whether the page left the event to the browser. */
export function send({ element, ...place }: Spot, type: string, more: PointerEventInit = {}): boolean {
  const spreads = !/enter|leave/.test(type);
  const screen = { screenX: place.clientX, screenY: place.clientY };
  const init = { ...place, ...screen, view: window, bubbles: spreads, cancelable: spreads, composed: spreads, ...more };
  const pointer = { ...init, pointerId: 1, pointerType: 'mouse', isPrimary: true };
  return element.dispatchEvent(
    /^(?:mouse|dbl)/.test(type) ? new MouseEvent(type, init) : new PointerEvent(type, pointer),
  );
}

export function hover(spot: Spot, held: PointerEventInit = {}): void {
  const [before, now] = [hovered?.isConnected ? lineage(hovered) : [], lineage(spot.element)];
  for (const device of ['pointer', 'mouse']) {
    if (before[0] !== spot.element) {
      if (before[0]) send({ ...spot, element: before[0] }, `${device}out`, { ...held, relatedTarget: spot.element });
      for (const element of before) if (!now.includes(element)) send({ ...spot, element }, `${device}leave`, held);
      send(spot, `${device}over`, { ...held, relatedTarget: before[0] });
      for (const element of now.toReversed())
        if (!before.includes(element)) send({ ...spot, element }, `${device}enter`, held);
    }
    send(spot, `${device}move`, held);
  }
  hovered = spot.element;
}

/** Returns whether the page takes mouse events too: it can decline them at `pointerdown`. */
export function pressButton(spot: Spot, { button = 0, detail = 1 } = {}): boolean {
  const down = { button, buttons: button === 2 ? 2 : 1, detail };
  const withMouse = send(spot, 'pointerdown', { ...down, pressure: 0.5 });
  if (!withMouse || send(spot, 'mousedown', down)) moveFocus(closest(spot.element, FOCUSABLE));
  return withMouse;
}

export function releaseButton(spot: Spot, withMouse: boolean, { button = 0, detail = 1 } = {}): void {
  send(spot, 'pointerup', { button });
  if (withMouse) send(spot, 'mouseup', { button, detail });
}

export function click(spot: Spot, detail = 1): void {
  hover(spot);
  releaseButton(spot, pressButton(spot, { detail }), { detail });
  send(spot, 'click', { detail });
}

export function doubleClick(spot: Spot): void {
  click(spot);
  // The first click may have drawn it anew.
  const hit = spot.element.isConnected ? spot.element : document.elementFromPoint(spot.clientX, spot.clientY);
  const again = { ...spot, element: hit && hit.textContent === spot.element.textContent ? hit : spot.element };
  // A second click on a button or a link would do its work twice.
  if (!closest(again.element, ACTIVATABLE)) click(again, 2);
  // In a list box a person's double click lands on the option that it chooses.
  const option = again.element.querySelector(':scope:is(select) option:checked');
  send({ ...again, element: option ?? again.element }, 'dblclick', { detail: 2 });
}

export function rightClick(spot: Spot): void {
  hover(spot);
  const withMouse = pressButton(spot, { button: 2 });
  send(spot, 'contextmenu', { button: 2, buttons: 2 });
  releaseButton(spot, withMouse, { button: 2 });
}
