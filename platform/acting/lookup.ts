import { privateSite } from '@/permissions/seen';
import { siteOf } from '@/permissions/sites';
import type { FileShelf } from '@/platform/files/shelf';
import { tabWithDocument } from '@/platform/tabs';
import type { Action } from '@/schema/acting/acting';
import { ACT_TOOL, OWN_TABLES } from '@/schema/names';
import type { Tab } from '@/schema/policy';
import { ToolError } from '@/schema/tool-error';
import type { ActingLookup } from '@/schema/tool-ports';
import { isSlow } from './script';
import { findSteps } from './steps';

/** No timeout covers a lookup, and a page's dialog would hold it for good. */
const LONGEST_LOOK_MS = 10_000;

async function inspect(
  isDenied: FileShelf['isDenied'],
  chatId: string,
  tab: Tab,
  actions: Action[],
): ReturnType<ActingLookup['inspect']> {
  const isOff = (site: string): Promise<boolean> => isDenied(site, 'act_on_page');
  const pageSite = siteOf(tab.url) ?? '';
  if (await isOff(pageSite)) return { reach: { site: pageSite }, sites: [pageSite], steps: [] };

  const finding = findSteps(chatId, tab.id, actions, isOff);
  if (await isSlow(finding, LONGEST_LOOK_MS)) {
    const message =
      'The page is not responding, so nothing was done. It may show a dialog, which only the user can answer.';
    throw new ToolError('page_busy', message, { retryable: true });
  }
  const { steps, site = pageSite } = await finding;
  const destinations = steps.flatMap(({ target }) => siteOf(target?.leadsTo ?? '') ?? []);
  return { reach: { site, source: privateSite(site) }, sites: [...new Set([site, ...destinations])], steps };
}

export const actingLookup = ({ isDenied, contentOf }: FileShelf): ActingLookup => ({
  async measure(content, site) {
    const place = 'tableId' in content ? OWN_TABLES : site;
    if (place && (await isDenied(place, ACT_TOOL)))
      throw new ToolError('denied', 'The user does not allow the use of that file or table.');
    const { size, type } = await contentOf(content);
    return { size, type };
  },
  inspect: (chatId, tab, actions) => inspect(isDenied, chatId, tab, actions),
  async tabToLeave(id) {
    const tab = await tabWithDocument(id);
    if (!tab) throw new ToolError('no_tab', `Tab ${id} is closed or never existed. Leave out tab to open a new one.`);
    const site = siteOf(tab.url);
    if (site && (await isDenied(site, 'open_page')))
      throw new ToolError('denied', 'The user does not allow this in that tab. Leave out tab to open a new one.');
    return tab;
  },
});
