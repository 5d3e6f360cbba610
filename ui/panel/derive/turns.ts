import { callsIn } from '@/schema/journal/calls';
import type { Entry, EntryOf } from '@/schema/journal/entries';
import type { Exchange, Line } from '@/schema/journal/envelope';
import { endOf, openQuestion } from '@/schema/journal/run-state';
import type { Call } from '@/schema/model';
import { PLAN_TOOL } from '@/schema/names';

/** A user's message and all that followed it, or a sub-agent's task and all that it did. */
export interface Turn {
  user: EntryOf<'user'>;
  /** The set-up in force when the turn began. */
  setup?: EntryOf<'setup'>;
  entries: Entry[];
  /** Its sub-agents, by the id of the call that started each. */
  threads: Map<string, Turn>;
  /** The ids of this message and of the edits that stand in its place on other branches, oldest first. */
  versions: string[];
}

export const withThreads = (turn: Turn): Turn[] => [turn, ...turn.threads.values()];

/** Every entry of the turn and of its sub-agents. */
export const entriesOf = (turn: Turn): Entry[] => withThreads(turn).flatMap(({ user, entries }) => [user, ...entries]);

export interface CallRecord {
  call: Call;
  line?: Line;
  started?: EntryOf<'started'>;
  result?: EntryOf<'result'>;
  /** The requests that were answered with a redirect. */
  hops?: Exchange[];
  /** The start of each of its earlier legs. */
  legs?: EntryOf<'started'>[];
}

/** Each call with what has become of it, by its id, in the order they were made. */
export function callsOf({ entries }: Turn): Map<string, CallRecord> {
  return new Map(
    callsIn(entries).map(({ call, starts, result, hops, legs }) => {
      const begun = [...legs.flatMap(({ from }) => from ?? []), ...starts.slice(-1)];
      const [started, exchanges] = [begun.pop(), hops.flatMap((hop) => hop.exchanges ?? [])];
      return [call.id, { call, started, result, line: (result ?? started)?.line, hops: exchanges, legs: begun }];
    }),
  );
}

/** The approval to show: of those that wait, the oldest, so that a later one never takes its place under the pointer. */
export function waitingQuestion(turn: Turn): EntryOf<'question'> | undefined {
  if (endingOf(turn)) return undefined;
  const calls = callsOf(turn);
  const atWork = [...turn.threads].flatMap(([callId, thread]) => (calls.get(callId)?.result ? [] : thread));
  return [turn, ...atWork].flatMap(({ entries }) => openQuestion(entries) ?? []).sort((a, b) => a.seq - b.seq)[0];
}

export const isUncertain = ({ result }: CallRecord): boolean =>
  result?.envelope.ok === false && result.envelope.error.code === 'outcome_unknown';

export const isPlanUpdate = ({ call, started }: CallRecord): boolean => call.name === PLAN_TOOL && Boolean(started);

/** The model's last reply, if it calls no tool. */
export function finalAnswer({ entries }: Turn): EntryOf<'assistant'> | undefined {
  const last = entries.findLast((entry) => entry.type === 'assistant');
  return last?.calls.length === 0 && last.text.trim() ? last : undefined;
}

/** The answer that each note sent back for missing its format. */
export function sentBack({ entries }: Turn): Map<Entry, EntryOf<'assistant'>> {
  const answers = new Map<Entry, EntryOf<'assistant'>>();
  let reply: EntryOf<'assistant'> | undefined;
  for (const entry of entries) {
    if (entry.type === 'assistant') reply = entry;
    if (entry.type === 'note' && entry.about === 'format' && reply) answers.set(entry, reply);
  }
  return answers;
}

/** How the turn ended, unless it goes on. */
export const endingOf = ({ entries }: Turn): EntryOf<'end'> | undefined => endOf(entries);

/** A recipe's calls that answer nothing: its looks at a page's controls, and its actions before the last. */
function legworkOf(turn: Turn): string[] {
  const calls = turn.user.recipe ? [...callsOf(turn).values()].map(({ call }) => call) : [];
  const looks = calls.filter((call) => call.name === 'read_page' && JSON.parse(call.arguments).view === 'controls');
  const actions = calls.filter(({ name }) => name === 'act_on_page');
  return [...looks, ...actions.slice(0, -1)].map(({ id }) => id);
}

/** The results that are themselves the answer, because the run ended without asking a model. */
export function directResults(turn: Turn): EntryOf<'result'>[] {
  const { outcome, cause } = endingOf(turn) ?? {};
  // No model is asked about the call that ends a rewrite.
  const isExplained = !turn.user.rewrite && turn.entries.some((entry) => entry.type === 'request');
  if (!outcome || outcome === 'stopped' || isExplained) return [];
  const answers = outcome === 'done' || cause === 'recipe';
  const legwork = legworkOf(turn);
  return turn.entries
    .filter((entry) => entry.type === 'result')
    .filter(({ envelope }) => !envelope.ok || (answers && !legwork.includes(envelope.toolCallId)));
}
