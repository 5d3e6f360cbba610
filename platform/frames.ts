import { browser } from 'wxt/browser';
import { type Note, t } from '@/lib/words';
import { privateSite } from '@/permissions/seen';
import { covers, siteLabel, siteOf } from '@/permissions/sites';
import type { Permit } from '@/schema/ports';
import type { FrameReading } from '@/schema/reading/document';
import { ToolError } from '@/schema/tool-error';

type Place = Omit<FrameReading, 'content'>;
export type Framed<Reading> = Reading & { site: string; frameId: number };

interface Frames<Reading> {
  read: Framed<Reading>[];
  leftOut: string[];
}

export const MOVED_ON = new ToolError(
  'page_changed',
  'The tab went to another site before it was read. Call again if it is still wanted.',
  { retryable: true },
);

const LEFT_OUT = t(
  'Parts that the page embeds from other sites were left out, because you have not allowed those sites.',
);

/** A blank or sandboxed frame belongs to whoever wrote it. */
export const siteOfFrame = ({ url, origin }: Pick<Place, 'url' | 'origin'>, parentSite: string): string =>
  siteOf(url) ?? siteOf(origin) ?? parentSite;

export async function sitesOfFrames(tabId: number): Promise<Map<number, string>> {
  const frames = (await browser.webNavigation.getAllFrames({ tabId }).catch(() => null)) ?? [];
  const siteAt = (id: number): string | undefined => {
    const frame = frames.find(({ frameId }) => frameId === id);
    return frame && (siteOf(frame.url) ?? siteAt(frame.parentFrameId));
  };
  return new Map(
    frames.flatMap(({ frameId }) => [siteAt(frameId) ?? []].flat().map((site) => [frameId, site] as const)),
  );
}

export const mayRead = async (permit: Permit, site: string): Promise<boolean> =>
  !(await permit.isDenied(site)) && (covers(permit.reach.site ?? '', site) || permit.mayAlsoRead(site));

/** Frames are sites of their own. Only those that a person can see and the user has granted are read. */
export async function readFrames<Reading extends Place>(
  tabId: number,
  top: Reading,
  permit: Permit,
  readOne: (frameId: number) => Promise<Reading | undefined>,
): Promise<{ read: Framed<Reading>[]; notes: Note[] }> {
  if (top.visibleFrames.length === 0) return { read: [], notes: [] };
  const all = (await browser.webNavigation.getAllFrames({ tabId })) ?? [];

  async function under(parent: Place, parentId: number, parentSite: string): Promise<Frames<Reading>> {
    const unread = [...parent.visibleFrames];
    const children = await Promise.all(
      all
        .filter((frame) => frame.parentFrameId === parentId)
        .map(async ({ frameId, url }): Promise<Framed<Reading>[]> => {
          const reading = (await mayRead(permit, siteOf(url) ?? parentSite)) ? await readOne(frameId) : undefined;
          // Judged again by what answered, since the frame may have moved on.
          const site = reading && siteOfFrame(reading, parentSite);
          return reading && site && (await mayRead(permit, site)) ? [{ ...reading, site, frameId }] : [];
        }),
    );
    const frames: Frames<Reading> = { read: [], leftOut: [] };
    for (const child of children.flat().sort((a, b) => a.index - b.index)) {
      const place = unread.findIndex(
        ({ index, src }) => index === child.index && (index >= 0 || !src || src === child.url),
      );
      if (place < 0) continue;
      unread.splice(place, 1);
      permit.onSource(privateSite(child.site));
      const nested = await under(child, child.frameId, child.site);
      frames.read.push(child, ...nested.read);
      frames.leftOut.push(...nested.leftOut);
    }
    for (const site of unread.flatMap(({ src }) => siteOf(src) ?? [])) {
      // A frame of a site that may be read is a viewer or an error page, which no permission would open.
      if (await mayRead(permit, site)) continue;
      frames.leftOut.push((await permit.isDenied(site)) ? 'a blocked site' : siteLabel(site));
    }
    return frames;
  }

  const { read, leftOut } = await under(top, 0, siteOfFrame(top, ''));
  const names = [...new Set(leftOut)].join(', ');
  const forModel = `Left out, for want of the user's permission: frames from ${names}.`;
  return { read, notes: names ? [{ forModel, forUser: LEFT_OUT }] : [] };
}
