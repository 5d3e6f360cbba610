// The two ends of a sub-agent's thread: its task, and what its chat is told of the outcome.

import { type OpenCall, roleOf } from '@/schema/journal/calls';
import type { Ending, EntryOf, Fact, FactOf } from '@/schema/journal/entries';
import { lastOf, type Path } from '@/schema/journal/path';
import { failedResult } from './calls/failures';
import { ownTab } from './calls/reach-context';
import { deadLoopWarning } from './limits';
import type { Run } from './run';
import type { Delegated } from './tool';

const BRIEF = 'You are a sub-agent: you cannot ask the user, and only your final answer is passed on. Your task:';

/** Neither the sub-agent's fault nor its task's, so the chat pauses too, and Continue takes up both. */
function holdsUpChat({ cause, fault }: Ending): boolean {
  if (cause === 'model') return !['overflow', 'empty', 'bad_call', 'output_limit', 'refused'].includes(fault ?? '');
  return cause !== 'dead_loop' && cause !== 'bad_calls' && cause !== undefined;
}

/** What a thread needs before its loop can work: its task, or the Continue that its chat has been given. */
export function openingOf(chat: Path, open: OpenCall, thread: Path): Fact[] {
  const last = thread.at(-1);
  if (last) return isContinued(chat, last) ? [{ type: 'continue' }] : [];
  const { localTime = '', language = '', tab } = lastOf(chat, 'user') ?? {};
  const id = ownTab(chat);
  const text = `${BRIEF}\n${roleOf(open)?.task}`;
  return [
    {
      type: 'user',
      text,
      attachments: [],
      localTime,
      language,
      tab: id === undefined || id === tab?.id ? tab : { id },
    },
  ];
}

const isContinued = (chat: Path, last: Path[number]): boolean =>
  last.type === 'end' && holdsUpChat(last) && last.seq < (lastOf(chat, 'continue')?.seq ?? 0);

/** Gives the chat the results of the sub-agents that have ended. False if it can only wait for them. */
export async function hearSubAgents({ journal }: Run, calls: OpenCall[]): Promise<boolean> {
  const chat = journal.path();
  const ended = calls.flatMap((open) => {
    const thread = journal.thread(open.call.id);
    const last = thread.at(-1);
    return last?.type === 'end' && !isContinued(chat, last) ? [{ open, thread, ending: last }] : [];
  });
  const facts: Fact[] = ended
    .filter(({ ending }) => !holdsUpChat(ending))
    .map(({ open, thread, ending }) => {
      const result = resultOf(open, thread, ending);
      return { ...result, warning: deadLoopWarning(chat, open.call, result.envelope) };
    });
  const held = ended.find(({ ending }) => holdsUpChat(ending))?.ending;
  if (held && ended.length === calls.length) {
    const { outcome, cause, message, fault } = held;
    facts.push({ type: 'end', outcome, cause, message, fault });
  }
  await journal.append(facts);
  return facts.length > 0;
}

function resultOf(open: OpenCall, thread: Path, { outcome, message }: EntryOf<'end'>): FactOf<'result'> {
  const { call, starts } = open;
  const line = starts.at(-1)?.line ?? { lead: call.name };
  const reply = lastOf(thread, 'assistant');
  if (outcome !== 'done') {
    return failedResult(open, line, {
      code: 'sub_agent_failed',
      message: `The sub-agent did not finish, and may have done part of its task. ${message ?? ''}`.trim(),
      retryable: false,
    });
  }
  const result: Delegated = { answer: reply?.text ?? '', note: reply?.incomplete && 'The answer was cut short.' };
  const envelope = { toolCallId: call.id, name: call.name, ok: true as const, result };
  // What it read is in its thread, where the policy finds it.
  return { type: 'result', envelope, line, look: { icon: 'agent' }, sources: [], links: [], exchanges: [] };
}
