import type { Delegated, ToolContext } from '@/agent/tool';
import type { RemoteAgent, TaskReport } from '@/schema/connections/a2a';
import type { ErrorCode } from '@/schema/error-words';
import { ToolError } from '@/schema/tool-error';
import { divide, textOfPart } from '@/tools/reading/parts';
import { countTokens } from '@/tools/reading/tokens';

const NOTES: Partial<Record<TaskReport['state'], string>> = {
  needs_input:
    'The agent needs more input. Your next delegate to it goes on with this task, so give just the answer. Ask the user if you do not know it.',
  needs_sign_in:
    'The agent needs the user to sign in or authorise it. Tell them what it says, and never pass on a password. When they have, your next delegate to it goes on with this task.',
};

const FAILURES: Partial<Record<TaskReport['state'], [code: ErrorCode, message: string]>> = {
  failed: ['agent_failed', 'The agent failed at the task. Tell the user, or try another way.'],
  rejected: ['agent_rejected', 'The agent refused the task. Do not send it again as it is.'],
  cancelled: ['agent_cancelled', "The task was cancelled on the agent's side. Ask the user before you send it again."],
};

async function firstPart(whole: string, { title }: RemoteAgent, context: ToolContext): Promise<Delegated> {
  const { a2a, resultTokens, signal } = context;
  if (countTokens(whole) <= resultTokens) return { answer: whole };
  const { url, text } = await a2a.store(title, whole);
  const parts = await divide({ title, text }, resultTokens, signal);
  const note = `This is part 1 of ${parts.starts.length}. For the others, call read_page with url ${url} and part or query.`;
  return { answer: textOfPart(parts, 1), note };
}

/** A task that has ended or waits, as the model is told of it. */
export async function answerFrom(
  { state, remark, output }: TaskReport,
  agent: RemoteAgent,
  context: ToolContext,
  aside?: string,
): Promise<Delegated> {
  const whole = [...new Set([remark, output])].filter(Boolean).join('\n\n');
  const failure = FAILURES[state];
  const { answer, note: rest } = await firstPart(whole, agent, context);
  if (failure) {
    const [code, message] = failure;
    throw new ToolError(code, [message, aside, answer && `It said: ${answer}`, rest].filter(Boolean).join(' '));
  }
  const note = [aside, NOTES[state] ?? (!whole && 'The agent finished and said nothing.'), rest];
  return { answer, ...(note.some(Boolean) && { note: note.filter(Boolean).join(' ') }) };
}
