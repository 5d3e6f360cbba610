import { piecesOfQuote, QUOTE_HIGHLIGHT } from '@/schema/reading/quote';
import { childrenOf, parentOf } from './drawn';

/** Letters and digits alone, so that spacing, case, quotation marks and the Markdown that was read do not matter. */
function fold(text: string): string {
  return text
    .normalize('NFKD')
    .toUpperCase()
    .replace(/[^\p{L}\p{N}]+/gu, '');
}

/** The text that is on show, in the order in which it is drawn. */
function visibleTexts(root: Element): Text[] {
  const texts: Text[] = [];
  const visit = (element: Element): void => {
    const { display, visibility } = getComputedStyle(element);
    if (display !== 'contents' && !element.checkVisibility()) return;
    for (const child of childrenOf(element)) {
      if (child.nodeType === Node.ELEMENT_NODE) visit(child as Element);
      else if (child.nodeType === Node.TEXT_NODE && visibility === 'visible') texts.push(child as Text);
    }
  };
  visit(root);
  return texts;
}

/** Where the character lies that has `index` folded ones before it in this node, and where it ends. */
function characterAt(node: Text, index: number): [start: number, end: number] {
  let folded = 0;
  let offset = 0;
  for (const character of node.data) {
    folded += fold(character).length;
    if (folded > index) return [offset, offset + character.length];
    offset += character.length;
  }
  return [offset, offset];
}

/** One range for each text node, since a range cannot cross into a shadow root. */
function findRanges(texts: Text[], quote: string): Range[] {
  const folded = texts.map((node) => fold(node.data));
  const wanted = fold(quote);
  let start = wanted ? folded.join('').indexOf(wanted) : -1;
  if (start < 0) return [];

  const ranges: Range[] = [];
  for (const [index, node] of texts.entries()) {
    const length = folded[index]?.length ?? 0;
    const end = start + wanted.length;
    if (end <= 0) break;
    if (start < length) {
      const range = new Range();
      range.setStart(node, start < 0 ? 0 : characterAt(node, start)[0]);
      range.setEnd(node, end > length ? node.length : characterAt(node, end - 1)[1]);
      ranges.push(range);
    }
    start -= length;
  }
  return ranges;
}

function scrollTo(range: Range, document: Document): void {
  const parent = parentOf(range.startContainer);
  // This also scrolls sideways, and the pages around a frame; but the element may be many screens tall.
  parent?.scrollIntoView({ block: 'center', behavior: 'instant' });
  for (let box = parent; box; box = parentOf(box)) {
    const isViewport = box === document.scrollingElement;
    if (!isViewport && !/auto|scroll/.test(getComputedStyle(box).overflowY)) continue;
    const middle = (isViewport ? 0 : box.getBoundingClientRect().top) + box.clientHeight / 2;
    box.scrollBy({ top: range.getBoundingClientRect().top - middle, behavior: 'instant' });
  }
}

/** Scrolls to a quotation and highlights it, leaving the DOM and the user's selection as they are. */
export function highlightQuote(document: Document, quote: string): boolean {
  const texts = visibleTexts(document.documentElement);
  const whole = findRanges(texts, quote);
  const ranges = whole.length > 0 ? whole : piecesOfQuote(quote).flatMap((piece) => findRanges(texts, piece));
  CSS.highlights.set(QUOTE_HIGHLIGHT, new Highlight(...ranges));
  if (ranges[0]) scrollTo(ranges[0], document);
  return ranges.length > 0;
}
