import type { Entry, EntryOf } from './entries';

const DECISIVE = new Set<Entry['type']>(['question', 'answer', 'end', 'assistant']);

/** The approval that a chat's path, or one sub-agent's thread, waits for. */
export function openQuestion(path: readonly Entry[]): EntryOf<'question'> | undefined {
  const last = path.findLast(({ type }) => DECISIVE.has(type));
  return last?.type === 'question' ? last : undefined;
}
