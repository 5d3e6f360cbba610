import type { Journal } from '@/schema/chat';
import type { Ending } from '@/schema/entries';
import type { Live } from '@/schema/host';
import { cutShort } from './cut-short';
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
