// One recorded call as a step of a pipeline, and the reason if it may not be one.
import { replayableArguments } from '@/agent/calls/arguments';
import type { ArgumentKind } from '@/agent/tool';
import { covers, siteOf } from '@/permissions/sites';
import type { EntryOf } from '@/schema/journal/entries';
import type { Call } from '@/schema/model';
import type { Doubt, RecipeStep } from '@/schema/recipes/recipes';
import { type Leaf, type LeafPath, mapLeaves } from '@/schema/recipes/text';
import { named, ofAction } from './actions';
import { type Origin, ofAddress, ofChoice, ofFormula, ofKeywords, ofSql, ofText, type Situation } from './origins';

interface Recorded extends Situation {
  call: Call;
  started: EntryOf<'started'>;
  /** The tab that the run worked in. */
  ownTab: number | undefined;
  /** The JSON Schema that the model was shown. */
  schema: unknown;
  kinds: Record<string, ArgumentKind>;
  /** The start of the step before it. */
  previous?: EntryOf<'started'>;
}

type Arguments = RecipeStep['arguments'];

const READERS: Record<ArgumentKind, (value: string, situation: Situation, name: string) => Origin> = {
  address: ofAddress,
  // How much is shown. It becomes a parameter if it was typed, and is no reason to hand over if not.
  amount: (value, situation, name) => ({ parts: ofChoice(Number(value), name.replace(/^max_/, ''), situation).parts }),
  // The old country would not fit a new town.
  country: (value, situation, name) => ofText(value, name, { ...situation, writes: true }),
  destination: (value, situation) => ofAddress(value, { ...situation, writes: false }),
  formula: ofFormula,
  keywords: ofKeywords,
  setting: () => ({}),
  sql: ofSql,
  task: () => ({ doubt: 'judgement' }),
  town: (value, situation, name) => ofText(value, name, situation),
};

function offersChoice(schema: unknown, value: string): boolean {
  let offers = false;
  mapLeaves(schema, (leaf, path) => {
    offers ||= leaf === value && (path.at(-2) === 'enum' || path.at(-1) === 'const');
  });
  return offers;
}

function ofArgument(leaf: Leaf, path: LeafPath, recorded: Recorded): Origin {
  const name = String(path.findLast((key) => typeof key === 'string'));
  const kind = new Map(Object.entries(recorded.kinds)).get(path.join('.'));
  if (kind && leaf !== null && leaf !== '') return READERS[kind](String(leaf), recorded, name);
  const isChoice = typeof leaf !== 'string' || offersChoice(recorded.schema, leaf);
  return isChoice ? ofChoice(leaf, name, recorded) : ofText(leaf, name, recorded);
}

/** A country that the model added belongs to the old town, and one that was typed with it is part of its name. */
function withOnePlace(given: Arguments, { proposals, kinds }: Recorded): Arguments {
  const [town, country] = ['town', 'country'].map((kind) => Object.keys(kinds).find((name) => kinds[name] === kind));
  if (!town || !country) return given;
  const { [country]: value, ...rest } = given;
  if (typeof value !== 'string' || !proposals.typed(value)) return rest;
  const place = `${rest[town]}, ${value}`;
  return proposals.typed(place) ? { ...rest, [town]: place } : { ...rest, [country]: value };
}

function placeOf({ started: { reach, level } }: Recorded): Pick<RecipeStep, 'site' | 'frame' | 'inOwnTab'> {
  if (!reach.tab || level === 'read') return {};
  if (reach.address) return { inOwnTab: true };
  const site = siteOf(reach.tab.url) ?? '';
  return reach.site && !covers(site, reach.site) ? { site, frame: reach.site } : { site };
}

export function freeze(recorded: Recorded): { step: RecipeStep; doubt?: Doubt } {
  const { call, started, ownTab, previous } = recorded;
  const { reach, line, input = JSON.parse(replayableArguments(call)) } = started;
  const actions = reach.detail?.steps;
  const given = actions ? { actions: actions.map(named) } : withOnePlace({ ...(input as Arguments) }, recorded);
  // A tab's id means nothing in another run.
  if (reach.tab) delete given.tab;

  let doubt: Doubt | undefined = reach.tab && reach.tab.id !== ownTab ? 'elsewhere' : undefined;
  const templates: RecipeStep['templates'] = [];
  mapLeaves(given, (leaf, path) => {
    const index = Number(path[1]);
    const [action, before] = [actions?.[index], actions?.[index - 1] ?? previous?.reach.detail?.steps?.at(-1)];
    const { parts, doubt: own } = action
      ? ofAction(action, before, path[2], recorded)
      : ofArgument(leaf, path, recorded);
    doubt ??= own;
    if (parts?.some((part) => typeof part !== 'string')) templates.push({ at: JSON.stringify(path), parts });
  });
  return { step: { tool: call.name, arguments: given, ...placeOf(recorded), line, templates }, doubt };
}
