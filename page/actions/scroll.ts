import { lineage } from '@/page/drawn';
import { settling, type Work } from './waiting';

const roomIn = (pane: Element, across: boolean): number =>
  across ? pane.scrollWidth - pane.clientWidth : pane.scrollHeight - pane.clientHeight;

export const scrolls = (element: Element, across = false): boolean =>
  roomIn(element, across) > 1 && /auto|scroll/.test(getComputedStyle(element)[across ? 'overflowX' : 'overflowY']);

function areaInView(element: Element): number {
  const { left, right, top, bottom } = element.getBoundingClientRect();
  const within = (from: number, to: number, most: number): number =>
    Math.max(0, Math.min(to, most) - Math.max(from, 0));
  return within(left, right, innerWidth) * within(top, bottom, innerHeight);
}

const largestPaneIn = (box: Element, across: boolean): Element | undefined =>
  Array.from(box.querySelectorAll('*'))
    .filter((each) => scrolls(each, across) && !each.matches('textarea'))
    .sort((a, b) => areaInView(b) - areaInView(a))[0];

/** The pane that holds an element or is held by it. With none, the page or its largest pane: whichever hides more. */
export function paneOf(element: Element | undefined, way = ''): Element {
  const across = /left|right/.test(way);
  const page = document.scrollingElement ?? document.documentElement;
  const around = element && lineage(element).find((each) => !each.matches('html') && scrolls(each, across));
  if (element) return (scrolls(element, across) ? element : largestPaneIn(element, across)) ?? around ?? page;
  const pane = largestPaneIn(document.documentElement, across);
  const pageIsLong = roomIn(page, across) > (across ? innerWidth : innerHeight) / 2;
  return pane && !pageIsLong && roomIn(pane, across) > roomIn(page, across) ? pane : page;
}

/** The browser sends the event with the next frame, and a hidden tab draws none. */
export function scrollBy(pane: Element, by: ScrollToOptions): void {
  pane.scrollBy({ ...by, behavior: 'instant' });
  const isPage = pane === document.scrollingElement;
  if (document.hidden) (isPage ? document : pane).dispatchEvent(new Event('scroll', { bubbles: isPage }));
}

/** With an element and no way, brings that into view. */
export function* scroll(pane: Element, way: string | undefined, element?: Element): Work<string> {
  const across = /left|right/.test(way ?? '');
  const screen = (across ? pane.clientWidth : pane.clientHeight) * 0.9;
  const by = { up: -screen, left: -screen, top: -pane.scrollHeight, bottom: pane.scrollHeight }[way ?? ''] ?? screen;
  const move = (): void => {
    const shows = element && !way;
    if (shows) element.scrollIntoView({ block: 'center', behavior: 'instant' });
    scrollBy(pane, shows ? {} : { [across ? 'left' : 'top']: by });
  };
  yield* settling(pane, move, 150, 300);
  const room = roomIn(pane, across);
  const place = Math.abs(across ? pane.scrollLeft : pane.scrollTop);
  return room > 1 ? `scrolled to ${Math.round((place / room) * 100)}%` : 'there is nothing to scroll';
}
