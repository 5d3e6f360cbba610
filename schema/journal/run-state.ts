// Where a run stands, for the loop, the stored chat and the panel alike.
import { parseSlashCommand } from '@/schema/slash-commands';
import type { ChatState } from './chat';
import type { Entry, EntryOf } from './entries';
import { lastOf, type Path, since } from './path';

/** How the latest run ended, unless it goes on. */
export function endOf(path: Path): EntryOf<'end'> | undefined {
  const last = path.findLast(({ type }) => type !== 'setup');
  return last?.type === 'end' ? last : undefined;
}

export const isUnfinished = (path: Path): boolean => path.length > 0 && !endOf(path);

/** A run that paused or failed can be continued. */
export const isResumable = (entry: Entry | undefined): entry is EntryOf<'end'> =>
  entry?.type === 'end' && (entry.outcome === 'paused' || entry.outcome === 'failed');

/** The approval that a run waits for. */
export const openQuestion = (path: Path): EntryOf<'question'> | undefined =>
  lastOf(since(path, 'answer', 'end', 'assistant'), 'question');

const stateOf = (path: Path): ChatState => (!isUnfinished(path) ? 'idle' : openQuestion(path) ? 'waiting' : 'working');

/** A chat works while any of its sub-agents does, and otherwise waits if one of them waits. */
export function chatState(path: Path, threads: Map<string, Path>): ChatState {
  const own = stateOf(path);
  if (own === 'idle') return own;
  const starts = since(path, 'assistant').filter((entry) => entry.type === 'started');
  const states = starts.map(({ callId }) => stateOf(threads.get(callId) ?? []));
  return (['working', 'waiting'] as const).find((state) => states.includes(state)) ?? own;
}

/** A recipe runs by itself until a `continue` entry hands it to the model. */
export const isReplaying = (path: Path): boolean =>
  lastOf(path, 'user')?.recipe !== undefined && !lastOf(since(path, 'user'), 'continue');

/** False if the latest message runs tools and nothing else: a slash command, a call by hand or a recipe. */
export function needsModel(path: Path): boolean {
  const user = lastOf(path, 'user');
  if (user?.call || isReplaying(path)) return false;
  if (user?.rewrite) return !lastOf(since(path, 'user'), 'assistant')?.byUser;
  const slash = parseSlashCommand(user?.text ?? '');
  return !slash || 'prompt' in slash.command.does;
}
