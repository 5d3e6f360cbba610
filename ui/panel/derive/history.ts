// A chat's tree of entries, as the turns of the branch that is shown.
import { pathTo, threadsIn } from '@/schema/journal/branches';
import type { Entry, EntryOf } from '@/schema/journal/entries';
import type { Turn } from './turns';

export interface History {
  /** All that were read: every branch and thread. */
  entries: Entry[];
  /** False while only the end of a long chat has been read. */
  whole: boolean;
  /** The last entry of the branch. */
  head?: Entry;
  turns: Turn[];
}

export const EMPTY_HISTORY: History = { entries: [], whole: false, turns: [] };

/** The turns of a path. `entries` are where its threads, and its messages' other versions, are found. */
export function turnsOf(path: Entry[], entries: Entry[] = path): Turn[] {
  const threads = threadsIn(entries);
  const versions = new Map<string | null, string[]>();
  for (const { type, thread, parentId, id } of entries) {
    if (type === 'user' && !thread) versions.set(parentId, [...(versions.get(parentId) ?? []), id]);
  }

  const turns: Turn[] = [];
  let setup: EntryOf<'setup'> | undefined;
  for (const entry of path) {
    if (entry.type === 'setup') setup = entry;
    if (entry.type === 'user') {
      turns.push({ user: entry, setup, entries: [], threads: new Map(), versions: versions.get(entry.parentId) ?? [] });
      continue;
    }
    const turn = turns.at(-1);
    turn?.entries.push(entry);
    if (entry.type !== 'started') continue;
    const [thread] = turnsOf(threads.get(entry.callId) ?? []);
    if (thread) turn?.threads.set(entry.callId, thread);
  }
  return turns;
}

// Entries are only ever added, so a turn with as many of them as before has the same ones.
const sizeOf = ({ entries, threads, versions }: Turn): number =>
  [...threads.values()].reduce((sum, thread) => sum + 1 + sizeOf(thread), entries.length + versions.length);

/** A turn that is as it was in `previous` keeps its identity, so it is not drawn again. */
export function historyOf(entries: Entry[], headId: string | null, previous = EMPTY_HISTORY): History {
  const path = pathTo(entries, headId);
  const known = new Map(previous.turns.map((turn) => [turn.user, turn]));
  const turns = turnsOf(path, entries).map((turn) => {
    const before = known.get(turn.user);
    return before && before.setup === turn.setup && sizeOf(before) === sizeOf(turn) ? before : turn;
  });
  return { entries, whole: (entries[0]?.seq ?? 1) === 1, head: path.at(-1), turns };
}
