import { BEYOND_PX, isOutOfFlow, isPushedBack, pixels, type Style } from '@/page/reading/style';

/** A rectangle in the viewport's coordinates. */
export type Area = Pick<DOMRect, 'left' | 'top' | 'right' | 'bottom'>;

/** A clipping box at least this tall is taken for a pane that a script scrolls, or a carousel. */
const PANE_PX = 200;

export const overlaps = (a: Area, b: Area): boolean =>
  a.right > b.left && a.left < b.right && a.bottom > b.top && a.top < b.bottom;

/** All that can be scrolled to. Unknown in a window that has no size yet. */
export function pageArea(root: Element, view: Window): Area | undefined {
  if (!view.innerWidth || !view.innerHeight) return undefined;
  const { direction, writingMode } = view.getComputedStyle(root.ownerDocument.body ?? root);
  const backwards = direction === 'rtl' || writingMode === 'vertical-rl';
  return {
    left: backwards ? -Infinity : -view.scrollX,
    right: backwards ? view.innerWidth - view.scrollX : Infinity,
    top: -view.scrollY,
    bottom: Infinity,
  };
}

/** Where an element's contents can be seen, given where the element itself can. Null if nowhere. */
export function areaInside(element: Element, style: Style, display: string, around: Area): Area | null {
  if (isParked(element, style, around)) return null;
  const overflow = style('overflow');
  // The root's overflow belongs to the viewport, and a dialog often locks it.
  if (overflow === 'visible' || /^(?:inline|contents)$/.test(display) || element.localName === 'html') return around;
  if (element.localName === 'body' && !element.scrollTop) return around;
  const rect = element.getBoundingClientRect();
  const [across = '', down = across] = overflow.split(' ');
  if ((across !== 'visible' && rect.width < 2) || (down !== 'visible' && rect.height < 2) || !overlaps(rect, around)) {
    // Positioned children of a plain wrapper escape it, so each is still judged.
    return { left: Infinity, right: -Infinity, top: Infinity, bottom: -Infinity };
  }
  const pane = rect.height >= PANE_PX;
  const slack = element.scrollWidth - element.clientWidth;
  const sideways = pane || /auto|scroll/.test(across);
  const upright = pane || /auto|scroll/.test(down);
  const area = { ...around };
  if (sideways) Object.assign(area, { left: Math.min(rect.left - slack, around.left), right: rect.right + slack });
  else if (across !== 'visible') Object.assign(area, { left: rect.left, right: rect.right });
  if (upright) Object.assign(area, { top: -Infinity, bottom: Infinity });
  else if (down !== 'visible') Object.assign(area, { top: rect.top, bottom: rect.bottom });
  return area;
}

/** Whether an element was positioned far away, where scroll bars might reach but nobody looks. */
function isParked(element: Element, style: Style, around: Area): boolean {
  if (!isOutOfFlow(style)) return false;
  const [left, top] = [pixels(style('left')), pixels(style('top'))];
  if (isPushedBack(style, 'top') && top + element.scrollHeight < 0) return true;
  if (isPushedBack(style, 'left') && left + element.scrollWidth < 0) return true;
  const rect = element.getBoundingClientRect();
  const view = element.ownerDocument.defaultView;
  // A closed drawer waits just past the edge of the screen.
  if (view && style('position') === 'fixed' && !(element as HTMLElement).offsetParent) {
    return rect.left >= view.innerWidth || (rect.height > 0 && rect.top >= view.innerHeight);
  }
  // Inside a scroller, distant places are how long lists are drawn.
  if (around.top === -Infinity || !(left > BEYOND_PX || top > BEYOND_PX)) return false;
  const parent = element.parentElement?.getBoundingClientRect() ?? rect;
  return rect.left > parent.right + BEYOND_PX || rect.top > parent.bottom + BEYOND_PX;
}
