// Models, settings and site rules. Where the user has made a choice here, it stays; only a block is laid over it.
import type { RestorePreview } from '@/schema/backup';
import { DEFAULT_SETTINGS } from '@/schema/defaults';
import type { SavedModel } from '@/schema/model';
import type { SiteRule } from '@/schema/policy';
import type { Settings } from '@/schema/settings';
import { db } from '@/storage/database';
import type { Outline } from './outline';

export const isSame = (a: unknown, b: unknown): boolean => JSON.stringify(a) === JSON.stringify(b);

export interface ModelPlan {
  added: SavedModel[];
  /** The id here of a model that the backup names. */
  idHere(id: string | null): string | null;
}

export async function planModels({ models }: Outline): Promise<ModelPlan> {
  const locals = await db.models.toArray();
  const added: SavedModel[] = [];
  const ids = new Map<string | null, string>();
  for (const model of models) {
    const twins = locals.filter((local) => local.baseUrl === model.baseUrl && local.model === model.model);
    const twin = twins.find(({ id }) => id === model.id) ?? twins[0];
    let id = twin?.id ?? model.id;
    // Not at random: the preview holds it, and must come out the same when it is confirmed.
    while (!twin && [...locals, ...added].some((other) => other.id === id)) id += '~';
    if (!twin) added.push({ ...model, id });
    ids.set(model.id, id);
  }
  return { added, idHere: (id) => ids.get(id) ?? id };
}

export async function planSettings(
  { settings }: Outline,
  { idHere }: ModelPlan,
): Promise<{ added: Partial<Settings>; kept: (keyof Settings)[] }> {
  const chosen = new Map((await db.settings.toArray()).map(({ name, value }) => [name, value]));
  // Removing the last model leaves this behind, and it is no choice.
  if (chosen.get('modelId') === null) chosen.delete('modelId');
  const differing = settings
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
  return {
    site: rule.site,
    subdomains: local ? local.subdomains || (blocked && rule.subdomains) : rule.subdomains,
    blocked,
    public: rule.public && !local && !blockedHere,
    tools: Object.fromEntries(tools),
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
    const merged = {
      ...gain,
      blocked: gain.blocked || Boolean(local?.blocked),
      public: local?.public ?? gain.public,
      tools: { ...local?.tools, ...gain.tools },
    };
    const isNewSite = !local && !isBlocked(rule.site);
    if (isNewSite || gain.blocked || Object.keys(gain.tools).length > 0) {
      plan.gains.push(gain);
      plan.merged.push(merged);
    }
    const differs = (['subdomains', 'blocked', 'public'] as const).some((field) => merged[field] !== rule[field]);
    if (differs || Object.entries(rule.tools).some(([tool, access]) => merged.tools[tool] !== access)) {
      plan.kept.push(rule.site);
    }
  }
  return plan;
}
