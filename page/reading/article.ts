import { Readability } from '@mozilla/readability';
import type { Genre } from '@/page/reading/genre';
import { linkShare, measure, weigh } from '@/page/reading/measure';
import { type Box, boxesIn, hasOwnWords, without } from '@/page/reading/tree';

const ARTICLE_CHARS = 500;
/** How much of the text Readability's choice must hold to be believed. */
const ARTICLE_SHARE = 0.55;
/** With this many linked titles, at most this far apart, a page lists articles rather than being one. */
const LISTED = 8;
const TEASER_CHARS = 600;

/** Readability's time grows with depth times size, so it sees no more levels than this. */
const MAX_DEPTH = 30;
const KEPT_TAGS =
  /^(?:a|article|aside|blockquote|br|code|d[dlt]|figure|footer|h[1-6]|header|li|main|[ou]l|p|pre|section|table|tbody|t[dhr])$/;

/**
 * The boxes whose own text Readability takes for the article. It edits what it is given, so it gets a plain copy of the
 * visible tree in a document of its own, with nothing in it that could load or run.
 */
function articleBoxes(root: Box): Set<Box> {
  const copy = root.element.ownerDocument.implementation.createHTMLDocument('');
  const owners = new Map<Node, Box>();

  function fill(parent: Element, box: Box, depth: number): void {
    for (const child of box.children) {
      if (typeof child === 'string') {
        owners.set(parent.appendChild(copy.createTextNode(child)), box);
        continue;
      }
      const kept = KEPT_TAGS.test(child.tag);
      if (depth > MAX_DEPTH || (!kept && child.layout !== 'block' && child.layout !== 'row')) {
        fill(parent, child, depth);
        continue;
      }
      const element = parent.appendChild(copy.createElement(kept ? child.tag : 'div'));
      element.className = `${child.element.getAttribute('class') ?? ''} ${child.element.getAttribute('id') ?? ''}`;
      fill(element, child, depth + 1);
    }
  }

  fill(copy.body, root, 0);
  const options = { charThreshold: 1, disableJSONLD: true, keepClasses: true, serializer: (node: Node) => node };
  const article = new Readability(copy, options).parse()?.content;
  const boxes = new Set<Box>();
  if (!article) return boxes;
  const texts = copy.createTreeWalker(article, NodeFilter.SHOW_TEXT);
  for (let text = texts.nextNode(); text; text = texts.nextNode()) {
    const owner = text.nodeValue?.trim() && owners.get(text);
    if (owner) boxes.add(owner);
  }
  return boxes;
}

/**
 * Trims what stands before an article's title and after its end. Readability only finds those bounds: between them it
 * also removes tables, lists and whole sections, and on other kinds of page it picks one fragment.
 */
export function withinArticle(root: Box, genre: Genre): Box {
  const order: Box[] = [];
  const spans = new Map<Box, { start: number; end: number }>();
  (function number(box: Box): void {
    const start = order.push(box) - 1;
    boxesIn(box).forEach(number);
    spans.set(box, { start, end: order.length });
  })(root);

  const { chars, prose } = measure(root);

  if (prose < Math.max(ARTICLE_CHARS, chars * 0.3)) return root;
  const chosen = articleBoxes(root);
  const texts = [...chosen].flatMap((box) => box.children.filter((child) => typeof child === 'string'));
  const chosenChars = texts.reduce((sum, text) => sum + weigh(text), 0);
  if (chosenChars < chars * ARTICLE_SHARE) return root;

  const first = order.findIndex((box) => chosen.has(box) || (box.tag === 'h1' && measure(box).chars));
  const last = order.findLastIndex((box) => chosen.has(box));
  const teasers = order.slice(first, last).filter(isTeaser).length;
  if (teasers >= LISTED && teasers * TEASER_CHARS > chosenChars) return root;
  const around = new Set(
    order.filter((box, index) => index <= last && (spans.get(box)?.end ?? 0) > first && !hasOwnWords(box)),
  );
  return without(root, (box, parent) => {
    const { start = 0, end = 0 } = spans.get(box) ?? {};
    const own = measure(box);
    if (!around.has(parent) || own.hasData || (end > first && start <= last)) return false;
    // Text with few links may be a reply, a specification or a section that Readability missed.
    return linkShare(box) >= 0.1 || (genre === 'article' && own.chars < chosenChars * 0.1);
  });
}

const isTeaser = (box: Box): boolean =>
  !hasOwnWords(box) && boxesIn(box).some((child) => child.tag === 'a' && measure(child).linked > 25);
