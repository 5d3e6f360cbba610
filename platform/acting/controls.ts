import { siteLabel, siteOf } from '@/permissions/sites';
import { type Framed, MOVED_ON, readFrames } from '@/platform/frames';
import { Listing, Survey } from '@/schema/acting/script';
import type { Tab } from '@/schema/policy';
import type { Permit } from '@/schema/ports';
import type { PageDocument } from '@/schema/reading/document';
import { ToolError } from '@/schema/tool-error';
import { ask, type Frame, install, patiently } from './script';

/** The first of `count` numbers that this chat has never been given. */
export type TakeRefs = (chatId: string, count: number) => Promise<number>;

export async function survey(frame: Frame, permit: Permit): Promise<Survey | undefined> {
  const request = { type: 'survey', chatId: permit.chatId } as const;
  const found = await patiently(permit, ask(frame, request, Survey));
  if (found !== null) return found;
  await patiently(permit, install(frame));
  return (await patiently(permit, ask(frame, request, Survey))) ?? undefined;
}

/** Only now do the surveyed controls get refs, so none exists in a frame that the chat may not read. */
export async function listFrames(
  tabId: number,
  frames: Framed<Survey>[],
  permit: Permit,
  takeRefs: TakeRefs,
  changesOnly: boolean,
): Promise<Listing> {
  const { chatId, callId } = permit;
  const all: Listing[] = [];
  for (const { frameId, site, unnumbered } of frames) {
    const from = unnumbered > 0 ? await takeRefs(chatId, unnumbered) : 0;
    const request = { type: 'list', chatId, callId, from, changesOnly } as const;
    const listing = await patiently(permit, ask({ tabId, frameId }, request, Listing));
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
  const { lines } = await listFrames(tabId, [{ ...top, site, frameId: 0 }, ...read], permit, takeRefs, false);
  return { url: top.url, title: top.title, text: lines.join('\n'), links: [], notes };
}
