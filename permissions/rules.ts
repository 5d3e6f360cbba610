import type { Access, SiteRule } from '@/schema/policy';
import { covers, refusalCovers } from './sites';

export const emptyRule = (site: string): SiteRule => ({
  site,
  subdomains: false,
  blocked: false,
  public: false,
  tools: {},
});

export const isBlocked = (rules: SiteRule[], site: string): boolean =>
  rules.some((rule) => rule.blocked && refusalCovers(rule, site));

/** The rules that speak for a site, the most specific first. */
export function rulesFor(rules: SiteRule[], site: string): SiteRule[] {
  const closeness = (rule: SiteRule): number => (rule.site === site ? 2 : Number(covers(rule.site, site)));
  return rules
    .filter((rule) => covers(rule.site, site, rule.subdomains))
    .sort((a, b) => closeness(b) - closeness(a) || b.site.length - a.site.length);
}

/** What the user has set for a tool on a site, if anything. A denial anywhere wins; otherwise the closest rule. */
export function standingAccess(rules: SiteRule[], site: string, tool: string): Access | undefined {
  if (rules.some((rule) => (rule.blocked || rule.tools[tool] === 'deny') && refusalCovers(rule, site))) return 'deny';
  return rulesFor(rules, site).find((rule) => rule.tools[tool])?.tools[tool];
}

export const isMarkedPublic = (rules: SiteRule[], site: string): boolean =>
  rulesFor(rules, site).some((rule) => rule.public);
