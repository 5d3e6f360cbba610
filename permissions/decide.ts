import { isPrivateNetwork } from '@/lib/private-network';
import { isConnection } from '@/schema/connections/connection';
import { highest } from '@/schema/levels';
import { OWN_PLACES } from '@/schema/names';
import type { Level, Reach, Reason } from '@/schema/policy';
import { reasonsFromOutsideContent } from './flows';
import { buttonIsGranted, type Grants, isGranted, type JudgedCall } from './grants';
import { rulesFor, standingAccess } from './rules';
import { effectsOf, type Seen } from './seen';
import { covers, siteOf } from './sites';

export type Denial = 'tool_off' | 'not_web' | 'blocked' | 'secret_field' | 'private_network';
export type Decision =
  { verdict: 'allow' } | { verdict: 'ask'; reasons: Reason[] } | { verdict: 'deny'; denial: Denial };

export const levelOf = (declared: Level, { level = declared }: Reach): Level => highest(declared, level);

/** The whole policy. A denial wins, and everything that must be asked is returned together. */
export function decide(call: JudgedCall, seen: Seen, grants: Grants): Decision {
  const denial = denialOf(call, seen, grants);
  if (denial) return { verdict: 'deny', denial };

  const reasons: Reason[] = [];
  const { site, buttons = [] } = call.reach;
  if (call.level === 'dangerous') reasons.push({ kind: 'dangerous' });
  for (const button of buttons)
    if (site && !buttonIsGranted(site, button, grants)) reasons.push({ kind: 'unknown', site, button });
  if (effectsOf(call.tool, call.reach).some((effect) => seen.unknownEffects.includes(effect)))
    reasons.push({ kind: 'repeat' });
  if (call.otherPage) reasons.push({ kind: 'other_page' });
  if (!call.consented) {
    if (site && !isGranted(site, call, grants)) reasons.push({ kind: 'site', site });
    const unseen = (call.reach.sends?.from ?? []).filter(({ id }) => !seen.sources.some((each) => each.id === id));
    const sources = [...seen.sources, ...unseen];
    if (sources.length > 0) reasons.push(...reasonsFromOutsideContent(call, { ...seen, sources }, grants));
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
