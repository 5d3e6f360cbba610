import { type OpenCall, openCalls, roleOf } from '@/schema/journal/calls';
import type { Fact } from '@/schema/journal/entries';
import { lastOf, type Path, since } from '@/schema/journal/path';
import { isReplaying, isUnfinished, needsModel, openQuestion } from '@/schema/journal/run-state';
import { parseSlashCommand } from '@/schema/slash-commands';
import { goesNowhere } from './limits';
import { outOfAttempts } from './model/retries';
import { objectionTo } from './model/structured-answer';
import { writingBack } from './rewrite';

export type NextStep =
  | { kind: 'idle' }
  | { kind: 'wait' }
  | { kind: 'run-calls'; calls: OpenCall[] }
  | { kind: 'hear-sub-agents'; calls: OpenCall[] }
  | { kind: 'replay' }
  | { kind: 'ask-model' }
  | { kind: 'record'; fact: Fact };

/** What a chat or a sub-agent does next, from its entries alone. That makes starting and resuming the same thing. */
export function nextStep(path: Path): NextStep {
  if (!isUnfinished(path)) return { kind: 'idle' };
  if (openQuestion(path)) return { kind: 'wait' };
  const open = openCalls(path);
  const own = open.filter((call) => !roleOf(call));
  if (own.length > 0) return { kind: 'run-calls', calls: own };
  if (open.length > 0) return { kind: 'hear-sub-agents', calls: open };
  if (isReplaying(path)) return { kind: 'replay' };
  if (isAnswered(path))
    return { kind: 'record', fact: objectionTo(path) ?? writingBack(path) ?? { type: 'end', outcome: 'done' } };
  const ending = outOfAttempts(path) ?? goesNowhere(path);
  return ending ? { kind: 'record', fact: { type: 'end', ...ending } } : { kind: 'ask-model' };
}

function isAnswered(path: Path): boolean {
  const reply = lastOf(since(path, 'user', 'note'), 'assistant');
  return reply !== undefined && (reply.byUser ? !needsModel(path) || lacksItsPage(path) : reply.calls.length === 0);
}

/** A command such as /explain has nothing to work on. The failed read says why, and a model could only make something up. */
function lacksItsPage(path: Path): boolean {
  const { text = '', attachments = [] } = lastOf(path, 'user') ?? {};
  if (!parseSlashCommand(text) || attachments.some(({ kind }) => kind !== 'tab' && kind !== 'file')) return false;
  return !since(path, 'user').some((entry) => entry.type === 'result' && entry.envelope.ok);
}
