// A sub-agent writes a thread in its chat's journal, so it shares the chat's grants, files, backup and deletion.

import { type OpenCall, openCalls, roleOf } from '@/schema/journal/calls';
import type { Journal } from '@/schema/journal/chat';
import { beforeThisStep, type Path } from '@/schema/journal/path';
import { isUnfinished } from '@/schema/journal/run-state';
import type { Run } from './run';

/** The calls that sub-agents are working on. */
export const delegatedCalls = (path: Path): OpenCall[] => (isUnfinished(path) ? openCalls(path).filter(roleOf) : []);

/** The entries of each sub-agent that `path` has started. */
export const threadsUnder = (path: Path, journal: Journal): Path[] =>
  path.flatMap((entry) => (entry.type === 'started' && entry.reach.delegates ? [journal.thread(entry.callId)] : []));

/** The journal as one sub-agent has it. */
export const threadOf = (journal: Journal, thread: string): Journal => ({
  ...journal,
  path: () => journal.thread(thread),
  append: (facts) => journal.append(facts, { thread }),
});

/** All that can have shaped the latest calls: a sub-agent inherits it from its chat, and hands it back. */
export function knownBeforeThisStep({ journal, parent }: Run): Path {
  const chat = beforeThisStep(parent?.path() ?? journal.path());
  return [chat, ...threadsUnder(chat, journal), parent ? beforeThisStep(journal.path()) : []].flat();
}
