import { t } from '@/lib/words';
import { siteLabel } from '@/permissions/sites';
import type { ToolInfo } from '@/schema/commands';
import { toolOfGrant } from '@/schema/connections/connection';
import { PUBLIC_PAGES } from '@/schema/names';
import type { ChatGrant } from '@/schema/policy';
import { reveal } from '@/ui/panel/derive/reveal';

export const toolTitle = (granted: string, tools: ToolInfo[]): string =>
  tools.find(({ name }) => name === toolOfGrant(granted))?.title ?? toolOfGrant(granted);

/** The name is the page's own text. */
export const buttonTitle = (name: string): string => t('Use the button “{name}”', { name: reveal(name) });

export const buttonsText = (names: string[] = []): string =>
  names.length > 0 ? t('Allowed buttons: {names}', { names: names.map(reveal).join(', ') }) : '';

export function describeGrant(grant: ChatGrant, tools: ToolInfo[]): string {
  if (grant.site === PUBLIC_PAGES) return t('Read public pages without asking');
  const site = siteLabel(grant.site);
  if (grant.kind === 'flow')
    return t('Send what was read from {source} to {site}', { source: grant.source.label, site });
  return `${grant.kind === 'button' ? buttonTitle(grant.name) : toolTitle(grant.tool, tools)}: ${site}`;
}
