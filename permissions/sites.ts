import { t } from '@/lib/words';
import { connectionLabel, isConnection } from '@/schema/connections/connection';
import { DEVICE_URL } from '@/schema/device';
import { OWN_PLACES } from '@/schema/names';
import type { SiteRule } from '@/schema/policy';

/** The origin of an http(s) address, normalised. Anything else is not a site. */
export function siteOf(address: string): string | undefined {
  if (!URL.canParse(address)) return undefined;
  const url = new URL(address);
  if (url.protocol !== 'http:' && url.protocol !== 'https:') return undefined;
  // `example.com.` is the same host, and would otherwise slip past a block.
  url.hostname = url.hostname.replace(/\.+$/, '');
  return url.origin;
}

/** An address as people type it: the scheme may be missing. */
export function typedAddress(text: string): string {
  const trimmed = text.trim();
  const hasScheme = /^[a-z][a-z\d+.-]*:(?!\d+(?:[/?#]|$))/i.test(trimmed);
  if (hasScheme) return trimmed;
  // Machines on a local network seldom have certificates.
  return /^(?:[^./:]+|[\d.]+|\[.*\])(?:[:/?#]|$)/.test(trimmed) ? `http://${trimmed}` : `https://${trimmed}`;
}

/** How a site is named to people. */
export function siteLabel(site: string): string {
  if (isConnection(site)) return connectionLabel(site);
  if (site === DEVICE_URL) return t('this device');
  return OWN_PLACES.get(site) ?? ((URL.canParse(site) && new URL(site).host.replace(/^www\./, '')) || site);
}

// `www.com` is no twin of `com`.
const withoutWww = (hostname: string): string => hostname.replace(/\.+$/, '').replace(/^www\.(?=.+\.)/, '');

function hostCovers(granted: URL, used: URL, subdomains: boolean): boolean {
  const base = withoutWww(granted.hostname);
  return withoutWww(used.hostname) === base || (subdomains && used.hostname.endsWith(`.${base}`));
}

/** Whether what was given to `granted` holds for `used`: itself, its `www.` twin and its upgrade to https. */
export function covers(granted: string, used: string, subdomains = false): boolean {
  if (granted === used) return true;
  if (!siteOf(granted) || !siteOf(used)) return false;
  const [from, to] = [new URL(granted), new URL(used)];
  const downgrade = from.protocol === 'https:' && to.protocol === 'http:';
  return !downgrade && from.port === to.port && hostCovers(from, to, subdomains);
}

/** Whether what was given to `granted` holds for any spelling of `site`: with or without `www.`, in either scheme. */
export const touches = (granted: string, site: string, subdomains = false): boolean =>
  covers(granted, site, subdomains) || covers(granted.replace(/^https:/, 'http:'), site, subdomains);

/** A refusal reaches further than a grant: over both schemes and, unless it names a port, over every port. */
export function refusalCovers(rule: SiteRule, used: string): boolean {
  if (rule.site === used) return true;
  if (!siteOf(rule.site) || !siteOf(used)) return false;
  const [from, to] = [new URL(rule.site), new URL(used)];
  return (from.port === '' || from.port === to.port) && hostCovers(from, to, rule.subdomains);
}

/** The browser's host permission for a site. It has no port, because Firefox grants such a pattern in name only. */
export function hostPattern(site: string): string {
  const { protocol, hostname } = new URL(site);
  return `${protocol}//${hostname}/*`;
}

/** With those of the twins that `covers` accepts, so that a redirect to one needs no second prompt. */
export function hostPatternsWithTwins(site: string): string[] {
  const { protocol, hostname } = new URL(site);
  const bare = withoutWww(hostname);
  const named = /\.[a-z][^.]*$/i.test(bare);
  const hosts = named ? [bare, `www.${bare}`] : [hostname];
  return [...new Set([protocol, 'https:'])].flatMap((scheme) => hosts.map((host) => `${scheme}//${host}/*`));
}

/** The host permissions that a rule's grants can use. */
export function rulePatterns(rule: SiteRule): string[] {
  if (!siteOf(rule.site) || rule.blocked || !Object.values(rule.tools).includes('allow')) return [];
  const patterns = hostPatternsWithTwins(rule.site);
  if (!rule.subdomains) return patterns;
  return patterns.filter((pattern) => !pattern.includes('//www.')).map((pattern) => pattern.replace('//', '//*.'));
}
