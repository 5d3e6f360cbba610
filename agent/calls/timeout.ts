import type { Run } from '@/agent/run';
import type { Tool } from '@/agent/tool';
import type { Permit } from '@/schema/ports';
import { ToolError } from '@/schema/tool-error';
import { OUTCOME_UNKNOWN } from './failures';

const DEFAULT_TIMEOUT_MS = 30_000;

/** Settles on Stop or at the timeout even if the tool ignores its signal. A wait for the user starts the time afresh. */
export async function underTimeout<Output>(
  run: Run,
  { timeoutMs = DEFAULT_TIMEOUT_MS, replay }: Tool,
  work: (limits: Pick<Permit, 'signal' | 'waitForUser'>) => Promise<Output>,
): Promise<Output> {
  run.signal.throwIfAborted();
  const finished = new AbortController();
  const signal = AbortSignal.any([run.signal, finished.signal]);
  let waiting = 0;
  let waited = false;

  async function waitForUser<Value>(why: string, pending: Promise<Value>): Promise<Value> {
    waiting++;
    run.show({ waitingFor: why });
    try {
      return await pending;
    } finally {
      waited = true;
      if (--waiting === 0 && !signal.aborted) run.show({});
    }
  }

  async function timeout(): Promise<never> {
    do {
      waited = false;
      await run.sleep(timeoutMs, signal);
    } while (waiting > 0 || waited);
    if (replay !== 'safe') throw OUTCOME_UNKNOWN;
    const message = `No result came within ${timeoutMs / 1000} s. Try once more, or another way.`;
    throw new ToolError('timeout', message, { retryable: true });
  }

  try {
    return await Promise.race([timeout(), (async () => work({ signal, waitForUser }))()]);
  } finally {
    finished.abort();
    if (waiting > 0) run.show({});
  }
}
