import { clip } from '@/lib/text';
import { nameOf } from '@/page/controls/names';
import { faceOf, isIcon } from '@/page/controls/plain';
import { declaredRole, isDisabled, isField, isToggle } from '@/page/controls/roles';
import { quote, tidy } from '@/page/controls/text';
import { closest, hasBox, isShown, labelsOf, lineage } from '@/page/drawn';
import { canvasOf } from '@/page/editing/hidden-input';
import { ToolError } from '@/schema/tool-error';
import { focused, moveFocus } from './focus';
import { ACTIVATABLE } from './risk';
import { OUTLINE, until, type Work } from './waiting';

/** Where a person would point, and the element that gets the events. */
export interface Spot {
  element: Element;
  clientX: number;
  clientY: number;
}

const PLACES = [
  [0.5, 0.5],
  [0.15, 0.5],
  [0.85, 0.5],
  [0.5, 0.15],
  [0.5, 0.85],
] as const;
const TALLEST_WRAPPER = 80;
const TRANSITION_MS = 500;

export function topmostAt(x: number, y: number): Element | undefined {
  let hit = document.elementFromPoint(x, y);
  while (hit?.shadowRoot) {
    const inner = hit.shadowRoot.elementFromPoint(x, y);
    if (!inner || inner === hit) break;
    hit = inner;
  }
  return hit ?? undefined;
}

/** What is drawn for a control: itself, its labels and, for a field, the snug box that styles it. */
function surfacesOf(element: Element): Element[] {
  const canvas = canvasOf(element);
  if (canvas) return [canvas];
  const wrapper = isField(element) || isToggle(element) ? element.parentElement : null;
  const snug = wrapper && isShown(element) && wrapper.getBoundingClientRect().height <= TALLEST_WRAPPER;
  const own = hasBox(element) ? [element] : Array.from(element.querySelectorAll('*'));
  return [
    ...own,
    ...(isShown(element) && isField(element) ? [] : labelsOf(element)),
    ...(snug ? [wrapper] : []),
  ].filter(isShown);
}

/** A click lands on the innermost element, unless that is a control in its own right. */
function receiver(element: Element, hit: Element): Element {
  const path = lineage(hit);
  const face = faceOf(element);
  const isOther = (part: Element): boolean =>
    part !== face &&
    (part.matches(`${ACTIVATABLE}, [onclick]`) ||
      declaredRole(part) !== undefined ||
      (!declaredRole(element) && isIcon(part, getComputedStyle(part))));
  const depth = path.indexOf(element);
  return depth < 0 || path.slice(0, depth).some(isOther) ? element : hit;
}

function look(element: Element): { spot?: Spot; cover?: Element } {
  let cover: Element | undefined;
  for (const surface of surfacesOf(element)) {
    for (const box of surface.getClientRects()) {
      const [left, top] = [Math.max(box.left, 0), Math.max(box.top, 0)];
      const [width, height] = [Math.min(box.right, innerWidth) - left, Math.min(box.bottom, innerHeight) - top];
      for (const [across, down] of width > 0 && height > 0 ? PLACES : []) {
        const [clientX, clientY] = [left + width * across, top + height * down];
        const hit = topmostAt(clientX, clientY);
        // Over slotted text the browser names the host.
        const own = hit && (lineage(hit).includes(surface) || hit.shadowRoot === surface.getRootNode());
        if (own) return { spot: { element: receiver(element, hit), clientX, clientY } };
        cover ??= hit;
      }
    }
  }
  return { cover };
}

function spotOn(element: Element): Spot | undefined {
  if (isDisabled(element)) return undefined;
  const { spot } = look(element);
  if (spot) return spot;
  surfacesOf(element)[0]?.scrollIntoView({ block: 'center', inline: 'nearest', behavior: 'instant' });
  return look(element).spot;
}

function obstacle(element: Element): ToolError {
  if (isDisabled(element))
    return new ToolError('disabled', 'It is disabled. Something else may need to be done first.');
  const { cover } = look(element);
  if (!cover || lineage(element).includes(cover))
    return new ToolError(
      'hidden',
      'It cannot be seen or reached now. Open whatever holds it, or read the controls again.',
    );
  const what = clip(nameOf(closest(cover, 'dialog, [role=dialog]') ?? cover, ''), 60);
  return new ToolError('covered', `It is covered${tidy(what) && ` by ${quote(what)}`}. Close what lies over it first.`);
}

/** Brings a control into view and outlines it, or says why a person could not use it. */
export function* approach(element: Element): Work<Spot> {
  let spot = yield* until(() => spotOn(element), TRANSITION_MS);
  if (!spot && isField(focused()) && focused() !== element) {
    // Leaving a field closes its suggestions, and may be what enables the button.
    moveFocus(undefined);
    spot = yield* until(() => spotOn(element), TRANSITION_MS);
  }
  if (!spot) throw obstacle(element);
  // An animation changes neither the markup nor the layout, and ends by itself.
  const outline = { outline: ['3px solid #2563eb', '3px solid #2563eb'], outlineOffset: ['2px', '2px'] };
  const surfaces = surfacesOf(element);
  const drawn = surfaces.find((surface) => surface.checkVisibility({ opacityProperty: true })) ?? surfaces[0];
  drawn?.animate(outline, { duration: 1200, id: OUTLINE });
  return spot;
}
