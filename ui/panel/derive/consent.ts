import { areGranted } from '@/permissions/host-access';
import { isBlocked } from '@/permissions/rules';
import { hostPattern, hostPatternsWithTwins, siteOf, typedAddress } from '@/permissions/sites';
import type { Attachment } from '@/schema/journal/entries';
import type { SiteRule, Tab } from '@/schema/policy';
import { pagesRead } from '@/schema/slash-commands';

interface Outgoing {
  text: string;
  /** One for each attachment. */
  attached: { kind: Attachment['kind']; tab?: Tab }[];
  currentTab?: Tab;
}

/** The host permissions still missing for the pages that a message attaches or names. */
export function patternsToRequest(
  { text, attached, currentTab }: Outgoing,
  rules: SiteRule[],
  granted: string[],
): string[] {
  const patternsOf = (address: string | undefined, patterns: (site: string) => string | string[]): string[] => {
    const site = address && siteOf(address);
    return site && !isBlocked(rules, site) ? [patterns(site)].flat() : [];
  };
  const { named, current } = pagesRead(text, attached);
  const wanted = [
    ...attached.flatMap(({ tab }) => patternsOf(tab?.url, hostPattern)),
    ...named.flatMap((address) => patternsOf(typedAddress(address), hostPatternsWithTwins)),
    ...(current ? patternsOf(currentTab?.url, hostPattern) : []),
  ];
  return [...new Set(wanted)].filter((pattern) => !areGranted(granted, [pattern]));
}
