import type { Journal } from '@/schema/chat';
import type { Ending } from '@/schema/entries';
import type { Live } from '@/schema/host';
import { cutShort } from './cut-short';
import { delegatedCalls, threadOf } from './threads';
import type { Tool } from './tool';

/** Ends a chat's run and its sub-agents. Unless the user stopped it, their calls stay open, for Continue. */
export async function endRun(journal: Journal, tools: Tool[], ending: Ending, draft?: Live['draft']): Promise<void> {
  const threads = delegatedCalls(journal.path()).map(({ call }) => call.id);
  for (const callId of threads) {
    const thread = threadOf(journal, callId);
    await thread.append(cutShort(thread.path(), tools, ending));
  }
  const leftOpen = ending.outcome === 'stopped' ? [] : threads;
  const facts = cutShort(journal.path(), tools, ending, draft);
  await journal.append(facts.filter((fact) => fact.type !== 'result' || !leftOpen.includes(fact.envelope.toolCallId)));
}
