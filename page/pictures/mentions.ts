// Pictures become words only after the main content has been chosen, so that they have no say in the choice.
import { type Box, walk } from '@/page/reading/tree';
import { iconValue, pictureKind, pictureName } from './kinds';

/** A page with less text than this, and a canvas over this share of the screen, has its content in the canvas. */
const LITTLE_TEXT = 1500;
const MOST_OF_SCREEN = 0.35;

export function mentionOf(element: Element): string | undefined {
  const kind = pictureKind(element);
  return kind ? `[${[kind, pictureName(element)].filter(Boolean).join(': ')}]` : iconValue(element);
}

/** A copy of the tree in which pictures read as `wordsFor` says. One that is in `told` is not told again. */
export function withPictures(box: Box, wordsFor: typeof mentionOf, told = new Set<Element>()): Box {
  const children = box.children.map((child) =>
    typeof child === 'string' ? child : withPictures(child, wordsFor, told),
  );
  const words = box.isPicture && !told.has(box.element) && wordsFor(box.element);
  if (words) told.add(box.element);
  return { ...box, children: words ? [` ${words} `, ...children] : children };
}

export function isMostlyCanvas(page: Box, text: string): boolean {
  const view = page.element.ownerDocument.defaultView;
  if (!view || text.length >= LITTLE_TEXT) return false;
  let area = 0;
  walk(page, ({ tag, element, isPicture }) => {
    if (tag !== 'canvas' || !isPicture) return;
    const { width, height } = element.getBoundingClientRect();
    area += width * height;
  });
  return area > MOST_OF_SCREEN * view.innerWidth * view.innerHeight;
}
