import { furnitureKind } from '@/page/reading/furniture';
import type { Genre } from '@/page/reading/genre';
import { measure, worth } from '@/page/reading/measure';
import {
  type Box,
  boxesIn,
  hasOwnWords,
  headingLevel,
  isBlock,
  oneLine,
  roleOf,
  textOf,
  walk,
  without,
} from '@/page/reading/tree';

/** This much in sentences makes a page one to be read, and this much makes its comments secondary. */
const PROSE_CHARS = 400;
const ARTICLE_CHARS = 1500;
/** The same, for a page that says it is an article or a product. */
const SUBJECT_CHARS = 150;
const FRAME = ['navigation', 'header', 'footer'];
/** So many boxes of one name are what the page lists. */
const ITEMS = 10;
const ACTION_CHARS = 30;
/** A status or a name can be repeated and clickable too, so only words that ask for a click count. */
const ACTION =
  /^(?:add|buy|compare|continue|copy|edit|follow|learn|like|more|quick|quote|read|reply|report|save|see|select|share|shop|show|view|click|permalink)\b\D*$/i;

export const isMain = (box: Box): boolean => box.tag === 'main' || roleOf(box) === 'main';

/** Drops the site's furniture, but never a kind of it that makes up most of the page: then the name misled. */
export function withoutFurniture(page: Box, genre: Genre, trustProse: boolean): Box {
  const found = new Map<string, Box[]>();
  const total = worth(page);
  const mostOf = (kind: string, whole: number): number =>
    whole * (FRAME.includes(kind) || genre === 'product' ? 0.85 : 0.55);

  function visit(parent: Box, inContent: boolean, from: number): void {
    const inSentence = hasOwnWords(parent);
    let before = from;
    for (const box of boxesIn(parent)) {
      const start = before;
      before += worth(box);
      if (!measure(box).chars || box.tag === 'pre' || (inSentence && !isBlock(box))) continue;
      const otherProse = measure(page).prose - measure(box).prose;
      const amidProse = trustProse && otherProse >= (genre === 'product' ? SUBJECT_CHARS : PROSE_CHARS);
      const kind = furnitureKind(box, { inContent, amidProse, genre, isLate: start > total * 0.55 });
      if (
        kind &&
        (kind === 'comments'
          ? otherProse >= (genre === 'unknown' ? ARTICLE_CHARS : SUBJECT_CHARS)
          : worth(box) <= mostOf(kind, total))
      ) {
        const boxes = found.get(kind) ?? [];
        found.set(kind, boxes);
        boxes.push(box);
      } else if (box.tag !== 'tr' || !measure(parent).hasData) {
        visit(box, inContent || box.tag === 'article' || isMain(box), start);
      }
    }
  }

  visit(page, false, 0);
  const sumOf = (kind: string, size: (box: Box) => number): number =>
    (found.get(kind) ?? []).reduce((sum, box) => sum + size(box), 0);
  const withinFrame = (size: (box: Box) => number): number =>
    FRAME.reduce((left, kind) => left - sumOf(kind, size), size(page));
  const chars = (box: Box): number => measure(box).chars;
  function misled(kind: string, boxes: Box[]): boolean {
    if (kind === 'comments') return false;
    if (FRAME.includes(kind)) return sumOf(kind, worth) > mostOf(kind, total);
    const areItems = genre === 'unknown' && boxes.length >= ITEMS && sumOf(kind, chars) > withinFrame(chars) * 0.15;
    return areItems || sumOf(kind, worth) > mostOf(kind, withinFrame(worth));
  }
  const dropped = new Set([...found].flatMap(([kind, boxes]) => (misled(kind, boxes) ? [] : boxes)));
  return without(page, (box) => dropped.has(box));
}

/** Drops what every post or card repeats, such as Reply or Add to cart: the same words, leading somewhere new each time. */
export function withoutRepeatedActions(root: Box): Box {
  const labels = new Map<Box, string>();
  const targets = new Map<string, Set<unknown>>();
  walk(root, (parent) => {
    if (/^(?:pre|td)$/.test(parent.tag) || /cell/.test(roleOf(parent)) || headingLevel(parent) || hasOwnWords(parent))
      return false;
    for (const box of boxesIn(parent)) {
      if (!(/^(?:a|button)$/.test(box.tag) || roleOf(box) === 'button') || measure(box).chars > ACTION_CHARS) continue;
      const label = oneLine(textOf(box));
      if (!ACTION.test(label)) continue;
      const href = box.element.getAttribute('href');
      labels.set(box, label);
      targets.set(label, (targets.get(label) ?? new Set()).add(href && href !== '#' ? href : box));
    }
    return true;
  });
  return without(root, (box) => (targets.get(labels.get(box) ?? '')?.size ?? 0) >= 3);
}
