import { type Browser, browser } from 'wxt/browser';
import { z } from 'zod';
import { sleep } from '@/platform/lifetime';

/** What one tab has done since the watch began. */
export interface Traffic {
  /** The frames that are on their way to another document, and those that have reached one. */
  leaving: Set<number>;
  arrived: Set<number>;
  requests: Set<string>;
  opened: number[];
  /** Whether the tab has begun to go anywhere, if only to a fragment. */
  moved: boolean;
  /** Where it last set out for. */
  address?: string;
  error?: string;
  /** As for a download. Firefox also says so when it hands the page to another process. */
  cancelled?: boolean;
  closed: boolean;
}

export const BLANK = 'about:blank';
export const TURN_MS = 25;
const CANCELLED = /ABORTED|2152398850/;
const LONGEST_LANDING_MS = 20_000;
/** Pictures and advertisements can load for much longer than the page takes to be of use. */
const LONGEST_TAIL_MS = 3000;

const EmptyTab = z.object({ frameId: z.literal(0), url: z.literal(BLANK) });
const isOfEmptyTab = (details: unknown): boolean => EmptyTab.safeParse(details).success;

/** Watches the tabs until the signal aborts. */
export function watchTraffic(signal: AbortSignal): (tabId: number) => Traffic {
  const tabs = new Map<number, Traffic>();
  function of(tabId: number): Traffic {
    const traffic = tabs.get(tabId) ?? {
      leaving: new Set(),
      arrived: new Set(),
      requests: new Set(),
      opened: [],
      moved: false,
      closed: false,
    };
    tabs.set(tabId, traffic);
    return traffic;
  }
  function on<Details, Filter extends unknown[]>(
    event: {
      addListener(listener: (details: Details) => undefined, ...filter: Filter): void;
      removeListener(listener: (details: Details) => undefined): void;
    },
    note: (details: Details) => unknown,
    ...filter: Filter
  ): void {
    // A new tab's empty page may still be loading when the tab is sent on.
    const listener = (details: Details): undefined => void (isOfEmptyTab(details) || note(details));
    event.addListener(listener, ...filter);
    signal.addEventListener('abort', () => event.removeListener(listener));
  }

  const { webNavigation, webRequest } = browser;
  on(webNavigation.onBeforeNavigate, ({ tabId, frameId, url }) => {
    of(tabId).leaving.add(frameId);
    if (frameId === 0) Object.assign(of(tabId), { moved: true, address: url, error: undefined });
  });
  on(webNavigation.onCommitted, ({ tabId, frameId }) => of(tabId).arrived.add(frameId));
  on(webNavigation.onDOMContentLoaded, ({ tabId, frameId }) => of(tabId).leaving.delete(frameId));
  on(webNavigation.onCompleted, ({ tabId, frameId, url }) => {
    const traffic = of(tabId);
    // That is how Firefox tells of a download: the tab set out, and has finished without arriving.
    if (traffic.leaving.delete(frameId) && frameId === 0 && url === traffic.address && !traffic.arrived.has(0))
      traffic.cancelled = true;
  });
  on(webNavigation.onReferenceFragmentUpdated, ({ tabId, frameId }) => {
    of(tabId).leaving.delete(frameId);
    if (frameId === 0) of(tabId).moved = true;
  });
  on(webNavigation.onErrorOccurred, ({ tabId, frameId, error }) => {
    of(tabId).leaving.delete(frameId);
    if (frameId === 0) Object.assign(of(tabId), CANCELLED.test(error) ? { cancelled: true } : { error });
  });
  on(webNavigation.onCreatedNavigationTarget, ({ sourceTabId, tabId }) => of(sourceTabId).opened.push(tabId));
  on(browser.tabs.onRemoved, (tabId: number) => Object.assign(of(tabId), { closed: true }));

  // Only those to sites that the browser has granted are seen.
  const filter: Browser.webRequest.RequestFilter = { urls: ['<all_urls>'], types: ['xmlhttprequest', 'script'] };
  on(webRequest.onBeforeRequest, ({ tabId, requestId }) => of(tabId).requests.add(requestId), filter);
  on(webRequest.onCompleted, ({ tabId, requestId }) => of(tabId).requests.delete(requestId), filter);
  on(webRequest.onErrorOccurred, ({ tabId, requestId }) => of(tabId).requests.delete(requestId), filter);
  return of;
}

/** Whether the condition came to hold in time. */
export async function waitFor(holds: () => unknown, ms: number, signal: AbortSignal): Promise<boolean> {
  for (const end = Date.now() + ms; !(await holds()); await sleep(TURN_MS, signal)) if (Date.now() > end) return false;
  return true;
}

/** Waits for any of these frames that is on its way. False if one is still not there. */
export async function land(tabId: number, frameIds: number[], traffic: Traffic, signal: AbortSignal): Promise<boolean> {
  const isThere = (): boolean => traffic.closed || !frameIds.some((id) => traffic.leaving.has(id));
  if (!(await waitFor(isThere, LONGEST_LANDING_MS, signal))) return false;
  const isComplete = async (): Promise<boolean> =>
    (await browser.tabs.get(tabId).catch(() => undefined))?.status !== 'loading' && traffic.requests.size === 0;
  // The tab's own status is asked too, because a late event of the page before can look like this one's arrival.
  if (traffic.moved || traffic.arrived.has(0) || traffic.cancelled) await waitFor(isComplete, LONGEST_TAIL_MS, signal);
  return true;
}
