import { DESCRIPTIONS, grantName, isConnection } from '@/schema/connection';
import { withoutFragment } from '@/schema/fragment';
import { OWN_PLACES } from '@/schema/names';
import { type ChatGrant, changesThings, Level, type Reach, type Reason, type SiteRule } from '@/schema/policy';
import { isPrivateNetwork } from '@/schema/private-network';
import { isMarkedPublic, rulesFor, standingAccess } from './rules';
import { effectsOf, type Seen } from './seen';
import { covers, siteOf } from './sites';
import { usesOnlyWordsOf } from './typed';

export interface JudgedCall {
  tool: string;
  level: Level;
  reach: Reach;
  /** The user asked for this very read, by a slash command or an attachment. It lifts no denial. */
  consented?: boolean;
  /** A server chose the address, not the model. */
  redirected?: boolean;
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

export type Denial = 'tool_off' | 'not_web' | 'blocked' | 'secret_field' | 'private_network';
export type Decision =
  { verdict: 'allow' } | { verdict: 'ask'; reasons: Reason[] } | { verdict: 'deny'; denial: Denial };

export const levelOf = (declared: Level, { level = declared }: Reach): Level =>
  Level.options.indexOf(level) > Level.options.indexOf(declared) ? level : declared;

/** The whole policy. A denial wins, and everything that must be asked is returned together. */
export function decide(call: JudgedCall, seen: Seen, grants: Grants): Decision {
  const denial = denialOf(call, seen, grants);
  if (denial) return { verdict: 'deny', denial };

  const reasons: Reason[] = [];
  if (call.level === 'dangerous') reasons.push({ kind: 'dangerous' });
  if (effectsOf(call.tool, call.reach).some((effect) => seen.unknownEffects.includes(effect)))
    reasons.push({ kind: 'repeat' });
  if (!call.consented) {
    const { site } = call.reach;
    if (site && !isGranted(site, call, grants)) reasons.push({ kind: 'site', site });
    if (seen.sources.length > 0) reasons.push(...reasonsFromOutsideContent(call, seen, grants));
  }
  return reasons.length > 0 ? { verdict: 'ask', reasons } : { verdict: 'allow' };
}

function denialOf({ tool, reach }: JudgedCall, seen: Seen, { rules, toolsOff }: Grants): Denial | undefined {
  const { site, address, sends } = reach;
  const isDenied = (target: string): boolean => standingAccess(rules, target, tool) === 'deny';
  if (toolsOff.includes(tool)) return 'tool_off';
  const isPlace = (target: string): boolean => OWN_PLACES.has(target) || (isConnection(target) && !!reach.connection);
  if ((site && !isPlace(site) && !siteOf(site)) || (address !== undefined && !siteOf(address))) return 'not_web';
  if (reach.secretField) return 'secret_field';
  // A built-in service has fallbacks: the call goes ahead while one is left, and its client refuses the others.
  if (!site) return sends?.to.every(isDenied) ? 'blocked' : undefined;

  const touched = [site, ...(sends?.to ?? [])];
  if (touched.some(isDenied)) return 'blocked';
  const usersOwn = [...seen.openedSites, ...seen.typedAddresses, ...(reach.tab ? [reach.tab.url] : [])];
  const isUnknownPrivate = (target: string): boolean =>
    !OWN_PLACES.has(target) &&
    isPrivateNetwork(target) &&
    rulesFor(rules, target).length === 0 &&
    !usersOwn.some((known) => covers(known, target));
  // A stored copy was let through when it was fetched, and a connection when the user added it.
  return !reach.storedId && !reach.connection && touched.some(isUnknownPrivate) ? 'private_network' : undefined;
}

function toolIsGranted(site: string, tool: string, { rules, chat }: Grants): boolean {
  const standing = standingAccess(rules, site, tool);
  const forChat = chat.some((grant) => grant.kind === 'tool' && grant.tool === tool && covers(grant.site, site));
  return standing === 'allow' || (standing !== 'deny' && forChat);
}

function isGranted(site: string, { tool, level, reach }: JudgedCall, grants: Grants): boolean {
  if (toolIsGranted(site, grantName(tool, reach.definition), grants)) return true;
  const isPublicFetch = level === 'read' && reach.address !== undefined && !reach.tab && !isPrivateNetwork(site);
  return isPublicFetch && grants.readPublicPages && standingAccess(grants.rules, site, tool) !== 'ask';
}

/** A known address also stands for itself without its fragment, but the model may not add one. */
function isAmong(address: string, known: string[]): boolean {
  const { href } = new URL(address);
  return known.some(
    (each) => URL.canParse(each) && [each, withoutFragment(each)].some((form) => new URL(form).href === href),
  );
}

function reasonsFromOutsideContent(call: JudgedCall, seen: Seen, grants: Grants): Reason[] {
  const { site, address, sends, savesMemory } = call.reach;
  const reasons: Reason[] = savesMemory ? [{ kind: 'memory' }] : [];
  const isUsersOwn =
    sends?.plain === 'always' ||
    (sends?.plain === 'if_typed' && usesOnlyWordsOf(sends.text, seen.typedText)) ||
    (address !== undefined && isAmong(address, seen.typedAddresses));
  if (!sends || isUsersOwn) return reasons;

  // For a write every source counts, so that one site cannot steer what is done on another.
  const writes = changesThings(call.level);
  const sources = seen.sources
    // Descriptions are in every chat, so counting them here would leave no standing grant to write in force.
    .filter(({ id }) => id !== DESCRIPTIONS)
    .filter((source) => writes || (source.private && !isMarkedPublic(grants.rules, source.id)));
  for (const to of site && isConnection(site) ? [site] : sends.to) {
    for (const source of sources) {
      const approved = grants.chat.some(
        (grant) => grant.kind === 'flow' && grant.source.id === source.id && covers(grant.site, to),
      );
      if (!approved && !covers(source.id, to)) reasons.push({ kind: 'flow', source, to });
    }
  }

  const mayWrite = site !== undefined && grants.writingTools.some((tool) => toolIsGranted(site, tool, grants));
  if (address && !call.redirected && !mayWrite && !isAmong(address, seen.links)) reasons.push({ kind: 'made_up' });
  return reasons;
}
