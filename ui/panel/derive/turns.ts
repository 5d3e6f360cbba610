import type { Entry, EntryOf } from '@/schema/entries';
import type { Exchange, Line } from '@/schema/envelope';
import type { Call } from '@/schema/model';

/** A user's message and all that followed it. */
export interface Turn {
  user: EntryOf<'user'>;
  /** The set-up in force when the turn began. */
  setup?: EntryOf<'setup'>;
  entries: Entry[];
}

export interface History {
  entries: Entry[];
  turns: Turn[];
  setup?: EntryOf<'setup'>;
}

export const EMPTY_HISTORY: History = { entries: [], turns: [] };

/** A turn that gains no entry keeps its identity, so it is not drawn again. */
export function extendHistory(history: History, fresh: Entry[]): History {
  if (fresh.length === 0) return history;
  const turns = [...history.turns];
  let { setup } = history;
  let open: Turn | undefined;
  for (const entry of fresh) {
    if (entry.type === 'setup') setup = entry;
    if (entry.type === 'user') {
      open = { user: entry, setup, entries: [] };
      turns.push(open);
      continue;
    }
    const last = turns.at(-1);
    if (!last) continue;
    open ??= { ...last, entries: [...last.entries] };
    open.entries.push(entry);
    turns[turns.length - 1] = open;
  }
  return { entries: [...history.entries, ...fresh], turns, setup };
}

export interface CallRecord {
  call: Call;
  line?: Line;
  started?: EntryOf<'started'>;
  result?: EntryOf<'result'>;
  /** The requests that were answered with a redirect. */
  hops?: Exchange[];
}

/** Each call with what has become of it, by its id, in the order they were made. */
export function callsOf({ entries }: Turn): Map<string, CallRecord> {
  const calls = new Map<string, CallRecord>();
  const note = (id: string, news: Partial<CallRecord>): void => void Object.assign(calls.get(id) ?? {}, news);
  for (const entry of entries) {
    if (entry.type === 'assistant') for (const call of entry.calls) calls.set(call.id, { call });
    if (entry.type === 'started') note(entry.callId, { started: entry, line: entry.line });
    if (entry.type === 'redirect') {
      const hops = [...(calls.get(entry.callId)?.hops ?? []), ...(entry.exchanges ?? [])];
      note(entry.callId, { line: undefined, started: undefined, hops });
    }
    if (entry.type === 'result') note(entry.envelope.toolCallId, { result: entry, line: entry.line });
  }
  return calls;
}

/** The approval that waits for the user, if one does. */
export function openQuestion({ entries }: Turn): EntryOf<'question'> | undefined {
  const answered = new Set<string>();
  for (const entry of entries.toReversed()) {
    if (entry.type === 'end') return undefined;
    if (entry.type === 'answer') answered.add(entry.questionId);
    if (entry.type === 'question' && !answered.has(entry.id)) return entry;
  }
  return undefined;
}

/** How the turn ended, unless it goes on. */
export function endingOf({ entries }: Turn): EntryOf<'end'> | undefined {
  const last = entries.findLast((entry) => entry.type !== 'setup');
  return last?.type === 'end' ? last : undefined;
}

/** The results that are themselves the answer, because the run ended without asking a model. */
export function directResults(turn: Turn): EntryOf<'result'>[] {
  const outcome = endingOf(turn)?.outcome;
  if (!outcome || outcome === 'stopped' || turn.entries.some((entry) => entry.type === 'request')) return [];
  return turn.entries
    .filter((entry) => entry.type === 'result')
    .filter(({ envelope }) => outcome === 'done' || !envelope.ok);
}
