import type { Run } from '@/agent/run';
import type { Tool } from '@/agent/tool';
import { errorText } from '@/lib/error-text';
import type { OpenCall } from '@/schema/journal/calls';
import type { FactOf } from '@/schema/journal/entries';
import type { Envelope, Line, ToolFailure } from '@/schema/journal/envelope';
import { ToolError } from '@/schema/tool-error';

export const OUTCOME_UNKNOWN = new ToolError(
  'outcome_unknown',
  'The call was cut off after it began, so it may or may not have taken effect. Do not repeat it: check, or ask the user to.',
);

/** Whether a call that gets no result of its own may have changed something. A tool that has gone may have. */
export const mayHaveActed = ({ starts }: OpenCall, tool?: Tool): boolean =>
  starts.length > 0 && tool?.replay !== 'safe';

/** A tool's error goes back to the model. Stop and broken storage are rethrown, because they end the run. */
export function failureOf(error: unknown, { signal, store }: Run): ToolFailure {
  signal.throwIfAborted();
  if (error instanceof ToolError) return error.failure;
  if (store.explain(error)) throw error;
  return new ToolError('tool_failed', `The tool failed: ${errorText(error).slice(0, 300)}. Try another way.`).failure;
}

/** Whatever ends a call, the model and the user must hear what its earlier legs did. */
export function failedResult({ call, legs }: OpenCall, own: Line, failure: ToolFailure): FactOf<'result'> {
  const [line, leg] = [legs[0]?.from?.line ?? own, legs.at(-1)];
  const { forUser, done = leg?.done, ...error } = failure;
  if (leg?.done.length && !failure.done)
    error.message += `\nDone before it: ${leg.done.join('; ')}\nChanged:\n${leg.changed}`;
  const envelope: Envelope = { toolCallId: call.id, name: call.name, ok: false, error };
  const { sources = [], kept, downloads, left } = leg ?? {};
  return { type: 'result', envelope, line, forUser, done, sources, kept, downloads, left, links: [], exchanges: [] };
}
