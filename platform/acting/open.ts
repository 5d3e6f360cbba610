import { browser } from 'wxt/browser';
import { covers, siteLabel, siteOf } from '@/permissions/sites';
import { tabWithDocument } from '@/platform/tabs';
import type { Opened } from '@/schema/acting';
import { ToolError } from '@/schema/tool-error';
import type { Binding } from '@/schema/world';
import { hostToTell } from './changes';
import { patiently } from './script';
import { land, waitFor, watchTraffic } from './traffic';

/** The browser does not say when the user answers a page's "Leave?" with no. */
const LONGEST_DEPARTURE_MS = 60_000;

/** Tells the model where the tab is, and nothing of the page: to open a site is not to read it. */
export async function open(url: string, binding: Binding): Promise<Opened> {
  const { reach, signal } = binding;
  const trafficOf = watchTraffic(signal);
  const leaving = reach.tab && (await tabWithDocument(reach.tab.id));
  if (reach.tab && (!leaving || siteOf(leaving.url) !== siteOf(reach.tab.url)))
    throw new ToolError('page_changed', 'The tab was closed or went elsewhere, so nothing was opened.', {
      retryable: true,
    });
  const { id = -1 } = (await (leaving ? browser.tabs.update(leaving.id, { url }) : browser.tabs.create({ url }))) ?? {};
  const traffic = trafficOf(id);
  const left = await patiently(
    binding,
    waitFor(() => traffic.moved || traffic.closed, LONGEST_DEPARTURE_MS, signal),
  );
  if (!left)
    throw new ToolError('not_opened', 'The tab stayed where it was. The user may have chosen not to leave its page.');
  const landed = await land(id, [0], traffic, signal);

  const tab = await tabWithDocument(id);
  if (!tab)
    throw new ToolError('no_tab', 'The tab was closed before the page had loaded. The address may be a download.');
  if (!landed) return { tab: id, note: 'It is still loading.' };
  if (traffic.error)
    throw new ToolError('not_opened', `The browser showed no page in tab ${id} (${traffic.error}). Check the address.`);
  if (traffic.cancelled && !traffic.arrived.has(0))
    throw new ToolError('not_opened', 'The address gave no page. It may be a download, or the user stopped it.');
  const [asked = '', site = ''] = [reach.site, siteOf(tab.url)];
  if (site && (await binding.isDenied(site)))
    throw new ToolError('denied', 'The address led to a site that the user does not allow. Do not use that tab.');
  if (covers(asked, site)) return { tab: id };
  // The site chose that name.
  binding.onSource({ id: asked, label: siteLabel(asked), private: false });
  return { tab: id, note: `It led on to ${await hostToTell(tab.url, binding)}.` };
}
