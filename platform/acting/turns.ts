import pLimit, { type LimitFunction } from 'p-limit';
import { unlessAborted } from '@/lib/abort';

const lines = new Map<number, LimitFunction>();

/** Calls on one tab take turns, in the order in which they came. One that is stopped gives up its turn. */
export function inTurn<Result>(tabId: number, signal: AbortSignal, work: () => Promise<Result>): Promise<Result> {
  const line = lines.get(tabId) ?? pLimit(1);
  lines.set(tabId, line);
  return line(() => unlessAborted(signal, work));
}
