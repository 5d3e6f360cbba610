// A restore's preview in words. It leaves out nothing that grants something or names a server.

import { plural, t } from '@/lib/words';
import { siteLabel, siteOf } from '@/permissions/sites';
import type { ToolInfo } from '@/schema/commands';
import type { Additions, Item, RestorePreview } from '@/schema/data/backup';
import { searchServer } from '@/schema/defaults';
import type { SavedModel } from '@/schema/model';
import { modelName } from '@/schema/model-names';
import { Access, type SiteRule } from '@/schema/policy';
import type { Recipe } from '@/schema/recipes/recipes';
import type { Settings } from '@/schema/settings';
import { buttonsText, describeGrant, toolTitle } from '@/ui/options/sites/grant-words';
import { showCount } from '@/ui/options/typed-numbers';
import { argumentLines } from '@/ui/recipes/step-words';

const SETTINGS: Record<keyof Settings, string> = {
  modelId: t('Default model'),
  summaryModelId: t('Model for summaries'),
  limits: t('Limits for a run'),
  toolsOff: t('Tools switched off'),
  perMinute: t('Calls a minute'),
  readPublicPages: t('Read public pages without asking'),
  search: t('Search engine'),
  instructions: t('Custom instructions'),
};
const ACCESS: Record<Access, string> = { allow: t('Always allow'), ask: t('Ask'), deny: t('Never') };

function chatItems({ added, longer, copied }: RestorePreview['chats']): Item[] {
  const items: [number, Item][] = [
    [added, [plural(added, '{count} new chat', '{count} new chats')]],
    [longer, [plural(longer, 'Later messages for {count} chat', 'Later messages for {count} chats')]],
    [
      copied,
      [
        plural(copied, 'A copy of {count} chat', 'A copy of {count} chats'),
        t('Continued differently here, or running now'),
      ],
    ],
  ];
  return items.filter(([count]) => count > 0).map(([, item]) => item);
}

const recipeItem = ({ name, prompt, pipeline }: Recipe): Item => [
  `/${name}`,
  [prompt, ...(pipeline?.steps ?? []).map((step) => `${step.tool} (${argumentLines(step).join('; ')})`)].join(' → '),
];

export function additionsOf(preview: RestorePreview, tools: ToolInfo[], saved: SavedModel[]): Additions[] {
  const titleOf = (name: string): string => toolTitle(name, tools);

  function setUpName(id: string | null): string {
    const model = [...preview.models, ...saved].find((each) => each.id === id);
    return model ? t('{model} at {address}', { model: modelName(model), address: model.baseUrl }) : t('None');
  }

  const values: { [Name in keyof Settings]: (value: Settings[Name]) => string } = {
    modelId: setUpName,
    summaryModelId: setUpName,
    limits: ({ steps, tokens, dollars }) =>
      [
        plural(steps, '{count} step', '{count} steps'),
        plural(tokens, '{count} token', '{count} tokens'),
        `$${dollars}`,
      ].join(', '),
    toolsOff: (names) => names.map(titleOf).join(', '),
    perMinute: (rates) =>
      Object.entries(rates)
        .map(([name, rate]) => `${titleOf(name)}: ${showCount(rate)}`)
        .join(', '),
    readPublicPages: (on) => (on ? t('Yes') : t('No')),
    instructions: (text) => text,
    search: (search) => searchServer(search) ?? t('The built-in one'),
  };
  const settingItem = <Name extends keyof Settings>(name: Name): Item => [
    SETTINGS[name],
    values[name](preview.settings[name] as Settings[Name]),
  ];

  function ruleItem({ site, subdomains, blocked, public: isPublic, tools: byTool, buttons }: SiteRule): Item {
    const accesses = Access.options.flatMap((access) => {
      const titles = Object.keys(byTool).flatMap((name) => (byTool[name] === access ? titleOf(name) : []));
      return titles.length > 0 ? `${ACCESS[access]}: ${titles.join(', ')}` : [];
    });
    const said = [blocked && t('Blocked'), isPublic && t('Counts as public'), ...accesses, buttonsText(buttons)].filter(
      Boolean,
    );
    // With its scheme, because a rule for http is not one for https.
    const label = siteOf(site) ?? siteLabel(site);
    const name = subdomains ? t('{site} and its subdomains', { site: label }) : label;
    return [name, said.join(' · ') || t('Added to your sites')];
  }

  const parts: Additions[] = [
    { title: t('Models'), items: preview.models.map((model) => [modelName(model), model.baseUrl]) },
    ...preview.lists,
    { title: t('Recipes'), items: preview.recipes.map(recipeItem) },
    { title: t('Settings'), items: (Object.keys(preview.settings) as (keyof Settings)[]).map(settingItem) },
    { title: t('Sites'), items: preview.rules.map(ruleItem) },
    {
      title: t('Allowed for one chat'),
      items: preview.chatGrants.map(({ title, grant }) => [describeGrant(grant, tools), t('In “{title}”', { title })]),
    },
    {
      title: t('Tables'),
      items: preview.tables.map(({ name, rowCount, was }) => [
        name,
        [plural(rowCount, '{count} row', '{count} rows'), was && t('a different table is called {name}', { name: was })]
          .filter(Boolean)
          .join(' · '),
      ]),
    },
    { title: t('Chats'), items: chatItems(preview.chats) },
  ];
  return parts.filter(({ items }) => items.length > 0);
}

export function keptOf({ kept }: RestorePreview): string {
  const names = [...kept.settings.map((name) => SETTINGS[name]), ...kept.sites.map(siteLabel)];
  return names.length > 0 ? t('Your present choice stays for: {names}.', { names: names.join(', ') }) : '';
}
