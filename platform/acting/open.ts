import { browser } from 'wxt/browser';
import { covers, siteLabel, siteOf, typedAddress } from '@/permissions/sites';
import { watchDownloads } from '@/platform/files/downloads';
import type { FileShelf } from '@/platform/files/shelf';
import { tabWithDocument } from '@/platform/tabs';
import type { Opened } from '@/schema/acting/acting';
import type { Permit } from '@/schema/ports';
import { Redirected, ToolError } from '@/schema/tool-error';
import { hostToTell } from './changes';
import { BLANK, watchTraffic } from './traffic';
import { travel } from './travel';

/** A new tab starts empty, because it can be held only once it has an id. */
async function tabToUse({ reach: { tab } }: Permit): Promise<number> {
  if (!tab) return (await browser.tabs.create({ url: BLANK })).id ?? -1;
  const now = await tabWithDocument(tab.id);
  if (now && siteOf(now.url) === siteOf(tab.url)) return tab.id;
  throw new ToolError('page_changed', 'The tab was closed or went elsewhere, so nothing was opened.', {
    retryable: true,
  });
}

/**
 * Tells the model where the tab is, and nothing of the page: to open a site is not to read it.
 * A hop is thrown as `Redirected`, so that the policy decides it before it is made.
 */
export async function open(address: string, permit: Permit, shelf: FileShelf): Promise<Opened> {
  const { reach } = permit;
  const first = reach.detail?.first;
  const id = await tabToUse(permit);
  const downloads = watchDownloads(watchTraffic(permit.signal), permit, shelf);
  const onRequest = (): void => permit.onExchange({ method: 'GET', url: address });
  const { traffic, landed, next } = await travel({ tabId: id, address, isHop: !!first, onRequest }, permit);

  const note = next === undefined && (await downloads.report(id)).join(' ');
  const tab = await tabWithDocument(id);
  if (note) {
    const staysOpen = tab && (reach.tab || traffic.arrived.has(0));
    if (tab && !staysOpen) await browser.tabs.remove(id).catch(() => {});
    return { ...(staysOpen && { tab: id }), note };
  }
  if (!tab) throw new ToolError('no_tab', 'The tab was closed before the page had loaded.');
  if (next !== undefined) throw new Redirected(next, id);
  if (!landed) return { tab: id, note: 'It is still loading.' };
  if (traffic.error)
    throw new ToolError('not_opened', `The browser showed no page in tab ${id} (${traffic.error}). Check the address.`);
  if (traffic.cancelled && !traffic.arrived.has(0)) {
    if (!reach.tab) await browser.tabs.remove(id);
    throw new ToolError('not_opened', 'The address gave no page. The user may have stopped it.');
  }
  const [asked = '', site = ''] = [siteOf(typedAddress(first ?? address)), siteOf(tab.url)];
  if (site && (await permit.isDenied(site)))
    throw new ToolError('denied', 'The address led to a site that the user does not allow. Do not use that tab.');
  if (covers(asked, site)) return { tab: id };
  // The site chose that name.
  permit.onSource({ id: asked, label: siteLabel(asked), private: false });
  return { tab: id, note: `It led on to ${await hostToTell(tab.url, permit)}.` };
}
