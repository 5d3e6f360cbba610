// A chat's entries form a tree: editing a message starts a branch, and each sub-agent writes a thread of its own.
import type { Entry } from './entries';

/** From the chat's root to the entry `headId`. */
export function pathTo(entries: readonly Entry[], headId: string | null | undefined): Entry[] {
  const path: Entry[] = [];
  let wanted = headId;
  // An entry always comes after its parent.
  for (const entry of entries.toReversed()) {
    if (entry.id !== wanted) continue;
    path.push(entry);
    wanted = entry.parentId;
  }
  return path.reverse();
}

/** The latest entry that descends from `entryId`, or that entry itself. */
export function latestUnder(entries: readonly Entry[], entryId: string): Entry | undefined {
  const family = new Set([entryId]);
  let latest: Entry | undefined;
  for (const entry of entries) {
    if (entry.id !== entryId && !family.has(entry.parentId ?? '')) continue;
    family.add(entry.id);
    latest = entry;
  }
  return latest;
}

/** Each sub-agent's entries, by the id of the call that started it. */
export function threadsIn(entries: readonly Entry[]): Map<string, Entry[]> {
  const threads = new Map<string, Entry[]>();
  for (const entry of entries) {
    if (entry.thread && !threads.get(entry.thread)?.push(entry)) threads.set(entry.thread, [entry]);
  }
  return threads;
}
