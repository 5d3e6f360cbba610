import { browser } from 'wxt/browser';
import type { Permit } from '@/schema/ports';
import { ToolError } from '@/schema/tool-error';
import { callOff, noteRefresh, tellPage, whileHeld } from './hold';
import { isSlow, patiently } from './script';
import { land, type Traffic, waitFor, watchTraffic } from './traffic';

/** The browser does not say when the user answers a page's "Leave?" with no. */
const LONGEST_DEPARTURE_MS = 60_000;
const LONGEST_ANSWER_MS = 60_000;
/** Many a page that only passes the tab on does so just after it has loaded. */
const LINGER_MS = 300;
const LONGEST_REFRESH_MS = 10_000;
const REFRESH_MARGIN_MS = 2000;

export interface Leg {
  tabId: number;
  address: string;
  /** The tab was on its way there, and was held. */
  isHop: boolean;
  onRequest?(): void;
}

export interface Arrival {
  traffic: Traffic;
  landed: boolean;
  /** The hop that was held. */
  next?: string;
}

/** A hop is made by the page where it can be: that keeps a form's fields, and leaves no step in the tab's history. */
async function setOut({ tabId, address, isHop }: Leg): Promise<void> {
  if (!isHop || !(await tellPage(tabId, { hold: 'go', address }))) await browser.tabs.update(tabId, { url: address });
}

/** Makes one request in a tab, and follows it no further. */
export function travel(leg: Leg, limits: Pick<Permit, 'signal' | 'waitForUser'>): Promise<Arrival> {
  const { tabId, address } = leg;
  const { signal } = limits;
  return whileHeld(tabId, address, async (hold) => {
    signal.throwIfAborted();
    const traffic = watchTraffic(signal)(tabId);
    // Firefox loads each API at its first use, and adds the listeners only then.
    await browser.webNavigation.getFrame({ tabId, frameId: 0 }).catch(() => {});
    signal.throwIfAborted();
    const hasLeft = setOut(leg).then(() =>
      waitFor(() => traffic.moved || traffic.closed, LONGEST_DEPARTURE_MS, signal),
    );
    const isAnswered = async (): Promise<boolean> =>
      traffic.arrived.has(0) ||
      traffic.closed ||
      (!traffic.leaving.has(0) && (await browser.tabs.get(tabId).catch(() => undefined))?.status !== 'loading');
    try {
      if (!(await patiently(limits, hasLeft)))
        throw new ToolError(
          'not_opened',
          'The tab stayed where it was. The user may have chosen not to leave its page.',
        );
      leg.onRequest?.();
      if (!(await waitFor(isAnswered, LONGEST_ANSWER_MS, signal)))
        throw new ToolError('not_opened', 'The site did not answer in time, so the page was not opened.');
    } catch (error) {
      // An answer that came after the hold could lead anywhere.
      if ((traffic.moved || signal.aborted) && !traffic.arrived.has(0)) await callOff(tabId);
      throw error;
    }
    // A page that has set out may never finish loading.
    const setsOut = waitFor(() => hold.next !== undefined, Number.POSITIVE_INFINITY, signal);
    const landed = await Promise.race([land(tabId, [0], traffic, signal), setsOut]);
    // A page that shows a dialog does not answer.
    const asking = tellPage(tabId, { hold: 'refresh' }).then((content) => noteRefresh(hold, content));
    await Promise.race([isSlow(asking, REFRESH_MARGIN_MS), setsOut]);
    const { refreshMs = Number.POSITIVE_INFINITY } = hold;
    const lingerMs = refreshMs <= LONGEST_REFRESH_MS ? refreshMs + REFRESH_MARGIN_MS : LINGER_MS;
    await waitFor(() => hold.next !== undefined || traffic.closed, lingerMs, signal);
    return { traffic, landed, next: hold.next };
  });
}
