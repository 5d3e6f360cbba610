// A restore's preview in words. It leaves out nothing that grants something or names a server.
import { siteLabel } from '@/permissions/sites';
import type { RestorePreview } from '@/schema/backup';
import type { ToolInfo } from '@/schema/commands';
import { SEARCH_KEY_ORIGINS } from '@/schema/defaults';
import type { SavedModel } from '@/schema/model';
import { OWN_PLACES } from '@/schema/names';
import { Access, type SiteRule } from '@/schema/policy';
import type { SearchEngine, Settings } from '@/schema/settings';
import { describeGrant } from '@/ui/options/sites/chat-grants';
import { showCount } from '@/ui/options/typed-numbers';

type Item = [text: string, detail?: string];

export interface Part {
  title: string;
  items: Item[];
}

const SETTINGS: Record<keyof Settings, string> = {
  modelId: 'Default model',
  summaryModelId: 'Model for summaries',
  limits: 'Limits for a run',
  toolsOff: 'Tools switched off',
  perMinute: 'Calls a minute',
  readPublicPages: 'Read public pages without asking',
  search: 'Search engine',
  instructions: 'Custom instructions',
};
const ACCESS: Record<Access, string> = { allow: 'Always allow', ask: 'Ask', deny: 'Deny' };

const counted = (count: number, noun: string): string => `${showCount(count)} ${noun}${count === 1 ? '' : 's'}`;

function searchServer(search: SearchEngine): string {
  if (search.engine === 'searxng') return search.url;
  return search.engine === 'default' ? 'The built-in one' : SEARCH_KEY_ORIGINS[search.engine];
}

function chatItems({ added, longer, copied }: RestorePreview['chats']): Item[] {
  const items: [number, Item][] = [
    [added, [counted(added, 'new chat')]],
    [longer, [`Later messages for ${counted(longer, 'chat')}`]],
    [copied, [`A copy of ${counted(copied, 'chat')}`, 'Continued differently here, or running now']],
  ];
  return items.filter(([count]) => count > 0).map(([, item]) => item);
}

export function additionsOf(preview: RestorePreview, tools: ToolInfo[], saved: SavedModel[]): Part[] {
  const toolTitle = (name: string): string => tools.find((tool) => tool.name === name)?.title ?? name;

  function modelName(id: string | null): string {
    const model = [...preview.models, ...saved].find((each) => each.id === id);
    return model ? `${model.model} at ${model.baseUrl}` : 'None';
  }

  const values: { [Name in keyof Settings]: (value: Settings[Name]) => string } = {
    modelId: modelName,
    summaryModelId: modelName,
    limits: ({ steps, tokens, dollars }) => `${counted(steps, 'step')}, ${counted(tokens, 'token')}, $${dollars}`,
    toolsOff: (names) => names.map(toolTitle).join(', '),
    perMinute: (rates) =>
      Object.entries(rates)
        .map(([name, rate]) => `${toolTitle(name)}: ${showCount(rate)}`)
        .join(', '),
    readPublicPages: (on) => (on ? 'On' : 'Off'),
    instructions: (text) => text,
    search: searchServer,
  };
  const settingItem = <Name extends keyof Settings>(name: Name): Item => [
    SETTINGS[name],
    values[name](preview.settings[name] as Settings[Name]),
  ];

  function ruleItem({ site, subdomains, blocked, public: isPublic, tools: byTool }: SiteRule): Item {
    const accesses = Access.options.flatMap((access) => {
      const titles = Object.keys(byTool).flatMap((name) => (byTool[name] === access ? toolTitle(name) : []));
      return titles.length > 0 ? `${ACCESS[access]}: ${titles.join(', ')}` : [];
    });
    const said = [blocked && 'Blocked', isPublic && 'Counts as public', ...accesses].filter(Boolean);
    const name = `${OWN_PLACES.get(site) ?? site}${subdomains ? ' and its subdomains' : ''}`;
    return [name, said.join(' · ') || 'Added to your sites'];
  }

  const parts: Part[] = [
    { title: 'Models', items: preview.models.map(({ model, baseUrl }) => [model, baseUrl]) },
    { title: 'Settings', items: (Object.keys(preview.settings) as (keyof Settings)[]).map(settingItem) },
    { title: 'Sites', items: preview.rules.map(ruleItem) },
    {
      title: 'Allowed for one chat',
      items: preview.chatGrants.map(({ title, grant }) => [describeGrant(grant, tools), `In “${title}”`]),
    },
    { title: 'Memories', items: preview.memories.map((text) => [text]) },
    {
      title: 'Tables',
      items: preview.tables.map(({ name, rowCount, was }) => [
        name,
        `${counted(rowCount, 'row')}${was ? ` · a different table is called ${was}` : ''}`,
      ]),
    },
    { title: 'Chats', items: chatItems(preview.chats) },
  ];
  return parts.filter(({ items }) => items.length > 0);
}

export function keptOf({ kept }: RestorePreview): string {
  const names = [...kept.settings.map((name) => SETTINGS[name]), ...kept.sites.map(siteLabel)];
  return names.length > 0 ? `Your present choice stays for: ${names.join(', ')}.` : '';
}
