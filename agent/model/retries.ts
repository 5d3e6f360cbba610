import { t } from '@/lib/words';
import type { Ending, EntryOf } from '@/schema/journal/entries';
import { lastOf, type Path, since } from '@/schema/journal/path';
import type { Fault } from '@/schema/model';
import { MAX_RETRIES } from '@/schema/sizes';

type Purpose = EntryOf<'request'>['purpose'];

const PASSING: Fault['kind'][] = ['rate_limit', 'server', 'unreachable', 'interrupted', 'empty', 'bad_call'];
const FIRST_BACKOFF_MS = 1000;
/** Past this the user should decide when to try again. */
const LONGEST_WAIT_MS = 5 * 60_000;

/** The entries since this kind of request last succeeded. */
export const streakOf = (path: Path, purpose: Purpose): Path =>
  purpose === 'answer'
    ? since(path, 'user', 'continue', 'assistant')
    : since(path, 'user', 'continue', 'assistant', 'summary');

/** A request that was lost with the worker counts too, so that a crash cannot run up a bill. */
export const attemptsAt = (path: Path, purpose: Purpose): number =>
  streakOf(path, purpose).filter((entry) => entry.type === 'request' && entry.purpose === purpose).length;

/** How long to wait before the attempt after this one, or nothing if there should be none. */
export function retryDelay(fault: Fault, attempt: number): number | undefined {
  if (attempt > (fault.kind === 'empty' ? 1 : MAX_RETRIES)) return undefined;
  if (fault.kind === 'overflow') return 0;
  if (!PASSING.includes(fault.kind)) return undefined;
  const delay = fault.retryAfterMs ?? FIRST_BACKOFF_MS * 2 ** (attempt - 1);
  return delay <= LONGEST_WAIT_MS ? delay : undefined;
}

export function outOfAttempts(path: Path): Ending | undefined {
  const latest = since(path, 'user', 'continue', 'assistant', 'summary');
  const failure = lastOf(since(latest, 'request'), 'failure');
  if (failure) {
    const { kind, message } = failure.fault;
    return failure.retryAt === undefined ? { outcome: 'failed', cause: 'model', fault: kind, message } : undefined;
  }
  if ((lastOf(latest, 'request')?.attempt ?? 0) <= MAX_RETRIES) return undefined;
  const message = t('The browser stopped Sidehand each time it asked the model. Nothing is lost: try again.');
  return { outcome: 'failed', cause: 'model', fault: 'interrupted', message };
}

export const overflowsIn = (streak: Path, purpose: Purpose): number =>
  streak.filter((entry, index) => {
    const isOverflow = entry.type === 'failure' && entry.fault.kind === 'overflow';
    return isOverflow && lastOf(streak.slice(0, index), 'request')?.purpose === purpose;
  }).length;
