// Models, settings and site rules. Where the user has made a choice here, it stays; only a block is laid over it.
import type { RestorePreview } from '@/schema/data/backup';
import { DEFAULT_SETTINGS } from '@/schema/defaults';
import type { SavedModel } from '@/schema/model';
import type { SiteRule } from '@/schema/policy';
import type { Settings } from '@/schema/settings';
import { db } from '@/storage/database';
import type { Outline } from './outline';
import { originalId } from './stored';

export const isSame = (a: unknown, b: unknown): boolean => JSON.stringify(a) === JSON.stringify(b);

export interface ModelPlan {
  added: SavedModel[];
  /** The id here of a model that the backup names. */
  idHere(id: string | null): string | null;
}

export async function planModels(outline: Outline): Promise<ModelPlan> {
  const [models, locals] = [outline.linesOf('models'), await db.models.toArray()];
  const added: SavedModel[] = [];
  const ids = new Map<string | null, string>();
  for (const model of models) {
    const isAlike = (other: SavedModel): boolean => other.baseUrl === model.baseUrl && other.model === model.model;
    const twins = locals.filter(isAlike);
    // Several that are alike may be several accounts, and a chat must not go to the wrong one.
    const isOnlyPair = twins.length === 1 && models.filter(isAlike).length === 1;
    const twin = isOnlyPair ? twins[0] : twins.find(({ id }) => originalId(id) === originalId(model.id));
    let id = twin?.id ?? model.id;
    // Not at random: the preview holds it, and must come out the same when it is confirmed.
    while (!twin && [...locals, ...added].some((other) => other.id === id)) id += '~';
    if (!twin) added.push({ ...model, id });
    ids.set(model.id, id);
  }
  return { added, idHere: (id) => ids.get(id) ?? id };
}

export async function planSettings(
  outline: Outline,
  { idHere }: ModelPlan,
): Promise<{ added: Partial<Settings>; kept: (keyof Settings)[] }> {
  const chosen = new Map((await db.settings.toArray()).map(({ name, value }) => [name, value]));
  // Removing the last model leaves this behind, and it is no choice.
  if (chosen.get('modelId') === null) chosen.delete('modelId');
  const differing = outline
    .linesOf('settings')
    .map(({ name, value }) => {
      const namesModel = name === 'modelId' || name === 'summaryModelId';
      return [name, namesModel ? idHere(value as string | null) : value] as const;
    })
    .filter(([name, value]) => !isSame(value, chosen.has(name) ? chosen.get(name) : DEFAULT_SETTINGS[name]));
  return {
    added: Object.fromEntries(differing.filter(([name]) => !chosen.has(name))),
    kept: differing.map(([name]) => name).filter((name) => chosen.has(name)),
  };
}

/** What of `rule` may be added, given the rule that the site has here. */
function gainOf(rule: SiteRule, local: SiteRule | undefined, blockedHere: boolean): SiteRule {
  const blocked = rule.blocked && !local?.blocked;
  // A grant would otherwise spread to the subdomains, or come to life when the block is lifted.
  const mayLoosen = !blockedHere && (!local || local.subdomains === rule.subdomains);
  const tools = Object.entries(rule.tools).filter(
    ([tool, access]) => !local?.tools[tool] && (mayLoosen || access !== 'allow'),
  );
  const buttons = mayLoosen ? (rule.buttons ?? []).filter((name) => !local?.buttons?.includes(name)) : [];
  return {
    site: rule.site,
    subdomains: local ? local.subdomains || (blocked && rule.subdomains) : rule.subdomains,
    blocked,
    public: rule.public && !local && !blockedHere,
    tools: Object.fromEntries(tools),
    ...(buttons.length > 0 && { buttons }),
  };
}

export interface RulePlan {
  gains: RestorePreview['rules'];
  merged: SiteRule[];
  kept: string[];
}

export function planRules(rules: SiteRule[], locals: SiteRule[], isBlocked: (site: string) => boolean): RulePlan {
  const plan: RulePlan = { gains: [], merged: [], kept: [] };
  for (const rule of rules) {
    const local = locals.find(({ site }) => site === rule.site);
    const gain = gainOf(rule, local, isBlocked(rule.site));
    const buttons = [...(local?.buttons ?? []), ...(gain.buttons ?? [])];
    const merged = {
      ...gain,
      blocked: gain.blocked || Boolean(local?.blocked),
      public: local?.public ?? gain.public,
      tools: { ...local?.tools, ...gain.tools },
      ...(buttons.length > 0 && { buttons }),
    };
    const isNewSite = !local && !isBlocked(rule.site);
    if (isNewSite || gain.blocked || gain.buttons || Object.keys(gain.tools).length > 0) {
      plan.gains.push(gain);
      plan.merged.push(merged);
    }
    const differs = (['subdomains', 'blocked', 'public'] as const).some((field) => merged[field] !== rule[field]);
    const lacksButton = rule.buttons?.some((name) => !buttons.includes(name));
    if (differs || lacksButton || Object.entries(rule.tools).some(([tool, access]) => merged.tools[tool] !== access)) {
      plan.kept.push(rule.site);
    }
  }
  return plan;
}
