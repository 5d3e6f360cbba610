import { siteLabel, siteOf } from '@/permissions/sites';
import { type Framed, MOVED_ON, readFrames } from '@/platform/frames';
import { Listing, Survey } from '@/schema/acting/script';
import type { Tab } from '@/schema/policy';
import type { Permit } from '@/schema/ports';
import type { PageDocument } from '@/schema/reading/document';
import { ToolError } from '@/schema/tool-error';
import { ask, askInstalled, type Frame, patiently } from './script';

/** The first of `count` numbers that this chat has never been given. */
export type TakeRefs = (chatId: string, count: number) => Promise<number>;

export const survey = (frame: Frame, permit: Permit): Promise<Survey | undefined> =>
  askInstalled(frame, { type: 'survey', chatId: permit.chatId }, Survey, permit);

/**
 * The links of each tab's last whole reading. They keep their refs on later pages, so that a menu is listed once.
 * A new background starts without them, and then lists everything.
 */
const readings = new Map<number, { chatId: string; links: Map<string, number> }>();
const MOST_LINKS_KEPT = 1000;

/** Only now do the surveyed controls get refs, so none exists in a frame that the chat may not read. */
export async function listFrames(
  tabId: number,
  frames: Framed<Survey>[],
  permit: Permit,
  takeRefs: TakeRefs,
  what: 'all' | 'page' | 'changes',
): Promise<Listing> {
  const { chatId } = permit;
  const all: Listing[] = [];
  for (const { frameId, site, unnumbered } of frames) {
    const reading = frameId === 0 && what === 'page' ? readings.get(tabId) : undefined;
    const known = unnumbered.map((key) => (reading?.chatId === chatId ? reading.links.get(key) : undefined));
    const count = known.filter((ref) => ref === undefined).length;
    const from = unnumbered.length > 0 ? await takeRefs(chatId, count) : 0;
    let next = from;
    const numbers = known.map((ref) => ref ?? next++);
    const request = { type: 'list', chatId, numbers, from, changesOnly: what === 'changes' } as const;
    const listing = await patiently(permit, ask({ tabId, frameId }, request, Listing));
    if (frameId === 0 && what === 'all')
      readings.set(tabId, { chatId, links: new Map(listing?.links?.slice(0, MOST_LINKS_KEPT)) });
    if (frameId !== 0 && listing?.lines.length) listing.lines.unshift(`## Frame from ${siteLabel(site)}`);
    all.push(listing ?? { lines: ['The page moved on while it was read. Read its controls again.'], says: [] });
  }
  return { lines: all.flatMap(({ lines }) => lines), says: all.flatMap(({ says }) => says) };
}

export async function readControls({ id: tabId }: Tab, permit: Permit, takeRefs: TakeRefs): Promise<PageDocument> {
  const top = await survey({ tabId, frameId: 0 }, permit);
  if (!top) throw new ToolError('unreadable', 'The browser lets no extension use this page. Try its text instead.');
  const site = siteOf(top.url);
  if (!site || site !== permit.reach.site) throw MOVED_ON;
  const { read, notes } = await readFrames(tabId, top, permit, (frameId) => survey({ tabId, frameId }, permit));
  const { lines } = await listFrames(tabId, [{ ...top, site, frameId: 0 }, ...read], permit, takeRefs, 'all');
  return { url: top.url, title: top.title, text: lines.join('\n'), links: [], notes };
}
