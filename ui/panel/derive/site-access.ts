import { emptyRule, rulesFor, standingAccess } from '@/permissions/rules';
import { covers, refusalCovers } from '@/permissions/sites';
import type { Access, ChatGrant, SiteRule } from '@/schema/policy';

const ownRule = (rules: SiteRule[], site: string): SiteRule =>
  rules.find((rule) => rule.site === site) ?? emptyRule(site);

const withAccess = (rule: SiteRule, tool: string, access: Access): SiteRule => ({
  ...rule,
  tools: { ...rule.tools, [tool]: access },
});

export const blockingRules = (rules: SiteRule[], site: string): SiteRule[] =>
  rules.filter((rule) => rule.blocked && refusalCovers(rule, site));

const denyingRules = (rules: SiteRule[], site: string, tool: string): SiteRule[] =>
  rules.filter((rule) => rule.tools[tool] === 'deny' && refusalCovers(rule, site));

/** What applies to a tool on a site, and the rules that make it so. */
export function accessOn(rules: SiteRule[], site: string, tool: string): { access: Access; from: SiteRule[] } {
  const access = standingAccess(rules, site, tool) ?? 'ask';
  if (access === 'deny') return { access, from: denyingRules(rules, site, tool) };
  const closest = rulesFor(rules, site).find((rule) => rule.tools[tool]);
  return { access, from: closest ? [closest] : [] };
}

/** The rules to save so that `access` applies. A denial wins from any rule, so each of those goes back to asking. */
export function rulesToSet(rules: SiteRule[], site: string, tool: string, access: Access): SiteRule[] {
  const overruling = access === 'deny' ? [] : denyingRules(rules, site, tool).filter((rule) => rule.site !== site);
  return [withAccess(ownRule(rules, site), tool, access), ...overruling.map((rule) => withAccess(rule, tool, 'ask'))];
}

export function rulesToBlock(rules: SiteRule[], site: string, blocked: boolean): SiteRule[] {
  return (blocked ? [ownRule(rules, site)] : blockingRules(rules, site)).map((rule) => ({ ...rule, blocked }));
}

export const grantsOn = (grants: ChatGrant[], site: string): ChatGrant[] =>
  grants.filter((grant) => covers(grant.site, site));
