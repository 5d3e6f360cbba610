import { Readability } from '@mozilla/readability';
import Defuddle from 'defuddle';
import type { Genre } from '@/page/reading/claims';
import { COMMENTS, type Outline } from '@/page/reading/outline';
import type { Part } from '@/page/reading/parts';
import type { Box } from '@/page/reading/tree';

export type Votes = Record<'defuddle' | 'readability', Set<Part>>;

/** The libraries' time grows with depth times size, so they see no more levels than this. */
const MAX_DEPTH = 30;
const KEPT_TAGS =
  /^(?:a|article|aside|blockquote|br|d[dlt]|figcaption|figure|footer|h[1-6]|header|li|main|nav|[ou]l|p|pre|section|table|tbody|t[dhr])$/;
const KEPT_ATTRIBUTES = ['class', 'id', 'role', 'href', 'data-testid'];

/**
 * The parts that each library takes for content. They get a plain copy of what is visible, in a document of its own
 * with no address and nothing that could load or run, and only their choice is used, never their text.
 */
export function votesOn({ page, parts, genre, comments }: Outline): Votes {
  const copy = page.element.ownerDocument.implementation.createHTMLDocument('');
  const partOf = new Map(parts.map((part) => [part.box, part]));
  /** The parts whose text is in each text node of the copy, and directly in each of its elements. */
  const owners = new Map<Node, Part[]>();
  const holders: Part[][] = [];

  function fill(element: Element, source: Box, sourceOwner: Part, depth: number): void {
    const held = new Set<Part>();
    const index = holders.push([]) - 1;
    element.setAttribute('data-holder', String(index));
    // Neighbouring texts are joined here, because the browser's own joining, which Defuddle asks for, is quadratic.
    let run = { text: '', parts: new Set<Part>() };
    function endRun(): void {
      if (run.text) owners.set(element.appendChild(copy.createTextNode(run.text)), [...run.parts]);
      run = { text: '', parts: new Set() };
    }
    function read(box: Box, owner: Part): void {
      for (const child of box.children) {
        if (typeof child === 'string') {
          run.text += child;
          if (child.trim()) for (const set of [run.parts, held]) set.add(owner);
          continue;
        }
        const part = partOf.get(child);
        if (part && comments.has(part)) continue;
        if (depth > MAX_DEPTH || !(part || /^(?:a|br)$/.test(child.tag))) read(child, part ?? owner);
        else {
          endRun();
          fill(element.appendChild(plainElement(copy, child, genre)), child, part ?? owner, depth + 1);
        }
      }
    }
    read(source, sourceOwner);
    endRun();
    holders[index] = [...held];
  }

  if (parts[0]) fill(copy.body, page, parts[0], 0);
  // Readability edits the copy, so it goes last.
  const defuddle = new Set(keptByDefuddle(copy).flatMap((index) => holders[index] ?? []));
  return { defuddle, readability: new Set(keptByReadability(copy).flatMap((text) => owners.get(text) ?? [])) };
}

function plainElement(copy: Document, box: Box, genre: Genre): Element {
  const element = copy.createElement(KEPT_TAGS.test(box.tag) ? box.tag : 'div');
  for (const name of box.tag === 'body' ? [] : KEPT_ATTRIBUTES) {
    const value = box.element.getAttribute(name);
    // Both libraries drop comments, which are all that a thread has.
    if (value) element.setAttribute(name, genre === 'discussion' ? value.replace(COMMENTS, '') : value);
  }
  return element;
}

function keptByDefuddle(copy: Document): number[] {
  const { content } = new Defuddle(copy, {
    useAsync: false,
    standardize: false,
    removeHiddenElements: false,
    removeSmallImages: false,
    removeContentPatterns: false,
  }).parse();
  return Array.from(content.matchAll(/ data-holder="(\d+)"/g), (match) => Number(match[1]));
}

function keptByReadability(copy: Document): Node[] {
  const options = { charThreshold: 1, disableJSONLD: true, keepClasses: true, serializer: (node: Node) => node };
  const article = new Readability(copy, options).parse()?.content;
  const kept: Node[] = [];
  const texts = article && copy.createTreeWalker(article, NodeFilter.SHOW_TEXT);
  for (let text = texts?.nextNode(); text; text = texts?.nextNode()) kept.push(text);
  return kept;
}
