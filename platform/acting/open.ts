import { browser } from 'wxt/browser';
import { covers, siteLabel, siteOf, typedAddress } from '@/permissions/sites';
import { tabWithDocument } from '@/platform/tabs';
import type { Opened } from '@/schema/acting/acting';
import type { Permit } from '@/schema/ports';
import { Redirected, ToolError } from '@/schema/tool-error';
import { hostToTell } from './changes';
import { BLANK } from './traffic';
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
export async function open(address: string, permit: Permit): Promise<Opened> {
  const { reach } = permit;
  const first = reach.detail?.first;
  const id = await tabToUse(permit);
  const onRequest = (): void => permit.onExchange({ method: 'GET', url: address });
  const { traffic, landed, next } = await travel({ tabId: id, address, isHop: !!first, onRequest }, permit);

  const tab = await tabWithDocument(id);
  if (!tab)
    throw new ToolError('no_tab', 'The tab was closed before the page had loaded. The address may be a download.');
  if (next !== undefined) throw new Redirected(next, id);
  if (!landed) return { tab: id, note: 'It is still loading.' };
  if (traffic.error)
    throw new ToolError('not_opened', `The browser showed no page in tab ${id} (${traffic.error}). Check the address.`);
  if (traffic.cancelled && !traffic.arrived.has(0)) {
    if (!reach.tab) await browser.tabs.remove(id);
    throw new ToolError('not_opened', 'The address gave no page. It may be a download, or the user stopped it.');
  }
  const [asked = '', site = ''] = [siteOf(typedAddress(first ?? address)), siteOf(tab.url)];
  if (site && (await permit.isDenied(site)))
    throw new ToolError('denied', 'The address led to a site that the user does not allow. Do not use that tab.');
  if (covers(asked, site)) return { tab: id };
  // The site chose that name.
  permit.onSource({ id: asked, label: siteLabel(asked), private: false });
  return { tab: id, note: `It led on to ${await hostToTell(tab.url, permit)}.` };
}
