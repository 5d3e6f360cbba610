// Elements that declare nothing, yet look or act like controls. A page's listeners cannot be seen from here.
import { hasBox } from '@/page/drawn';
import { tidy } from './text';

const DECLARED = 'a[href], button, input, select, textarea, summary, [role=button], [role=link], [role=combobox]';
const WIRED =
  '[onclick], [onmousedown], [ng-click], [data-action*=click], a[title], a[data-toggle], [aria-haspopup], [ondblclick], [oncontextmenu]';
const FOCUSABLE = '[tabindex="0"]:not([role], pre, code, table, main, section, article, ul)';
const LARGEST_ICON = 40;
/** A map or a board shows the hand as well, and is no item. */
const TALLEST_DRAGGED = 300;
const GRIP = /grab|move/;

/** The one control that fills an element, so that a click on either is the same click. */
export function faceOf(element: Element): Element | undefined {
  const [only, other] = element.querySelectorAll(DECLARED);
  return only && !other && tidy(only.textContent) === tidy(element.textContent) ? only : undefined;
}

export function looksDraggable(element: Element, { cursor } = getComputedStyle(element)): boolean {
  const hasGrip = GRIP.test(cursor) && !GRIP.test(getComputedStyle(element.parentElement ?? document.head).cursor);
  if (!hasGrip && !element.matches('[draggable=true]:not(a, img)')) return false;
  return hasBox(element) && element.getBoundingClientRect().height <= TALLEST_DRAGGED;
}

export function looksClickable(element: Element, startsPointer: boolean): boolean {
  if (element.matches('html, body') || (element as HTMLLabelElement).control) return false;
  const inviting =
    startsPointer || element.matches(WIRED) || (element.matches(FOCUSABLE) && !element.firstElementChild);
  return inviting && hasBox(element) && !faceOf(element) && !element.shadowRoot?.querySelector(DECLARED);
}

/** A bar of like items that share one pointer cursor. Each item is the control, and the bar is none. */
export function isBar(element: Element): boolean {
  const items = Array.from(element.children);
  const [first] = items;
  if (!first || items.length < 2 || element.localName === 'tr') return false;
  if (element.matches('ul, ol, menu')) return true;
  const model = first.getBoundingClientRect();
  return items.every((item) => {
    const { top, width } = item.getBoundingClientRect();
    const alike = item.localName === first.localName && item.childElementCount === first.childElementCount;
    return alike && tidy(item.textContent) && Math.abs(top - model.top) < 2 && Math.abs(width - model.width) < 2;
  });
}

/** An icon in a clickable row or card, which is likely to do something of its own. */
export function isIcon(element: Element, style: CSSStyleDeclaration): boolean {
  if (style.cursor !== 'pointer' || tidy(element.textContent)) return false;
  const drawn = element.matches('svg, img, i') || `${style.content}${style.backgroundImage}`.includes('url(');
  const { width, height } = element.getBoundingClientRect();
  return drawn && Math.min(width, height) > 0 && Math.max(width, height) <= LARGEST_ICON;
}
