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

/** Whether a granted match pattern includes a wanted one. Ours never have a port or a path. */
function includes(granted: string, wanted: string): boolean {
  if (granted === '<all_urls>') return true;
  const [scheme, , host = ''] = granted.split('/');
  const [wantedScheme, , wantedHost] = wanted.split('/');
  if (scheme !== '*:' && scheme !== wantedScheme) return false;
  return host === wantedHost || (host.startsWith('*') && `.${wantedHost}`.endsWith(host.slice(1)));
}

export const areGranted = (granted: string[], patterns: string[]): boolean =>
  patterns.every((wanted) => granted.some((pattern) => includes(pattern, wanted)));
