// What the user's grants cover.

import { isPrivateNetwork } from '@/lib/private-network';
import { grantName } from '@/schema/connections/connection';
import { changesThings } from '@/schema/levels';
import { PUBLIC_PAGES } from '@/schema/names';
import type { ChatGrant, Level, Reach, SiteRule } from '@/schema/policy';
import { rulesFor, standingAccess } from './rules';
import { covers } from './sites';

export interface JudgedCall {
  tool: string;
  level: Level;
  reach: Reach;
  /** The user asked for this very read, by a slash command or an attachment. It lifts no denial. */
  consented?: boolean;
  /** The tab has left the page that the user meant, and not by the run's doing. */
  otherPage?: boolean;
  /** Set when a server chose the address: the one that the call began with. */
  redirectedFrom?: string;
  /** What the tool's other calls of this step would send. */
  alongside?: string[];
}

export interface Grants {
  rules: SiteRule[];
  /** This chat's own. */
  chat: ChatGrant[];
  toolsOff: string[];
  readPublicPages: boolean;
  /** The tools that write to sites. A site where one is allowed may be sent the chat's text anyway. */
  writingTools: string[];
}

function toolIsGranted(site: string, tool: string, { rules, chat }: Grants): boolean {
  const standing = standingAccess(rules, site, tool);
  const forChat = chat.some((grant) => grant.kind === 'tool' && grant.tool === tool && covers(grant.site, site));
  return standing === 'allow' || (standing !== 'deny' && forChat);
}

/** For a read: whether it is of an address on the open web, and so without cookies. */
export const isPublicFetch = ({ site, address, tab }: Reach): boolean =>
  site !== undefined && address !== undefined && !tab && !isPrivateNetwork(site);

export function isGranted(site: string, { tool, level, reach }: JudgedCall, grants: Grants): boolean {
  if (toolIsGranted(site, grantName(tool, reach.definition), grants)) return true;
  if (reach.like && toolIsGranted(site, reach.like, grants)) return true;
  const anyPublicPage = grants.readPublicPages || toolIsGranted(PUBLIC_PAGES, tool, grants);
  return (
    anyPublicPage && level === 'read' && isPublicFetch(reach) && standingAccess(grants.rules, site, tool) !== 'ask'
  );
}

export const mayWriteTo = (site: string, call: JudgedCall, grants: Grants): boolean =>
  grants.writingTools.some((tool) => toolIsGranted(site, tool, grants)) ||
  (changesThings(call.level) && call.reach.site === site && isGranted(site, call, grants));

export const buttonIsGranted = (site: string, name: string, { rules, chat }: Grants): boolean =>
  rulesFor(rules, site).some(({ buttons }) => buttons?.includes(name)) ||
  chat.some((grant) => grant.kind === 'button' && grant.name === name && covers(grant.site, site));
