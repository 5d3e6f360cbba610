// What the panel and the settings show: the policy's own verdict on a plain use of a tool, before the chat has seen anything.

import { isPrivateNetwork } from '@/lib/private-network';
import { isConnection, toolOfGrant } from '@/schema/connections/connection';
import type { Access, Reach } from '@/schema/policy';
import { decide } from './decide';
import type { Grants } from './grants';
import { seenIn } from './seen';
import { siteOf } from './sites';

export type Standing = Omit<Grants, 'writingTools'>;

const verdictFor = (tool: string, reach: Reach, standing: Standing): Access =>
  decide({ tool, level: 'read', reach }, seenIn([]), { ...standing, writingTools: [] }).verdict;

/** In an open tab, if `site` is one that a tab can show. `granted` is the tool's `grantName`. */
export function verdictOn(site: string, granted: string, standing: Standing): Access {
  const tool = toolOfGrant(granted);
  const tab = siteOf(site) ? { id: 0, url: site, title: '' } : undefined;
  const connected = isConnection(site) && { connection: site, definition: granted.slice(tool.length + 1) };
  return verdictFor(tool, { site, tab, ...connected }, standing);
}

export const FETCHING_TOOL = 'read_page';

/** On fetching one of the site's pages without cookies. */
export function verdictOnFetch(site: string, standing: Standing): Access {
  const source = { id: site, label: site, private: isPrivateNetwork(site) };
  return verdictFor(FETCHING_TOOL, { site, address: `${site}/`, source }, standing);
}
