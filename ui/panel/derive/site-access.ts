import { t } from '@/lib/words';
import { rulesTouching } from '@/permissions/changes';
import { deniesTool, isBlocked, rulesFor } from '@/permissions/rules';
import { refusalCovers, siteLabel, siteOf, touches } from '@/permissions/sites';
import { FETCHING_TOOL, type Standing, verdictOn, verdictOnFetch } from '@/permissions/verdict';
import type { Access, ChatGrant, SiteRule } from '@/schema/policy';

export const blockingRules = (rules: SiteRule[], site: string): SiteRule[] =>
  rules.filter((rule) => rule.blocked && refusalCovers(rule, site));

export const grantsOn = (grants: ChatGrant[], site: string): ChatGrant[] =>
  grants.filter((grant) => touches(grant.site, site));

export interface ToolAccess {
  verdict: Access;
  /** The rules that make it so. */
  from: SiteRule[];
  isForThisChat: boolean;
  /** Where the tool asks here, but not under another spelling of the site. */
  stillAllowedOn: string[];
  /** Where it asks for the tab, but not to fetch the site's public pages. */
  stillFetches: boolean;
}

export function accessOn(site: string, tool: string, standing: Standing): ToolAccess {
  const { rules, chat } = standing;
  const verdict = verdictOn(site, tool, standing);
  const twins = [...rulesTouching(rules, site), ...grantsOn(chat, site)]
    .map((each) => each.site)
    .filter((other) => touches(other, site) && verdictOn(other, tool, standing) === 'allow');
  const deciding = rulesFor(rules, site).filter((rule) => rule.tools[tool]);
  return {
    verdict,
    from:
      verdict === 'deny'
        ? rules.filter((rule) => deniesTool(rule, tool) && refusalCovers(rule, site))
        : deciding.slice(0, 1),
    isForThisChat: verdict !== verdictOn(site, tool, { ...standing, chat: [] }),
    stillAllowedOn: verdict === 'ask' ? [...new Set(twins)] : [],
    stillFetches:
      verdict === 'ask' && tool === FETCHING_TOOL && !!siteOf(site) && verdictOnFetch(site, standing) === 'allow',
  };
}

/** All the tools' verdicts in a few words. It says "asks first" only if each of them does. */
export function summaryOn(site: string, tools: string[], standing: Standing): [Access, string] {
  const named = { site: siteLabel(site) };
  if (isBlocked(standing.rules, site)) return ['deny', t('Site access for {site}: blocked', named)];
  const all = tools.filter((tool) => !standing.toolsOff.includes(tool)).map((tool) => accessOn(site, tool, standing));
  const isEvery = (access: Access): boolean =>
    all.length > 0 && all.every(({ verdict, isForThisChat }) => verdict === access && !isForThisChat);
  const isLetThrough = ({ verdict, isForThisChat, stillAllowedOn, stillFetches }: ToolAccess): boolean =>
    (verdict === 'allow' && !isForThisChat) || stillAllowedOn.length > 0 || stillFetches;

  if (isEvery('deny')) return ['deny', t('Site access for {site}: not allowed', named)];
  if (isEvery('allow')) return ['allow', t('Site access for {site}: allowed', named)];
  if (all.some(isLetThrough)) return ['allow', t('Site access for {site}: partly allowed', named)];
  if (all.some(({ isForThisChat }) => isForThisChat))
    return ['allow', t('Site access for {site}: allowed in this chat', named)];
  if (all.some(({ verdict }) => verdict === 'deny')) return ['deny', t('Site access for {site}: partly denied', named)];
  return ['ask', t('Site access for {site}: asks first', named)];
}
