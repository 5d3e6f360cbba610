import { reachOfFetch } from '@/agent/calls/reach-context';
import type { Grants, JudgedCall } from '@/permissions/grants';
import { emptyRule } from '@/permissions/rules';
import type { Seen } from '@/permissions/seen';
import { addressesIn } from '@/permissions/typed';
import type { SiteRule } from '@/schema/policy';

export const rule = (site: string, changes: Partial<SiteRule> = {}) => ({ ...emptyRule(site), ...changes });
export const reading = (site: string, changes: Partial<SiteRule> = {}) =>
  rule(site, { tools: { read_page: 'allow' }, ...changes });

export const grants = (changes: Partial<Grants> = {}): Grants => ({
  rules: [],
  chat: [],
  toolsOff: [],
  readPublicPages: false,
  writingTools: ['act_on_page'],
  ...changes,
});

export const seen = (changes: Partial<Seen> = {}, typed = ''): Seen => ({
  sources: [],
  typedText: [typed],
  typedAddresses: addressesIn(typed),
  links: [],
  readings: [],
  shortNames: [],
  openedSites: [],
  unknownEffects: [],
  ...changes,
});

export const fetching = (address: string): JudgedCall => ({
  tool: 'read_page',
  level: 'read',
  reach: reachOfFetch(address),
});

export const searching = (text: string): JudgedCall => ({
  tool: 'search_web',
  level: 'read',
  reach: { sends: { to: ['https://search.test'], text, plain: 'if_typed' } },
});

export const typing = (site: string, level: 'write' | 'dangerous' = 'write'): JudgedCall => ({
  tool: 'act_on_page',
  level,
  reach: { site, tab: { id: 1, url: `${site}/`, title: '' }, sends: { to: [site], text: 'hello' } },
});
