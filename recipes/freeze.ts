// One recorded call as a step of a pipeline, with the values in it that the user did not type.
import { replayableArguments } from '@/agent/calls/arguments';
import type { ArgumentKind } from '@/agent/tool';
import { covers, siteOf } from '@/permissions/sites';
import type { EntryOf } from '@/schema/journal/entries';
import type { Call } from '@/schema/model';
import type { Doubt, RecipeStep } from '@/schema/recipes/recipes';
import { type Leaf, type LeafPath, mapLeaves } from '@/schema/recipes/text';
import { named, ofAction } from './actions';
import { formulaLiterals, sqlLiterals } from './literals';
import { type Origin, ofAddress, ofKeywords, ofLiterals, ofValue, type Situation } from './origins';

interface Recorded extends Situation {
  call: Call;
  started: EntryOf<'started'>;
  /** The tab that the run worked in. */
  ownTab: number | undefined;
  kinds: Record<string, ArgumentKind>;
  /** The start of the step before it. */
  previous?: EntryOf<'started'>;
}

type Arguments = RecipeStep['arguments'];

function ofFormula(formula: string, name: string, situation: Situation): Origin {
  if (situation.proposals.typed(formula)) return ofValue(formula, name, situation);
  const { parts, untyped = [] } = ofLiterals(formula, formulaLiterals(formula), situation);
  const currencies = formula.match(/\b[A-Z]{3}\b/g)?.filter((code) => !situation.proposals.typed(code)) ?? [];
  return { parts, untyped: [...untyped, ...currencies] };
}

const READERS: Record<ArgumentKind, (value: string, name: string, situation: Situation) => Origin> = {
  address: (value, _name, situation) => ofAddress(value, situation),
  // How much is shown. It becomes a parameter if it was typed, and needs no question if not.
  amount: (value, name, situation) => ({ parts: ofValue(Number(value), name.replace(/^max_/, ''), situation).parts }),
  // The old country would not fit a new town.
  country: (value, name, situation) => ofValue(value, name, { ...situation, writes: true }),
  destination: (value, _name, situation) => ofAddress(value, { ...situation, writes: false }),
  formula: ofFormula,
  keywords: ofKeywords,
  setting: () => ({}),
  sql: (value, _name, situation) => ofLiterals(value, sqlLiterals(value), situation),
  task: () => ({ doubt: 'elsewhere' }),
  town: ofValue,
};

function ofArgument(leaf: Leaf, path: LeafPath, recorded: Recorded): Origin {
  const name = String(path.findLast((key) => typeof key === 'string'));
  const kinds = new Map(Object.entries(recorded.kinds));
  const kind = kinds.get(path.join('.')) ?? (kinds.get(String(path[0])) === 'setting' ? 'setting' : undefined);
  return kind && leaf !== null && leaf !== ''
    ? READERS[kind](String(leaf), name, recorded)
    : ofValue(leaf, name, recorded);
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

export function freeze(recorded: Recorded): { step: RecipeStep; values: string[]; doubt?: Doubt } {
  const { call, started, ownTab, previous } = recorded;
  const { reach, line, input = JSON.parse(replayableArguments(call)) } = started;
  const actions = reach.detail?.steps;
  const given = actions ? { actions: actions.map(named) } : withOnePlace({ ...(input as Arguments) }, recorded);
  // A tab's id means nothing in another run.
  if (reach.tab) delete given.tab;

  let doubt: Doubt | undefined = reach.tab && reach.tab.id !== ownTab ? 'elsewhere' : undefined;
  const templates: RecipeStep['templates'] = [];
  const values = new Set<string>();
  mapLeaves(given, (leaf, path) => {
    const index = Number(path[1]);
    const [action, before] = [actions?.[index], actions?.[index - 1] ?? previous?.reach.detail?.steps?.at(-1)];
    const {
      parts,
      untyped = [],
      doubt: own,
    } = action ? ofAction(action, before, path[2], recorded) : ofArgument(leaf, path, recorded);
    doubt ??= own;
    for (const value of untyped) values.add(value);
    if (parts?.some((part) => typeof part !== 'string')) templates.push({ at: JSON.stringify(path), parts });
  });
  return {
    step: { tool: call.name, arguments: given, ...placeOf(recorded), line, templates },
    values: [...values],
    doubt,
  };
}
