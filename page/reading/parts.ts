import { dataRows, isTable } from '@/page/reading/table';
import { type Box, hasOwnWords, headingLevel, isBlock } from '@/page/reading/tree';

interface Size {
  chars: number;
  /** Characters inside links and buttons. */
  linked: number;
  /** Unlinked characters in paragraphs of at least a sentence. */
  prose: number;
}

/** A paragraph, a heading, a table or a container: the unit that is kept or left out. */
export interface Part {
  box: Box;
  parent: Part | undefined;
  /** The text that is not in a part below, and its size. */
  text: string;
  own: Size;
  /** With the parts below. */
  all: Size;
  /** Code or a table of data. */
  isData: boolean;
  /** Shared by the parts that have the same tags and classes all the way up, such as every post's body. */
  template: Template;
  /** How many of its parent's parts have that template, itself included. */
  siblings: number;
}

export interface Template {
  count: number;
  below: Map<string, Template>;
}

export const SENTENCE_CHARS = 70;
const DENSE = /[\u3040-\u9fff\uac00-\ud7af]/g;
/** These go by their tag rather than their style, so that a page divides alike with and without its stylesheets. */
const PHRASING = /^(?:a|b|button|code|em|i|label|small|span|strong|time)$/;
const CONTAINER = /^(?:article|aside|div|footer|header|li|main|nav|section|ul)$/;

/** A character of Chinese, Japanese or Korean says about as much as three letters. */
function weigh(text: string): number {
  const line = text.trim();
  return line ? line.replace(/\s+/g, ' ').length + 2 * (line.match(DENSE)?.length ?? 0) : 0;
}

export const endsSentence = (text: string): boolean =>
  /[\p{Sentence_Terminal}:]["”’)]?$/u.test(text.trimEnd().slice(-2));
export const makeOf = ({ tag, element }: Box): string =>
  `${tag} ${element.getAttribute('class')?.match(/[^\s\d]+/) ?? ''}`;
export const linkShare = ({ chars, linked }: Size): number => linked / (chars || 1);
export const sum = <Item>(items: Item[], size: (item: Item) => number): number =>
  items.reduce((total, item) => total + size(item), 0);

/** The parts that hold any text, in reading order: each comes before those that it contains. */
export function partsOf(page: Box): Part[] {
  const parts: Part[] = [];

  function open(box: Box, parent: Part | undefined, inLink: boolean): void {
    const make = makeOf(box);
    const template = parent?.template.below.get(make) ?? { count: 0, below: new Map() };
    parent?.template.below.set(make, template);
    const isData = box.tag === 'pre' || (isTable(box) && Boolean(dataRows(box)));
    const [own, all] = [emptySize(), emptySize()];
    const part: Part = { box, parent, text: '', own, all, isData, template, siblings: 1 };
    parts.push(part);
    read(box, part, inLink, isData || headingLevel(box) > 0);
    if (own.chars - own.linked >= SENTENCE_CHARS && !isData) own.prose = own.chars - own.linked;
    add(all, own);
    if (parent) add(parent.all, all);
    if (all.chars) template.count++;
  }

  function read(box: Box, part: Part, outerLink: boolean, whole: boolean): void {
    const inLink = outerLink || box.tag === 'button' || (box.tag === 'a' && box.element.hasAttribute('href'));
    const isSentence = hasOwnWords(box);
    for (const child of box.children) {
      if (typeof child === 'string') {
        const chars = weigh(child);
        part.text += child;
        part.own.chars += chars;
        if (inLink) part.own.linked += chars;
        continue;
      }
      const gap = child.layout === 'inline' && child.tag !== 'br' ? '' : ' ';
      part.text += gap;
      const standsAlone = isBlock(child) ? !PHRASING.test(child.tag) : !isSentence && CONTAINER.test(child.tag);
      if (standsAlone && !whole) open(child, part, inLink);
      else read(child, part, inLink, whole);
      part.text += gap;
    }
  }

  open(page, undefined, false);
  const filled = parts.filter(({ all }) => all.chars);
  const counts = new Map<Part | undefined, Map<Template, number>>();
  for (const { parent, template } of filled) {
    const own = counts.get(parent) ?? new Map<Template, number>();
    counts.set(parent, own.set(template, (own.get(template) ?? 0) + 1));
  }
  for (const part of filled) part.siblings = counts.get(part.parent)?.get(part.template) ?? 1;
  return filled;
}

const emptySize = (): Size => ({ chars: 0, linked: 0, prose: 0 });

function add(total: Size, size: Size): void {
  total.chars += size.chars;
  total.linked += size.linked;
  total.prose += size.prose;
}

/** The parts that pass a test, and all those inside them. */
export function within(parts: Part[], test: (part: Part) => unknown): Set<Part> {
  const found = new Set<Part>();
  for (const part of parts) if (part.parent && (found.has(part.parent) || test(part))) found.add(part);
  return found;
}

/** The parts given, and all those around them. */
export function around(parts: Iterable<Part>): Set<Part> {
  const found = new Set<Part>();
  for (const part of parts) for (let at: Part | undefined = part; at && !found.has(at); at = at.parent) found.add(at);
  return found;
}
