import type { ChatGrant, SiteRule } from '@/schema/policy';
import { hostPatternsWithTwins, rulePatterns, siteOf } from './sites';

export interface HostUsers {
  rules: SiteRule[];
  chatGrants: ChatGrant[];
  /** The addresses of saved models and of the search engine. */
  servers: string[];
}

/** The host permissions that something the user has granted or set up still needs. */
export function neededPatterns({ rules, chatGrants, servers }: HostUsers): Set<string> {
  const sites = [...chatGrants.map(({ site }) => site), ...servers].filter(siteOf);
  return new Set([...rules.flatMap(rulePatterns), ...sites.flatMap(hostPatternsWithTwins)]);
}
