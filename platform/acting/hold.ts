// While Sidehand takes a tab to an address, the tab goes there and no further: each next hop is handed back, unmade.
import { browser } from 'wxt/browser';
import { withoutFragment } from '@/lib/fragment';
import { hostPatternsWithTwins } from '@/permissions/sites';
import { FromHeldPage, type ToHeldPage } from '@/schema/acting/hold';
import { dropRedirectRules, holdRedirects } from './hold-redirects';
import { BLANK } from './traffic';

export interface Hold {
  address: string;
  /** Until its page has asked, what the tab says comes from the page before. */
  hasPage?: boolean;
  /** Where the server or the page would have sent the tab. */
  next?: string;
  /** How long the page has said that it will wait before it goes elsewhere. */
  refreshMs?: number;
}

const holds = new Map<number, Hold>();

/** Nothing, if the tab's page was never held. */
export const tellPage = (tabId: number, message: ToHeldPage): Promise<unknown> =>
  browser.tabs.sendMessage(tabId, message, { frameId: 0 }).catch(() => undefined);

/** The only way to call off a request that needs no access to the page that the tab still shows. */
export const callOff = (tabId: number): Promise<unknown> => browser.tabs.update(tabId, { url: BLANK }).catch(() => {});

export function noteRefresh(hold: Hold, content: unknown): void {
  if (typeof content !== 'string') return;
  const [, seconds, target] = /^\s*(\d+)[\d.]*[;,\s]\s*(?:url\s*=\s*)?['"]?([^'"]+)/i.exec(content) ?? [];
  const next = target && URL.parse(target, hold.address)?.href;
  if (next && withoutFragment(next) !== withoutFragment(hold.address)) hold.refreshMs = Number(seconds) * 1000;
}

function noteRedirect(hold: Hold, location: string, from: string): void {
  const next = URL.parse(location, from);
  // As in the browser, a fragment is handed on unless the redirect has its own.
  if (next && !location.includes('#')) next.hash = new URL(hold.address).hash;
  hold.next = next?.href ?? location;
}

export async function whileHeld<Result>(
  tabId: number,
  address: string,
  work: (hold: Hold) => Promise<Result>,
): Promise<Result> {
  const hold: Hold = { address };
  const id = `${tabId} ${crypto.randomUUID()}`;
  const letRedirectsGo = await holdRedirects(tabId, address, ({ location, refresh }, from) =>
    location === undefined ? noteRefresh(hold, refresh) : noteRedirect(hold, location, from),
  );
  holds.set(tabId, hold);
  try {
    const matches = hostPatternsWithTwins(address);
    await browser.scripting.registerContentScripts([
      { id, matches, js: ['/hold.js'], runAt: 'document_start', persistAcrossSessions: false },
    ]);
    return await work(hold);
  } finally {
    await Promise.allSettled([letRedirectsGo(), browser.scripting.unregisterContentScripts({ ids: [id] })]);
    if (holds.get(tabId) === hold) holds.delete(tabId);
  }
}

/** Ends the holds that the last background died with. Gives their tabs. */
async function endAbandoned(): Promise<Set<number>> {
  const scripts = await browser.scripting.getRegisteredContentScripts();
  const tabIds = new Set(scripts.map(({ id }) => Number.parseInt(id, 10)));
  for (const { id = -1 } of await browser.tabs.query({ status: 'loading' })) if (tabIds.has(id)) await callOff(id);
  await Promise.all([dropRedirectRules(), scripts.length > 0 && browser.scripting.unregisterContentScripts()]);
  return tabIds;
}

/** Listens to held pages. `onLateHop` is for one that sets out after it has been opened. Settles when holds may begin. */
export async function serveHolds(onLateHop: (tabId: number, from: string, to: string) => void): Promise<void> {
  const abandoned = endAbandoned();
  browser.runtime.onMessage.addListener((data: unknown, { tab, frameId, url }, respond) => {
    const message = FromHeldPage.safeParse(data).data;
    const tabId = tab?.id;
    if (!message || tabId === undefined || frameId !== 0 || !url) return false;
    const hold = holds.get(tabId);
    if (message.hold === 'ask') {
      if (hold) hold.hasPage = true;
      void abandoned.then((tabIds) => respond(tabIds.delete(tabId) || hold !== undefined));
      return true;
    }
    if (hold && !hold.hasPage) return false;
    if (hold) hold.next ??= message.address;
    else void abandoned.then(() => onLateHop(tabId, url, message.address));
    return false;
  });
  await abandoned;
}
