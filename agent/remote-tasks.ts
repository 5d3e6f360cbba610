// A remote agent works on whether or not anyone follows its task, so a call that is given up must cancel it.
import { Standing } from '@/schema/connections/a2a';
import { connectionLabel } from '@/schema/connections/connection';
import type { OpenCall } from '@/schema/journal/calls';
import { DELEGATE_TOOL } from '@/schema/names';
import { permitFor } from './calls/permit';
import type { Ports } from './run';

const PATIENCE_MS = 5000;

type Reaching = Pick<Ports, 'store' | 'browser'>;

async function isLeftRunning({ store, browser }: Reaching, open: OpenCall): Promise<boolean> {
  const { taskId } = Standing.safeParse(open.progress?.data).data ?? {};
  const started = open.starts.at(-1);
  if (!taskId || !started) return false;
  const { chatId, callId, reach } = started;
  const signal = AbortSignal.timeout(PATIENCE_MS);
  const { a2a } = browser.bind(permitFor(store, DELEGATE_TOOL, { chatId, callId, reach, signal }));
  try {
    await a2a.cancel(taskId, signal);
    return false;
  } catch {
    // One that has ended meanwhile cannot be cancelled, and need not be.
    const { state } = await a2a.get(taskId, signal).catch(() => ({ state: 'working' }));
    return state === 'working';
  }
}

/** Gives the names of the agents that may still be at work, for the user, if there are any. */
export async function cancelRemoteTasks(ports: Reaching, calls: OpenCall[]): Promise<string[] | undefined> {
  const running = await Promise.all(calls.map((open) => isLeftRunning(ports, open)));
  const sites = calls.flatMap(({ starts }, index) => (running[index] && starts.at(-1)?.reach.site) || []);
  return sites.length > 0 ? [...new Set(sites)].map(connectionLabel) : undefined;
}
