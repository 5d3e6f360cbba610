import { t } from '@/lib/words';
import { siteOf } from '@/permissions/sites';
import { watchDownloads } from '@/platform/files/downloads';
import type { FileShelf } from '@/platform/files/shelf';
import { carryTo } from '@/platform/files/uploads';
import { tabWithDocument } from '@/platform/tabs';
import type { Attempt, Step } from '@/schema/acting/acting';
import { isFoundLate, PICKED_REF } from '@/schema/acting/aim';
import type { Listing } from '@/schema/acting/script';
import type { Reach } from '@/schema/policy';
import type { Permit } from '@/schema/ports';
import { ToolError } from '@/schema/tool-error';
import { awaitNamed, withCandidates } from './awaited';
import { whatChanged } from './changes';
import { withComplaints } from './complaints';
import type { TakeRefs } from './controls';
import { CUT_OFF, drive, type Ending, NOT_BEGUN, outlastDialog } from './drive';
import { install, patiently } from './script';
import { land, type Traffic, watchTraffic } from './traffic';

type Tab = NonNullable<Reach['tab']>;

const NOT_LOOKED_AT = { lines: ['The rest of the page was not read.'], says: [] };
const UNREAD = { lines: ['The page could not be read afterwards.'], says: [] };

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

/** It met another page, control or value than was judged, and stopped before it touched anything. */
const metOther = ({ failure, begun }: Ending): boolean =>
  !begun && (failure?.code === 'page_changed' || failure?.code === 'stale_ref');

function withNews(ending: Ending, news: string[]): Ending {
  const { failure, outcome } = ending;
  if (news.length === 0) return ending;
  return failure
    ? { ...ending, failure: { ...failure, message: [failure.message, ...news].join(' ') } }
    : { ...ending, outcome: `${outcome}. ${news.join(' ')}` };
}

export async function act(tab: Tab, permit: Permit, takeRefs: TakeRefs, shelf: FileShelf): Promise<Attempt> {
  const { chatId, callId, signal } = permit;
  const steps = permit.reach.detail?.steps ?? [];
  const trafficOf = watchTraffic(signal);
  const traffic = trafficOf(tab.id);
  const downloads = watchDownloads(trafficOf, permit, shelf);
  const frameIds = [...new Set([0, ...steps.map(({ frameId }) => frameId)])];
  const done: string[] = [];
  const filled = new Set<number>();
  const reports: Listing[] = [];
  // What was done must be told even if the page cannot be looked at afterwards.
  const look = async (): Promise<unknown> =>
    reports.push(await whatChanged(tab, frameIds, traffic, permit, takeRefs).catch(() => UNREAD));

  async function take(step: Step): Promise<Ending> {
    const frame = { tabId: tab.id, frameId: step.frameId };
    const first = done.length === 0;
    if (first) await outlastDialog(frame, permit);
    const obstacle = traffic.arrived.has(step.frameId) ? NOT_BEGUN : await obstacleTo(tab, traffic, permit);
    if (obstacle) return { failure: obstacle, filled: false };
    if (!step.document) await patiently(permit, install(frame));
    if (step.file) await carryTo(frame, step.file, permit, shelf);
    const collect = /type|scroll|hover/.test(step.action.do) ? undefined : await downloads.listen(frame);
    const ending = await drive(frame, { type: 'begin', chatId, callId, step, first }, traffic, permit);
    await outlastDialog(frame, permit);
    await collect?.();
    await land(tab.id, frameIds, traffic, signal);
    return withNews(await withComplaints(ending, step, frame, permit), await downloads.report(tab.id));
  }

  let stop: Pick<Attempt, 'failure' | 'judgeAgain'> = {};
  for (const step of steps) {
    if (step.pending) {
      const failure = done.length === 0 ? await awaitNamed(tab.id, step.action, permit) : undefined;
      stop = { failure: failure ?? NOT_BEGUN, judgeAgain: !failure };
      break;
    }
    // A list that draws only what is in view would lose the rows between two scrolls.
    if (steps[done.length - 1]?.action.do === 'scroll' && !traffic.moved) await look();
    const ending = await take(step);
    if (ending.filled) filled.add(step.frameId);
    // The call's own earlier clicks may have changed what a button sends, which a new card then shows.
    const isOwnDoing = done.length > 0 && ending.failure?.code === 'page_changed' && !traffic.arrived.has(0);
    stop = { failure: ending.failure, judgeAgain: (isFoundLate(step.action) || isOwnDoing) && metOther(ending) };
    if (ending.failure) break;
    done.push(ending.outcome ?? '');
  }
  // The user has shown the model that field, and not the page around it.
  if (steps.every(({ action }) => action.ref === PICKED_REF)) reports.push(NOT_LOOKED_AT);
  else await look();
  const moved = traffic.arrived.has(0) || traffic.closed;
  return {
    ...stop,
    failure: await withCandidates(stop.failure, tab.id, steps[done.length], permit),
    done,
    changed: reports.flatMap(({ lines }) => lines).join('\n'),
    says: reports.flatMap(({ says }) => says),
    filled: moved ? [] : [...filled],
    moved,
  };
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
