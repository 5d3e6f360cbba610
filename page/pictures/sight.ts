import { tidy } from '@/page/controls/text';
import { isShown, lineage } from '@/page/drawn';
import { placeOfFrame } from '@/page/frames';
import { overlaps } from '@/page/reading/geometry';
import type { ActingWorld } from '@/schema/acting/script';
import type { Rect, Sight, SightRequest } from '@/schema/reading/picture';
import { draw } from './draw';
import { elementsUnder, frameIndex, holdsSecret, isFrame, type ShadowOf } from './private';

const plain = ({ x, y, width, height }: DOMRect): Rect => ({ x, y, width, height });

/** An editor's text can run out of its box. */
function placesOf(field: Element): DOMRect[] {
  const range = document.createRange();
  range.selectNodeContents(field);
  return [field.getBoundingClientRect(), ...range.getClientRects()];
}

/** A chart or a map is often several layers of one size, which only together make the picture. */
function withLayers(element: Element): Element {
  const { width, height } = element.getBoundingClientRect();
  const isSameSize = (other: Element): boolean => {
    const box = other.getBoundingClientRect();
    return Math.abs(box.width - width) + Math.abs(box.height - height) < 4;
  };
  return lineage(element).findLast((each) => isSameSize(each) || holdsSecret(each)) ?? element;
}

function subjectOf({ chatId, ref }: SightRequest): Element | undefined {
  if (ref === undefined) return document.documentElement;
  const element = (globalThis as ActingWorld).sidehandActing?.({ type: 'element', chatId, ref }) as
    | Element
    | null
    | undefined;
  return element && isShown(element) ? withLayers(element) : undefined;
}

/** Whether the screen shows all of an element, with nothing over it. */
function isInView(element: Element, { left, top, right, bottom }: DOMRect): boolean {
  const root = element.getRootNode() as Document | ShadowRoot;
  const shares = [0.02, 0.5, 0.98];
  return shares.every((across) =>
    shares.every((down) =>
      element.contains(root.elementFromPoint(left + (right - left) * across, top + (bottom - top) * down)),
    ),
  );
}

export function sightOf(request: SightRequest, shadowOf: ShadowOf): Sight {
  const about = {
    ...placeOfFrame(),
    title: tidy(document.title),
    document: String(performance.timeOrigin),
    isPdf: document.contentType === 'application/pdf',
  };
  const subject = subjectOf(request);
  if (!subject || about.isPdf) return { ...about, secrets: [], frames: [] };
  const isScreen = request.ref === undefined;
  const area = isScreen ? new DOMRect(0, 0, innerWidth, innerHeight) : subject.getBoundingClientRect();
  const isInArea = (rect: DOMRect): boolean => rect.width > 0 && rect.height > 0 && overlaps(rect, area);
  const all = elementsUnder(document, shadowOf);
  const isOnShow = !document.hidden && visualViewport?.scale === 1 && (isScreen || isInView(subject, area));
  return {
    ...about,
    area: plain(area),
    screenWidth: isOnShow ? innerWidth : undefined,
    secrets: all.filter(holdsSecret).flatMap(placesOf).filter(isInArea).map(plain),
    frames: all
      .filter((each) => isFrame(each) && isShown(each) && isInArea(each.getBoundingClientRect()))
      .map((frame) => ({ ...plain(frame.getBoundingClientRect()), index: frameIndex(frame) })),
    drawing: request.draw ? draw(subject, area) : undefined,
  };
}
