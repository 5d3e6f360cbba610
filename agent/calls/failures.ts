import type { Run } from '@/agent/run';
import type { Tool } from '@/agent/tool';
import { errorText } from '@/lib/error-text';
import type { OpenCall } from '@/schema/journal/calls';
import type { FactOf } from '@/schema/journal/entries';
import type { Envelope, Line, ToolFailure } from '@/schema/journal/envelope';
import type { Call } from '@/schema/model';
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

export function failedResult({ id, name }: Call, line: Line, failure: ToolFailure): FactOf<'result'> {
  const { forUser, done, ...error } = failure;
  const envelope: Envelope = { toolCallId: id, name, ok: false, error };
  return { type: 'result', envelope, line, forUser, done, sources: [], links: [], exchanges: [] };
}
