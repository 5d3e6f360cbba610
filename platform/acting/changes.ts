// What an action changed is page content, so it is told only of sites that this chat may read.
import { privateSite } from '@/permissions/seen';
import { siteLabel, siteOf } from '@/permissions/sites';
import { type Framed, mayRead, readFrames, siteOfFrame, sitesOfFrames } from '@/platform/frames';
import { tabWithDocument } from '@/platform/tabs';
import type { Listing, Survey } from '@/schema/acting/script';
import type { Tab } from '@/schema/policy';
import type { Permit } from '@/schema/ports';
import { listFrames, survey, type TakeRefs } from './controls';
import type { Traffic } from './traffic';

/** All that the model may know of a site that it has not been allowed to read. */
export async function hostToTell(url: string, permit: Permit): Promise<string> {
  const site = siteOf(url);
  if (!site) return 'a page that cannot be read';
  return (await permit.isDenied(site)) ? 'a blocked site' : siteLabel(site);
}

async function readable(tabId: number, frameIds: number[], permit: Permit): Promise<Framed<Survey>[]> {
  const sites = await sitesOfFrames(tabId);
  async function one(frameId: number): Promise<Framed<Survey>[]> {
    const expected = sites.get(frameId);
    const found = expected && (await mayRead(permit, expected)) && (await survey({ tabId, frameId }, permit));
    if (!expected || !found) return [];
    const site = siteOfFrame(found, expected);
    if (!(await mayRead(permit, site))) return [];
    permit.onSource(privateSite(site));
    return [{ ...found, site, frameId }];
  }
  const [top] = await one(0);
  const inner = top && (await readFrames(tabId, top, permit, (frameId) => survey({ tabId, frameId }, permit)));
  const frames = top && inner ? [top, ...inner.read] : [];
  // A frame that was acted in may lie in a page that this tool may not read.
  for (const id of frameIds)
    if (id !== 0 && !frames.some(({ frameId }) => frameId === id)) frames.push(...(await one(id)));
  return frames;
}

export async function whatChanged(
  before: Tab,
  frameIds: number[],
  traffic: Traffic,
  permit: Permit,
  takeRefs: TakeRefs,
): Promise<Listing> {
  const news: string[] = [];
  for (const id of new Set(traffic.opened)) news.push(`A new tab opened: tab ${id}.`);
  const tab = await tabWithDocument(before.id);
  if (!tab) return { lines: [...news, 'The tab has closed.'], says: [] };
  if (traffic.leaving.has(0))
    return { lines: [...news, 'The tab is still loading another page. Read it later.'], says: [] };

  const isNew = traffic.arrived.has(0);
  const frames = await readable(tab.id, frameIds, permit);
  const top = frames.find(({ frameId }) => frameId === 0);
  if (top && (isNew || top.url !== before.url))
    news.push(`The tab now shows ${JSON.stringify(top.title.slice(0, 200))} at ${top.url}`);
  else if (traffic.error && !top) news.push('The tab could not load the next page.');
  else if (isNew) news.push(`The tab went to ${await hostToTell(tab.url, permit)}. Read it to see more.`);
  else if (frameIds.some((id) => traffic.arrived.has(id) && !frames.some(({ frameId }) => frameId === id)))
    news.push('The frame went to another site.');
  const { lines, says } = await listFrames(tab.id, frames, permit, takeRefs, isNew ? 'page' : 'changes');
  return { lines: [...news, ...lines], says };
}
