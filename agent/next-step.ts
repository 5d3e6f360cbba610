import type { Ending } from '@/schema/entries';
import { limitReached } from './limits';
import { isUnfinished, lastOf, needsModel, type OpenCall, openCalls, openQuestion, type Path, since } from './path';
import { outOfAttempts } from './retries';

export type NextStep =
  | { kind: 'idle' }
  | { kind: 'wait' }
  | { kind: 'run-calls'; calls: OpenCall[] }
  | { kind: 'ask-model' }
  | { kind: 'end'; ending: Ending };

/** What a chat does next, from its entries alone. That makes starting and resuming the same thing. */
export function nextStep(path: Path): NextStep {
  if (!isUnfinished(path)) return { kind: 'idle' };
  if (openQuestion(path)) return { kind: 'wait' };
  const calls = openCalls(path);
  if (calls.length > 0) return { kind: 'run-calls', calls };
  if (isAnswered(path)) return { kind: 'end', ending: { outcome: 'done' } };
  const ending = outOfAttempts(path) ?? limitReached(path);
  return ending ? { kind: 'end', ending } : { kind: 'ask-model' };
}

function isAnswered(path: Path): boolean {
  const reply = lastOf(since(path, 'user'), 'assistant');
  return reply !== undefined && (reply.byUser ? !needsModel(path) : reply.calls.length === 0);
}
