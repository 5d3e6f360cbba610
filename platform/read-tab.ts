import { browser } from 'wxt/browser';
import { privateSite } from '@/permissions/seen';
import { covers, siteLabel, siteOf } from '@/permissions/sites';
import { FrameReading, type PageDocument } from '@/schema/document';
import type { Tab } from '@/schema/policy';
import { ToolError } from '@/schema/tool-error';
import type { Binding } from '@/schema/world';
import { refetchPdf } from './fetch-document';

const withoutFragment = (url: string): string => url.replace(/#.*/s, '');

/** Nothing, if the browser refuses: a viewer, an error page, a site without host permission. */
async function inject(tabId: number, frameId: number): Promise<FrameReading | undefined> {
  const injection = { target: { tabId, frameIds: [frameId] }, files: ['/read-frame.js' as const] };
  const results = await browser.scripting.executeScript(injection).catch(() => []);
  return FrameReading.safeParse(results[0]?.result).data;
}

export async function readTab(tab: Tab, binding: Binding): Promise<PageDocument> {
  const top = await inject(tab.id, 0);
  if (!top?.content) return refetchPdf(withoutFragment(tab.url), binding);
  // The tab can move on between the decision and the read.
  if (siteOf(top.url) !== binding.reach.site) {
    throw new ToolError(
      'page_changed',
      'The tab went to another site before it was read. Call again if it is still wanted.',
      { retryable: true },
    );
  }

  const { read, leftOut } = await readFrames(tab.id, top, binding);
  const framed = read.flatMap(({ site, content }) =>
    content?.text ? `## Frame from ${siteLabel(site)}\n\n${content.text}` : [],
  );
  const notes =
    leftOut.length > 0
      ? [`Left out, for want of the user's permission: frames from ${[...new Set(leftOut)].join(', ')}.`]
      : [];
  return {
    url: top.url,
    title: top.content.title,
    text: [top.content.text, ...framed].join('\n\n'),
    links: [top, ...read].flatMap(({ content }) => content?.links ?? []),
    notes,
  };
}

interface Frames {
  read: (FrameReading & { site: string })[];
  leftOut: string[];
}

/** Frames are sites of their own. Only those that a person can see and the user has granted are read. */
async function readFrames(tabId: number, top: FrameReading, binding: Binding): Promise<Frames> {
  if (top.visibleFrames.length === 0) return { read: [], leftOut: [] };
  const all = (await browser.webNavigation.getAllFrames({ tabId })) ?? [];
  const pageSite = binding.reach.site ?? '';
  const mayRead = async (site: string): Promise<boolean> =>
    !(await binding.isDenied(site)) && (covers(pageSite, site) || binding.mayAlsoRead(site));

  async function under(parent: FrameReading, parentId: number, parentSite: string): Promise<Frames> {
    const unread = [...parent.visibleFrames];
    const children = await Promise.all(
      all
        .filter((frame) => frame.parentFrameId === parentId)
        .map(async ({ frameId, url }) => {
          const reading = (await mayRead(siteOf(url) ?? parentSite)) ? await inject(tabId, frameId) : undefined;
          // Judged again by what answered, since the frame may have moved on.
          const site = reading && (siteOf(reading.url) ?? siteOf(reading.origin) ?? parentSite);
          return reading?.content && site && (await mayRead(site)) ? { ...reading, site, frameId } : [];
        }),
    );
    const frames: Frames = { read: [], leftOut: [] };
    for (const child of children.flat().sort((a, b) => a.index - b.index)) {
      const place = unread.findIndex(
        ({ index, src }) => index === child.index && (index >= 0 || !src || src === child.url),
      );
      if (place < 0) continue;
      unread.splice(place, 1);
      binding.onSource(privateSite(child.site));
      const nested = await under(child, child.frameId, child.site);
      frames.read.push(child, ...nested.read);
      frames.leftOut.push(...nested.leftOut);
    }
    for (const site of unread.flatMap(({ src }) => siteOf(src) ?? [])) {
      frames.leftOut.push((await binding.isDenied(site)) ? 'a blocked site' : siteLabel(site));
    }
    return frames;
  }

  return under(top, 0, pageSite);
}
