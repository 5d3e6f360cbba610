import { z } from 'zod';
import { t } from '@/lib/words';
import { siteOf } from '@/permissions/sites';
import { sleep } from '@/platform/lifetime';
import { tabWithDocument } from '@/platform/tabs';
import type { Attempt } from '@/schema/acting/acting';
import { type PageRequest, Progress } from '@/schema/acting/script';
import type { Reach } from '@/schema/policy';
import type { Permit } from '@/schema/ports';
import { ToolError } from '@/schema/tool-error';
import { whatChanged } from './changes';
import type { TakeRefs } from './controls';
import { followLink } from './links';
import { ask, type Frame, install, patiently } from './script';
import { land, type Traffic, TURN_MS, waitFor, watchTraffic } from './traffic';

type Tab = NonNullable<Reach['tab']>;
type Ending = Omit<Progress, 'finished'>;

const NOT_BEGUN = new ToolError('page_changed', 'The page had moved on before it began. Read the controls again.')
  .failure;
const CUT_OFF = new ToolError(
  'outcome_unknown',
  'The page went away in the middle of it, so it may or may not have taken effect. Check before repeating it.',
).failure;
const UNREAD = { lines: ['The page could not be read afterwards.'], says: [] };

/** Starts some work in the page and resumes it until it ends, or its document does. */
async function drive(frame: Frame, first: PageRequest, traffic: Traffic, permit: Permit): Promise<Ending> {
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
async function outlastDialog(frame: Frame, permit: Permit): Promise<void> {
  if (!import.meta.env.FIREFOX) return;
  const isFree = async (): Promise<boolean> =>
    (await ask(frame, { type: 'tick', chatId: permit.chatId }, z.boolean())) !== false;
  await patiently(permit, waitFor(isFree, Number.POSITIVE_INFINITY, permit.signal));
}

async function obstacleTo(tab: Tab, traffic: Traffic, { reach, isDenied }: Permit): Promise<Attempt['failure']> {
  const now = await tabWithDocument(tab.id);
  if (!now) return { code: 'no_tab', message: 'The tab was closed. Tell the user.' };
  const isSamePage = now.documentId === tab.documentId && siteOf(now.url) === siteOf(tab.url);
  if (!isSamePage || traffic.leaving.has(0) || traffic.arrived.has(0)) return NOT_BEGUN;
  const denials = await Promise.all([siteOf(tab.url) ?? [], reach.sends?.to ?? []].flat().map(isDenied));
  return denials.includes(true)
    ? { code: 'denied', message: 'The user has just withdrawn their permission.' }
    : undefined;
}

export async function act(tab: Tab, permit: Permit, takeRefs: TakeRefs): Promise<Attempt> {
  const { chatId, callId, signal } = permit;
  const steps = permit.reach.detail?.steps ?? [];
  const traffic = watchTraffic(signal)(tab.id);
  const frameIds = [...new Set([0, ...steps.map(({ frameId }) => frameId)])];
  const done: string[] = [];
  const filled = new Set<number>();
  let failure: Attempt['failure'];

  for (const step of steps) {
    const frame = { tabId: tab.id, frameId: step.frameId };
    if (done.length === 0) await outlastDialog(frame, permit);
    failure = traffic.arrived.has(step.frameId) ? NOT_BEGUN : await obstacleTo(tab, traffic, permit);
    if (failure) break;
    if (!step.document) await patiently(permit, install(frame));
    const ending = await drive(frame, { type: 'begin', chatId, callId, step }, traffic, permit);
    if (ending.filled) filled.add(step.frameId);
    await outlastDialog(frame, permit);
    await land(tab.id, frameIds, traffic, signal);
    failure = ending.failure;
    if (failure) break;
    done.push(ending.outcome ?? '');
  }
  // What was done must be told even if the page cannot be looked at afterwards.
  const { lines, says } = await whatChanged(tab, frameIds, traffic, permit, takeRefs).catch(() => UNREAD);
  const isGone = traffic.arrived.has(0) || traffic.closed;
  return { done, failure, changed: lines.join('\n'), says, filled: isGone ? [] : [...filled] };
}

export async function restore(tab: Tab, frameIds: number[], permit: Permit): Promise<void> {
  const { chatId, callId, reach, isDenied } = permit;
  if ((await isDenied(reach.site ?? '')) || (await isDenied(siteOf(tab.url) ?? '')))
    throw new ToolError('denied', t('Sidehand is no longer allowed to act on that site.'));
  const over = new AbortController();
  const traffic = watchTraffic(over.signal)(tab.id);
  try {
    for (const frameId of frameIds) {
      const { failure } = await drive({ tabId: tab.id, frameId }, { type: 'restore', chatId, callId }, traffic, permit);
      if (failure === NOT_BEGUN || failure === CUT_OFF)
        throw new Error(t('That page has been closed or left, so its fields cannot be restored.'));
      if (failure) throw new Error(failure.message);
    }
  } finally {
    over.abort();
  }
}
