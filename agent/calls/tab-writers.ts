// One run at a time writes to a tab. Who that is follows from the journals, so it outlives the worker.

import type { Run } from '@/agent/run';
import { delegatedCalls } from '@/agent/threads';
import type { Tool } from '@/agent/tool';
import type { Journal } from '@/schema/journal/chat';
import { type Path, since, stepsIn } from '@/schema/journal/path';
import { isUnfinished } from '@/schema/journal/run-state';

/** The tab that a run has last acted in or opened, until the run ends or pauses. */
function heldTab(path: Path, tools: Tool[]): number | undefined {
  const run = isUnfinished(path) ? since(path, 'user', 'continue') : [];
  const writing = stepsIn(since(path, 'user'))
    .flatMap(({ assistant }) => assistant.calls)
    .filter(({ name }) => tools.some((tool) => tool.name === name && tool.writesToSites))
    .map(({ id }) => id);
  return run
    .flatMap((entry) => {
      if (entry.type === 'started' && (entry.reach.turnsPages || writing.includes(entry.callId)))
        return entry.reach.tab?.id ?? [];
      return entry.type === 'result' || entry.type === 'redirect' ? (entry.tabId ?? []) : [];
    })
    .at(-1);
}

const subAgentsOf = (journal: Journal, chat: Path): Path[] =>
  delegatedCalls(chat).map(({ call }) => journal.thread(call.id));

/** A chat hands its tab to its own sub-agents, since it waits for them. */
export async function tabsInUse({ store, journal, parent }: Run, tools: Tool[]): Promise<number[]> {
  const otherChats = (await store.unfinishedChats()).filter((id) => id !== journal.chatId);
  const journals = await Promise.all(otherChats.map((id) => store.openJournal(id)));
  const runs = [
    ...journals.flatMap((other) => [other.path(), ...subAgentsOf(other, other.path())]),
    ...subAgentsOf(journal, parent?.path() ?? journal.path()).filter((thread) => thread[0] !== journal.path()[0]),
  ];
  return runs.flatMap((path) => heldTab(path, tools) ?? []);
}
