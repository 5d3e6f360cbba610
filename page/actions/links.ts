import { lineage } from '@/page/drawn';
import type { Progress } from '@/schema/acting/script';
import { activatedBy, addressOf } from './risk';

/** For a content script's click, the browser takes a new tab for a pop-up, and Chrome runs no `javascript:` address. */
function refusedAddress(link: Element): string | undefined {
  const href = link.matches('a') ? link.getAttribute('href')?.trim() : undefined;
  if (href && /^javascript:/i.test(href)) return href;
  const target = link.getAttribute('target') ?? document.querySelector('base')?.target;
  const address = target === '_blank' && !link.hasAttribute('download') ? addressOf(link) : undefined;
  return address?.startsWith('http') ? address : undefined;
}

/** Hands such a link to the background, once the page's own listeners have let its click pass. */
export function catchingLink(element: Element, news: Pick<Progress, 'follow'>, act: () => void): void {
  const link = activatedBy(element);
  const address = refusedAddress(link);
  const take = (event: Event): void => {
    const isLastToHear = event.cancelBubble || !(event.currentTarget as Node).nodeType;
    if (event.defaultPrevented || !isLastToHear || !event.composedPath().includes(link)) return;
    event.preventDefault();
    news.follow = address;
  };
  const path: EventTarget[] = address ? [...lineage(link), document, window] : [];
  for (const each of path) each.addEventListener('click', take);
  act();
  for (const each of path) each.removeEventListener('click', take);
}
