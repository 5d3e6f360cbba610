// A finished run as a recipe for the user to review.

import { ownTab } from '@/agent/calls/reach-context';
import type { Tool } from '@/agent/tool';
import { t } from '@/lib/words';
import { latestUnder, pathTo } from '@/schema/journal/branches';
import { callsIn, type OpenCall } from '@/schema/journal/calls';
import type { Entry, EntryOf } from '@/schema/journal/entries';
import type { Path } from '@/schema/journal/path';
import { changesThings } from '@/schema/levels';
import type { Call } from '@/schema/model';
import { PLAN_TOOL } from '@/schema/names';
import type { Doubt, Draft, Further } from '@/schema/recipes/recipes';
import { openAt } from '@/schema/recipes/text';
import { MOST_STEPS } from '@/schema/sizes';
import { parseSlashCommand } from '@/schema/slash-commands';
import { freeze } from './freeze';
import { Proposals } from './proposals';

interface Made {
  call: Call;
  byUser: boolean;
  /** All that the chat held when the call was written. */
  before: Path;
  started: EntryOf<'started'>;
  result: EntryOf<'result'>;
}

/** A call's first start, since a redirect starts it again. Each leg that did something is a step of its own. */
function startsOf({ starts, hops, legs }: OpenCall): EntryOf<'started'>[] {
  const taken = legs.flatMap(({ from, done }, index) => {
    const steps = from?.reach.detail?.steps?.slice(0, done.length - (legs[index - 1]?.done.length ?? 0));
    return from && steps?.length ? { ...from, reach: { ...from.reach, detail: { steps } } } : [];
  });
  return [...taken, ...[hops[0]?.from ?? starts[0] ?? []].flat()];
}

/** The calls from this place up to the next message that began and ended. */
function callsFrom(path: Path, from: number): Made[] {
  const next = path.findIndex(({ type }, index) => type === 'user' && index > from);
  const run = path.slice(from, next < 0 ? undefined : next);
  const states = new Map(callsIn(run).map((state) => [state.call.id, state]));
  return run.flatMap((entry, index) => {
    // A look-up is only a guess at what a small model may need.
    if (entry.type !== 'assistant' || entry.lookUp) return [];
    const before = path.slice(0, from + index);
    return entry.calls.flatMap((call) => {
      const state = states.get(call.id);
      const result = state?.result;
      return result
        ? startsOf(state).map((started) => ({ call, byUser: Boolean(entry.byUser), before, started, result }))
        : [];
    });
  });
}

/** It failed, yet the steps after it may build on what it did. */
const wasPartlyDone = ({ result: { envelope, done } }: Made): boolean =>
  !envelope.ok && (envelope.error.code === 'outcome_unknown' || Boolean(done?.length));

/** A plan does nothing, and the list of tables only tells the model what to call them. */
const isLegwork = ({ call, started }: Made): boolean =>
  call.name === PLAN_TOOL || started.reach.detail?.view === 'tables';

/** A replay reads the controls for itself. */
const isStep = (made: Made): boolean =>
  made.result.envelope.ok && !isLegwork(made) && made.started.reach.detail?.view !== 'controls';

/** "If it rains, cancel the booking": every argument is typed, but whether to act at all was read from a result. */
function wasDecided(made: Made, steps: Made[]): boolean {
  const { byUser, started } = made;
  if (byUser || !writes(started) || started.reach.address) return false;
  return steps.some((step) => isKnownTo(made, step) && !writes(step.started));
}

const isKnownTo = ({ before }: Made, { result }: Made): boolean => result.seq <= (before.at(-1)?.seq ?? 0);

const writes = ({ level }: EntryOf<'started'>): boolean => changesThings(level);

function taskOf({ text, prompt }: EntryOf<'user'>): string {
  const slash = parseSlashCommand(text);
  return slash && 'prompt' in slash.command.does
    ? `${slash.command.does.prompt} ${slash.rest}`.trim()
    : (prompt ?? text);
}

export function draftRecipe(entries: Entry[], userEntryId: string, tools: Tool[]): Draft {
  const path = pathTo(entries, latestUnder(entries, userEntryId)?.id);
  const from = path.findIndex(({ id }) => id === userEntryId);
  const user = path[from];
  if (user?.type !== 'user') throw new Error(t('That message is no longer in this chat.'));

  const proposals = new Proposals(taskOf(user));
  const calls = callsFrom(path, from).filter((made) => isStep(made) || wasPartlyDone(made));
  function judge(made: Made, index: number): Further & { doubt?: Doubt } {
    const { call, before, started } = made;
    const frozen = freeze({
      call,
      started,
      previous: calls[index - 1]?.started,
      ownTab: ownTab(before),
      proposals,
      kinds: tools.find(({ name }) => name === call.name)?.argumentKinds ?? {},
      writes: writes(started),
    });
    const doubt = frozen.doubt ?? (wasPartlyDone(made) ? 'partly' : index >= MOST_STEPS ? 'length' : undefined);
    return { ...frozen, doubt, decided: wasDecided(made, calls) };
  }
  // Twice, because an early step's keywords may hold a value that only a later step makes a parameter.
  calls.forEach(judge);
  const judged = calls.map(judge);

  const lost = judged.find(({ doubt }) => doubt);
  const fit = judged.slice(0, lost && judged.indexOf(lost));
  const unsure = fit.find(({ values, decided }) => decided || values.length > 0);
  const sure = fit.slice(0, unsure && fit.indexOf(unsure));
  const afterwards = lost?.doubt && { line: lost.step.line, doubt: lost.doubt };
  const open = unsure ? openAt(unsure) : afterwards;
  // An address is what changes least, so it is typed last.
  const parameters = proposals
    .parameters()
    .toSorted((a, b) => Number(a.name === 'address') - Number(b.name === 'address'));
  return {
    name: '',
    prompt: proposals.prompt(),
    pipeline: { parameters, steps: sure.map(({ step }) => step), handsOver: Boolean(open), open },
    further: fit.slice(sure.length),
    afterwards,
  };
}
