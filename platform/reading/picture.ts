import { browser } from 'wxt/browser';
import { type Note, t } from '@/lib/words';
import { siteOf } from '@/permissions/sites';
import { type Frame, patiently, targetOf } from '@/platform/acting/script';
import { type Framed, MOVED_ON, readFrames } from '@/platform/frames';
import type { Tab } from '@/schema/policy';
import type { Permit } from '@/schema/ports';
import { FRAME_SLOT } from '@/schema/reading/frame-slot';
import type { RawDocument } from '@/schema/reading/parsing';
import { type Drawing, type Picture, type PictureWorld, Sight, type SightRequest } from '@/schema/reading/picture';
import { ToolError } from '@/schema/tool-error';
import { capture } from './capture';
import { paintPicture } from './parser-host';
import { fileInViewer, refuseAsleep } from './read-tab';

const MISSING: Record<Drawing['missing'][number], string> = {
  image: 'images from other sites or not yet loaded (grey)',
  canvas: 'a canvas that is empty or cannot be read',
  video: 'a video that cannot be read (grey)',
  background: 'background images',
  fonts: "the page's own fonts and their icons",
};
const COVERED = {
  forModel: 'Black boxes cover secret fields, and frames that may not be read.',
  forUser: t('Black boxes cover secret fields, and parts from sites that you have not allowed.'),
};
const BLANK_FORM = {
  forModel: "The fields of this page's form are left blank, whatever was typed into them.",
  forUser: t('The fields of the PDF’s form are left blank in the picture.'),
};

export async function pictureOfFile(
  { blob, contentType, url, name = '' }: RawDocument,
  page: number,
  { signal }: Permit,
): Promise<Picture> {
  const painted = await paintPicture({ kind: 'file', blob, contentType, page }, signal);
  return { ...painted, url, title: name, addresses: [], notes: painted.hasForm ? [BLANK_FORM] : [] };
}

/** Nothing, if the browser refuses: a viewer, an error page, a site without host permission. */
async function sightOf(frame: Frame, request: SightRequest): Promise<Sight | undefined> {
  const target = targetOf(frame);
  const func = (json: string): string =>
    JSON.stringify((globalThis as PictureWorld).sidehandPicture?.(JSON.parse(json)) ?? null);
  const [answer] = await browser.scripting
    .executeScript({ target, files: ['/picture.js'] })
    .then(() => browser.scripting.executeScript({ target, func, args: [JSON.stringify(request)] }))
    .catch(() => []);
  return typeof answer?.result === 'string' ? Sight.safeParse(JSON.parse(answer.result)).data : undefined;
}

type Look = (frameId: number, request: Omit<SightRequest, 'chatId'>) => Promise<Sight | undefined>;

/** A frame's drawing, with those of the readable frames in it. `covers` is whether anything in it is blacked out. */
async function drawn(
  frame: Framed<Sight>,
  ref: number | undefined,
  look: Look,
  inside: (parentId: number) => Framed<Sight>[],
): Promise<Drawing & { covers: boolean }> {
  const sight = await look(frame.frameId, { ref, draw: true });
  if (!sight?.drawing || sight.document !== frame.document || sight.origin !== frame.origin) throw MOVED_ON;
  const { svg, missing, addresses } = sight.drawing;
  const shown = inside(frame.frameId).filter(
    ({ index }) => index >= 0 && sight.frames.some((each) => each.index === index),
  );
  const parts = await Promise.all(shown.map((child) => drawn(child, undefined, look, inside)));
  const filled = svg.replace(FRAME_SLOT, (_, index) => {
    const part = parts[shown.findIndex((child) => child.index === Number(index))];
    return part ? `url("data:image/svg+xml,${encodeURIComponent(part.svg).replaceAll("'", '%27')}")` : 'none';
  });
  return {
    svg: filled,
    missing: [...new Set([...missing, ...parts.flatMap((part) => part.missing)])],
    addresses: [...addresses, ...parts.flatMap((part) => part.addresses)],
    covers: sight.secrets.length > 0 || sight.frames.length > parts.length || parts.some(({ covers }) => covers),
  };
}

function notesOn({ missing, covers }: Drawing & { covers: boolean }): Note[] {
  const forModel = `Redrawn from the page, without ${missing.map((each) => MISSING[each]).join('; ')}.`;
  const forUser = t('The picture was redrawn from the page, and lacks some of its images or fonts.');
  return [...(missing.length > 0 ? [{ forModel, forUser }] : []), ...(covers ? [COVERED] : [])];
}

export async function pictureOfTab(tab: Tab, ref: number | undefined, page: number, permit: Permit): Promise<Picture> {
  const { chatId, signal } = permit;
  const look: Look = (frameId, request) =>
    patiently(permit, sightOf({ tabId: tab.id, frameId }, { ...request, chatId }));
  const measure = (frameId = 0): Promise<Sight | undefined> => look(frameId, { ref, draw: false });
  await refuseAsleep(tab);
  const top = await measure();
  if (!top || top.isPdf) return pictureOfFile(await fileInViewer(tab, permit), page, permit);
  const site = siteOf(top.url);
  if (!site || site !== permit.reach.site) throw MOVED_ON;

  const needsFrames = !top.area || top.frames.length > 0;
  const { read, notes } = needsFrames ? await readFrames(tab.id, top, permit, measure) : { read: [], notes: [] };
  const subject = [{ ...top, site, frameId: 0 }, ...read].find(({ area }) => area);
  if (!subject)
    throw new ToolError('stale_ref', `The page shows no [${ref}]. Read the controls again.`, { retryable: true });
  const tree = (await browser.webNavigation.getAllFrames({ tabId: tab.id })) ?? [];
  const inside = (parentId: number): Framed<Sight>[] =>
    read.filter(({ frameId }) => tree.some((each) => each.frameId === frameId && each.parentFrameId === parentId));
  const about = { url: top.url, title: top.title };

  // In a capture every frame is covered, since the secret fields in one cannot be placed from outside it.
  const showsFrames = inside(0).some(({ index }) => top.frames.some((each) => each.index === index));
  const captured = !showsFrames && (await capture(tab.id, top, measure));
  if (captured) {
    const covered = top.secrets.length + top.frames.length > 0 ? [COVERED] : [];
    return { ...about, ...(await paintPicture(captured, signal)), addresses: [], notes: [...covered, ...notes] };
  }
  const drawing = await drawn(subject, ref, look, inside);
  const painted = await paintPicture({ kind: 'drawing', svg: drawing.svg }, signal);
  return { ...about, ...painted, addresses: drawing.addresses, notes: [...notesOn(drawing), ...notes] };
}
