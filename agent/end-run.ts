import type { Live } from '@/schema/host';
import { openCalls } from '@/schema/journal/calls';
import type { Journal } from '@/schema/journal/chat';
import type { Ending } from '@/schema/journal/entries';
import { isUnfinished } from '@/schema/journal/run-state';
import { cutShort } from './calls/cut-short';
import { cancelRemoteTasks } from './remote-tasks';
import type { Ports } from './run';
import { delegatedCalls, threadOf } from './threads';
import type { Tool } from './tool';

/** Ends a chat's run and its sub-agents. */
export async function endRun(journal: Journal, tools: Tool[], ending: Ending, draft?: Live['draft']): Promise<void> {
  for (const { call } of delegatedCalls(journal.path())) {
    const thread = threadOf(journal, call.id);
    await thread.append(cutShort(thread.path(), tools, ending));
  }
  await journal.append(cutShort(journal.path(), tools, ending, draft));
}

/** The run ends first, so that an agent that is slow to cancel its task cannot hold up Stop. */
export async function stopRun(journal: Journal, ports: Ports, draft?: Live['draft']): Promise<void> {
  const givenUp = isUnfinished(journal.path()) ? openCalls(journal.path()) : [];
  await endRun(journal, ports.builtInTools, { outcome: 'stopped' }, draft);
  const leftRunning = await cancelRemoteTasks(ports, givenUp);
  if (leftRunning) await journal.append([{ type: 'end', outcome: 'stopped', leftRunning }]);
}
