import { piecesOfQuote, QUOTE_HIGHLIGHT } from '@/schema/reading/quote';
import { childrenOf, closest, parentOf } from './drawn';

/** A number with its inner marks, one character of a script without spaces, or a word. */
const TOKEN =
  /\p{N}+(?:[.,:]\p{N}+)*|[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}]|(?:(?![\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}])[\p{L}\p{M}\u00ad])+/gu;
const AROUND_THE_TEXT = 'nav, aside, footer, [role=navigation], [role=menu], [role=banner], [role=complementary]';
const MOST_PLACES = 50;

/** So that case and accents do not matter. */
const fold = (token: string): string =>
  token
    .normalize('NFKD')
    .toUpperCase()
    .replace(/[\p{M}\u00ad]/gu, '');

/** The text that is on show, in the order in which it is drawn, and where in it each node starts. */
interface Shown {
  text: string;
  nodes: { node: Text; start: number }[];
}

function shownText(root: Element, withRaised: boolean): Shown {
  const shown: Shown = { text: '', nodes: [] };
  const visit = (element: Element): void => {
    const { display, visibility } = getComputedStyle(element);
    if (display !== 'contents' && !element.checkVisibility()) return;
    const isRaised = element.localName === 'sup';
    const gap = /^(?:inline|contents)$/.test(display) && !isRaised && element.localName !== 'br' ? '' : ' ';
    shown.text += gap;
    for (const child of isRaised && !withRaised ? [] : childrenOf(element)) {
      if (child.nodeType === Node.ELEMENT_NODE) visit(child as Element);
      else if (child.nodeType === Node.TEXT_NODE && visibility === 'visible') {
        shown.nodes.push({ node: child as Text, start: shown.text.length });
        shown.text += child.nodeValue;
      }
    }
    shown.text += gap;
  };
  visit(root);
  return shown;
}

/** One range for each text node, since a range cannot cross into a shadow root. */
function rangesOf({ nodes }: Shown, from: number, to: number): Range[] {
  return nodes
    .filter(({ node, start }) => start < to && start + node.length > from)
    .map(({ node, start }) => {
      const range = new Range();
      range.setStart(node, Math.max(0, from - start));
      range.setEnd(node, Math.min(node.length, to - start));
      return range;
    });
}

/** Each place where the words stand whole, whatever lies between them. */
function placesOf(shown: Shown, quote: string): Range[][] {
  const wanted = (quote.match(TOKEN) ?? []).map(fold).join('');
  const [starts, ends] = [new Map<number, number>(), new Map<number, number>()];
  let folded = '';
  for (const { 0: token, index } of shown.text.matchAll(TOKEN)) {
    starts.set(folded.length, index);
    folded += fold(token);
    ends.set(folded.length, index + token.length);
  }
  const places: Range[][] = [];
  for (
    let at = wanted ? folded.indexOf(wanted) : -1;
    at >= 0 && places.length < MOST_PLACES;
    at = folded.indexOf(wanted, at + 1)
  ) {
    const [from, to] = [starts.get(at), ends.get(at + wanted.length)];
    if (from !== undefined && to !== undefined) places.push(rangesOf(shown, from, to));
  }
  return places;
}

/** A menu or a table of contents repeats the words of the main text. */
function findRanges(readings: Shown[], quote: string): Range[] {
  const doubt = ([range]: Range[]): number => {
    const parent = range && parentOf(range.startContainer);
    return parent
      ? 2 * Number(Boolean(closest(parent, AROUND_THE_TEXT))) + Number(Boolean(closest(parent, 'a[href], button')))
      : 0;
  };
  return readings.flatMap((shown) => placesOf(shown, quote)).sort((a, b) => doubt(a) - doubt(b))[0] ?? [];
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
  const texts = [true, false].map((withRaised) => shownText(document.documentElement, withRaised));
  const whole = findRanges(texts, quote);
  const ranges = whole.length > 0 ? whole : piecesOfQuote(quote).flatMap((piece) => findRanges(texts, piece));
  CSS.highlights.set(QUOTE_HIGHLIGHT, new Highlight(...ranges));
  if (ranges[0]) scrollTo(ranges[0], document);
  return ranges.length > 0;
}
