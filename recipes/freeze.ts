// One recorded call as a step of a pipeline, and the reason if it may not be one.
import { z } from 'zod';
import { replayableArguments } from '@/agent/calls/arguments';
import { covers, siteOf } from '@/permissions/sites';
import { Step } from '@/schema/acting/acting';
import type { EntryOf } from '@/schema/journal/entries';
import type { Call } from '@/schema/model';
import { ACT_TOOL, DELEGATE_TOOL } from '@/schema/names';
import type { Doubt, RecipeStep } from '@/schema/recipes/recipes';
import { type Leaf, type LeafPath, mapLeaves } from '@/schema/recipes/text';
import { named, type OnPage, ofAction } from './actions';
import { type Origin, ofAddress, ofChoice, ofFormula, ofKeywords, ofSql, ofText, type Situation } from './origins';

interface Recorded extends OnPage {
  call: Call;
  started: EntryOf<'started'>;
  /** The tab that the run worked in. */
  ownTab: number | undefined;
  /** The JSON Schema that the model was shown. */
  schema: unknown;
  /** The start of the step before it. */
  previous?: EntryOf<'started'>;
}

type Arguments = RecipeStep['arguments'];
type Reader = (value: string, situation: Situation) => Origin;

const setting = (): Origin => ({});
/** How much is shown. It becomes a parameter if it was typed, and is no reason to hand over if not. */
const amount =
  (name: string): Reader =>
  (value, situation) => ({ parts: ofChoice(Number(value), name, situation).parts });

/** The built-in arguments that are more than plain text, by tool and name. */
const READERS = new Map<string, Reader>([
  ['get_weather unit', setting],
  ['get_weather days', amount('days')],
  // The old country would not fit a new city.
  ['get_weather country', (value, situation) => ofText(value, 'country', { ...situation, writes: true })],
  ['calculate expression', ofFormula],
  ['read_page url', ofAddress],
  ['read_page view', setting],
  ['read_page query', ofKeywords],
  ['open_page url', (value, situation) => ofAddress(value, { ...situation, writes: false })],
  ['search_web query', ofKeywords],
  ['list_tabs query', ofKeywords],
  ['search_database query', ofKeywords],
  ['search_database table', setting],
  ['search_database max_results', amount('results')],
  ['query_database sql', ofSql],
  ['save_records table', setting],
  ['delete_record table', setting],
]);

function offersChoice(schema: unknown, value: string): boolean {
  let offers = false;
  mapLeaves(schema, (leaf, path) => {
    offers ||= leaf === value && (path.at(-2) === 'enum' || path.at(-1) === 'const');
  });
  return offers;
}

function ofArgument(leaf: Leaf, path: LeafPath, recorded: Recorded): Origin {
  const reader = READERS.get(`${recorded.call.name} ${path.join('.')}`);
  if (reader && leaf !== null && leaf !== '') return reader(String(leaf), recorded);
  const name = String(path.findLast((key) => typeof key === 'string'));
  const isChoice = typeof leaf !== 'string' || offersChoice(recorded.schema, leaf);
  return isChoice ? ofChoice(leaf, name, recorded) : ofText(leaf, name, recorded);
}

/** A country that the model added belongs to the old city, and one that was typed with it is part of its name. */
function withOnePlace({ country, ...rest }: Arguments, { proposals }: Situation): Arguments {
  if (typeof country !== 'string' || !proposals.typed(country)) return rest;
  const city = `${rest.city}, ${country}`;
  return proposals.typed(city) ? { ...rest, city } : { ...rest, country };
}

function placeOf({ call, started: { reach, level } }: Recorded): Pick<RecipeStep, 'site' | 'frame' | 'inOwnTab'> {
  if (!reach.tab || level === 'read') return {};
  if (call.name === 'open_page') return { inOwnTab: true };
  const site = siteOf(reach.tab.url) ?? '';
  return reach.site && !covers(site, reach.site) ? { site, frame: reach.site } : { site };
}

const actionsOf = (started?: EntryOf<'started'>): Step[] => z.array(Step).safeParse(started?.reach.detail).data ?? [];

export function freeze(recorded: Recorded): { step: RecipeStep; doubt?: Doubt } {
  const { call, started, ownTab, previous } = recorded;
  const { reach, line, input = JSON.parse(replayableArguments(call)) } = started;
  const actions = call.name === ACT_TOOL ? actionsOf(started) : undefined;
  let given = { ...(input as Arguments) };
  // A tab's id means nothing in another run.
  if (reach.tab) delete given.tab;
  if (actions) given = { actions: actions.map(named) };
  if (call.name === 'get_weather') given = withOnePlace(given, recorded);

  let doubt: Doubt | undefined = reach.tab && reach.tab.id !== ownTab ? 'elsewhere' : undefined;
  const templates: RecipeStep['templates'] = [];
  if (call.name === DELEGATE_TOOL) doubt = 'judgement';
  else {
    mapLeaves(given, (leaf, path) => {
      const index = Number(path[1]);
      const [action, before] = [actions?.[index], actions?.[index - 1] ?? actionsOf(previous).at(-1)];
      const { parts, doubt: own } = action
        ? ofAction(action, before, path[2], recorded)
        : ofArgument(leaf, path, recorded);
      doubt ??= own;
      if (parts?.some((part) => typeof part !== 'string')) templates.push({ at: JSON.stringify(path), parts });
    });
  }
  return { step: { tool: call.name, arguments: given, ...placeOf(recorded), line, templates }, doubt };
}
