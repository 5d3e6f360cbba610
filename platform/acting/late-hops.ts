// A page that Sidehand has opened may set out only later, when no call is left to ask the user.
import { covers, hostPattern, siteOf } from '@/permissions/sites';
import { hasAccess } from '@/platform/host-permissions';
import { stayAwakeFor } from '@/platform/lifetime';
import type { Permit } from '@/schema/ports';
import { serveHolds, tellPage } from './hold';
import { travel } from './travel';

const MOST_HOPS = 10;

/** Within its site it goes on, still held. The hop that would leave the site is not made. */
async function followWithinSite(tabId: number, from: string, to: string): Promise<void> {
  const over = new AbortController();
  try {
    let address: string | undefined = to;
    for (let hops = 0; address !== undefined; hops++) {
      const site = siteOf(address);
      if (hops > MOST_HOPS || !site || !covers(siteOf(from) ?? '', site) || !(await hasAccess([hostPattern(site)])))
        return void (await tellPage(tabId, { hold: 'kept-from', address }));
      const limits: Parameters<typeof travel>[1] = { signal: over.signal, waitForUser: (_why, work) => work };
      address = (await travel({ tabId, address, isHop: true }, limits)).next;
    }
  } finally {
    over.abort();
  }
}

export const serveOpenedPages = (): Promise<void> =>
  serveHolds((...hop) => void stayAwakeFor(followWithinSite(...hop)).catch(() => {}));

/** For the model, which would otherwise take a page that only passes the tab on for the one that it wanted. */
export async function notesOfHold(tabId: number, { isDenied }: Permit): Promise<string[]> {
  const address = await tellPage(tabId, { hold: 'wanted' });
  const site = typeof address === 'string' && siteOf(address);
  if (!site) return [];
  return [
    (await isDenied(site))
      ? 'The page tried to go on to a blocked site, and was stopped.'
      : `The page tried to go on to ${String(address).slice(0, 2000)} and was stopped. open_page can follow it.`,
  ];
}
