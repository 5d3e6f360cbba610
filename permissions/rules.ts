import { toolOfGrant } from '@/schema/connections/connection';
import type { Access, SiteRule } from '@/schema/policy';
import { covers, refusalCovers } from './sites';

export const emptyRule = (site: string): SiteRule => ({
  site,
  subdomains: false,
  blocked: false,
  public: false,
  tools: {},
});

export const saysNothing = (rule: SiteRule): boolean =>
  !rule.blocked && !rule.public && Object.keys(rule.tools).length === 0 && !rule.buttons?.length;

export const isBlocked = (rules: SiteRule[], site: string): boolean =>
  rules.some((rule) => rule.blocked && refusalCovers(rule, site));

/** The rules that speak for a site, the most specific first. */
export function rulesFor(rules: SiteRule[], site: string): SiteRule[] {
  const closeness = (rule: SiteRule): number => (rule.site === site ? 2 : Number(covers(rule.site, site)));
  return rules
    .filter((rule) => covers(rule.site, site, rule.subdomains))
    .sort((a, b) => closeness(b) - closeness(a) || b.site.length - a.site.length);
}

/** A grant is for one definition of a connected tool, but a denial is for all of them. */
export const deniesTool = (rule: SiteRule, tool: string): boolean =>
  Object.entries(rule.tools).some(([name, access]) => access === 'deny' && toolOfGrant(name) === toolOfGrant(tool));

/**
 * What the user has set for a tool on a site, if anything. A denial anywhere wins; otherwise the closest rule.
 * Where no rule is that close, "ask" reaches as far as a denial does.
 */
export function standingAccess(rules: SiteRule[], site: string, tool: string): Access | undefined {
  const near = rules.filter((rule) => refusalCovers(rule, site));
  if (near.some((rule) => rule.blocked || deniesTool(rule, tool))) return 'deny';
  const closest = rulesFor(near, site).find((rule) => rule.tools[tool]);
  return closest?.tools[tool] ?? (near.some((rule) => rule.tools[tool] === 'ask') ? 'ask' : undefined);
}

export const isMarkedPublic = (rules: SiteRule[], site: string): boolean =>
  rulesFor(rules, site).some((rule) => rule.public);
