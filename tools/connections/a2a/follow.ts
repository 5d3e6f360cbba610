// A task is sent without waiting and then looked at by its id, which, unlike a stream, outlives the worker.
import type { ToolContext } from '@/agent/tool';
import type { TaskReport } from '@/schema/connections/a2a';
import { ToolError } from '@/schema/tool-error';
import { isWaiting } from './standing';

const SHORTEST_PAUSE_MS = 100;
const LONGEST_PAUSE_MS = 5000;
const LOOK_TIMEOUT_MS = 60_000;
const CANCEL_TIMEOUT_MS = 10_000;
/** How long an agent may be out of reach, or leave a question standing that has been answered. */
const PATIENCE_MS = 120_000;

/** The policy asks the user before such a call is repeated. */
export const outcomeUnknown = (cause: string): ToolError =>
  new ToolError('outcome_unknown', `${cause} The agent may have the task all the same. Do not send it again unasked.`);

async function look(taskId: string, { a2a, signal }: ToolContext): Promise<TaskReport | ToolError> {
  try {
    return await a2a.get(taskId, AbortSignal.any([signal, AbortSignal.timeout(LOOK_TIMEOUT_MS)]));
  } catch (error) {
    signal.throwIfAborted();
    if (error instanceof ToolError) return error;
    throw error;
  }
}

/** Until the task ends or waits anew. `answered` is the status that it may still show just after an answer. */
export async function follow(
  taskId: string,
  answered: string | undefined,
  context: ToolContext,
  first?: TaskReport,
): Promise<TaskReport> {
  let [waited, lastProgress] = [0, 0];
  for (let seen = first ?? (await look(taskId, context)); ; seen = await look(taskId, context)) {
    context.signal.throwIfAborted();
    const hasPatience = waited - lastProgress < PATIENCE_MS;
    if (seen instanceof ToolError) {
      if (!seen.failure.retryable || !hasPatience)
        throw outcomeUnknown(`The task was sent, but could not be followed. ${seen.message}`);
    } else if (seen.state === 'working') lastProgress = waited;
    else if (!isWaiting(seen) || seen.statusId !== answered || !hasPatience) return seen;

    // A fifth of the time so far: a short task is seen to end at once, and a long one costs few requests.
    const pause = Math.min(LONGEST_PAUSE_MS, Math.max(SHORTEST_PAUSE_MS, waited / 5));
    await context.a2a.pause(pause);
    waited += pause;
  }
}

/** Goes on a little past Stop, because only the reply names the task that must then be cancelled. */
export function send(
  text: string,
  to: Parameters<ToolContext['a2a']['send']>[1],
  { a2a, signal }: ToolContext,
): Promise<TaskReport> {
  signal.throwIfAborted();
  const request = new AbortController();
  const abortSoon = (): unknown => setTimeout(() => request.abort(), CANCEL_TIMEOUT_MS);
  signal.addEventListener('abort', abortSoon);
  return a2a
    .send(text, to, request.signal)
    .catch((error: unknown) => {
      const isUnsure = error instanceof ToolError && ['network', 'bad_reply', 'too_large'].includes(error.failure.code);
      throw isUnsure ? outcomeUnknown(error.message) : error;
    })
    .finally(() => signal.removeEventListener('abort', abortSoon));
}

/** The loop cancels the task of a call that it gives up, but cannot know one that was named only afterwards. */
export async function cancelIfGivenUp({ taskId }: TaskReport, { a2a, signal }: ToolContext): Promise<void> {
  if (taskId && signal.aborted) await a2a.cancel(taskId, AbortSignal.timeout(CANCEL_TIMEOUT_MS)).catch(() => {});
}
