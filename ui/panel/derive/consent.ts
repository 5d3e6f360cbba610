import { areGranted } from '@/permissions/host-access';
import { isBlocked } from '@/permissions/rules';
import { hostPattern, hostPatternsWithTwins, siteOf, typedAddress } from '@/permissions/sites';
import type { Attachment } from '@/schema/journal/entries';
import type { SiteRule, Tab } from '@/schema/policy';
import { addressesNamed, parseSlashCommand } from '@/schema/slash-commands';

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
  const wanted = attached.flatMap(({ tab }) => patternsOf(tab?.url, hostPattern));

  const slash = parseSlashCommand(text);
  if (slash) {
    const { does } = slash.command;
    const reads = 'tool' in does && does.tool === 'read_page';
    const hasDocument = attached.some(({ kind }) => kind === 'tab' || kind === 'file');
    const named = reads ? [slash.rest].filter(Boolean) : 'prompt' in does ? addressesNamed(slash) : [];
    if (named.length > 0)
      wanted.push(...named.flatMap((address) => patternsOf(typedAddress(address), hostPatternsWithTwins)));
    else if (reads ? !hasDocument : 'prompt' in does && attached.length === 0)
      wanted.push(...patternsOf(currentTab?.url, hostPattern));
  }

  return [...new Set(wanted)].filter((pattern) => !areGranted(granted, [pattern]));
}
