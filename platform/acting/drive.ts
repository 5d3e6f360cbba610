// Takes one piece of work in a page from its start to its end.
import { z } from 'zod';
import { sleep } from '@/platform/lifetime';
import { type PageRequest, Progress } from '@/schema/acting/script';
import type { Permit } from '@/schema/ports';
import { ToolError } from '@/schema/tool-error';
import { followLink } from './links';
import { ask, type Frame, patiently } from './script';
import { type Traffic, TURN_MS, waitFor } from './traffic';

export type Ending = Omit<Progress, 'finished'>;

export const NOT_BEGUN = new ToolError(
  'page_changed',
  'The page had moved on before it began. Read the controls again.',
).failure;
export const CUT_OFF = new ToolError(
  'outcome_unknown',
  'The page went away in the middle of it, so it may or may not have taken effect. Check before repeating it.',
).failure;

/** Starts some work in the page and resumes it until it ends, or its document does. */
export async function drive(frame: Frame, first: PageRequest, traffic: Traffic, permit: Permit): Promise<Ending> {
  const { chatId, callId, signal } = permit;
  const isGone = (): boolean => traffic.closed || traffic.arrived.has(frame.frameId) || traffic.arrived.has(0);
  let known: Ending = { filled: false };
  traffic.requests.clear();
  for (let request = first; ; request = { type: 'resume', chatId, callId, loading: traffic.requests.size > 0 }) {
    signal.throwIfAborted();
    let answered = false;
    const asking = ask(frame, request, Progress).finally(() => {
      answered = true;
    });
    // A document that the browser keeps frozen for its Back button never answers.
    const left = waitFor(() => answered || isGone(), Number.POSITIVE_INFINITY, signal).then(() => undefined);
    const progress = await patiently(permit, Promise.race([asking, left]));
    if (progress === null && request === first) return { ...known, failure: NOT_BEGUN };
    if (!progress) return known.outcome ? known : { ...known, failure: CUT_OFF };
    known = { ...known, ...progress };
    if (progress.follow) await patiently(permit, followLink(progress.follow, frame, traffic, permit.reach));
    if (progress.finished) return known;
    await sleep(TURN_MS, signal);
  }
}

/** Firefox runs our script even while the page shows a dialog. Only the page's timers stand still. */
export async function outlastDialog(frame: Frame, permit: Permit): Promise<void> {
  if (!import.meta.env.FIREFOX) return;
  const isFree = async (): Promise<boolean> =>
    (await ask(frame, { type: 'tick', chatId: permit.chatId }, z.boolean())) !== false;
  await patiently(permit, waitFor(isFree, Number.POSITIVE_INFINITY, permit.signal));
}
