import { lineage } from '@/page/drawn';
import { settling, type Work } from './waiting';

const scrolls = (element: Element): boolean =>
  element.scrollHeight > element.clientHeight + 1 && /auto|scroll/.test(getComputedStyle(element).overflowY);

/** The pane that holds an element. With none, the page, or the pane in its middle if the page itself is fixed. */
function paneOf(element: Element | undefined): Element {
  const page = document.scrollingElement ?? document.documentElement;
  if (!element && page.scrollHeight > innerHeight + 1) return page;
  const inner = element ?? document.elementFromPoint(innerWidth / 2, innerHeight / 2);
  return (inner && lineage(inner).find((each) => !each.matches('html') && scrolls(each))) ?? page;
}

export function* scroll(element: Element | undefined, way: string | undefined): Work<string> {
  const pane = paneOf(element);
  const screen = pane.clientHeight * 0.9;
  const move = (): void => {
    const top = { up: -screen, top: -pane.scrollHeight, bottom: pane.scrollHeight }[way ?? ''] ?? screen;
    if (element && !way) element.scrollIntoView({ block: 'center', behavior: 'instant' });
    else pane.scrollBy({ top, behavior: 'instant' });
    // The browser sends this with the next frame, and a hidden tab draws none.
    const isPage = pane === document.scrollingElement;
    if (document.hidden) (isPage ? document : pane).dispatchEvent(new Event('scroll', { bubbles: isPage }));
  };
  yield* settling(pane, move, 150, 300);
  const room = pane.scrollHeight - pane.clientHeight;
  return room > 1
    ? `scrolled to ${Math.round((Math.abs(pane.scrollTop) / room) * 100)}%`
    : 'there is nothing to scroll';
}
