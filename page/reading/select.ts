import { repeatedActions } from '@/page/reading/actions';
import { chooseParts } from '@/page/reading/choose';
import { namesOf, type Outline } from '@/page/reading/outline';
import { around, type Part, sum } from '@/page/reading/parts';
import { type Box, roleOf, textOf, walk, without } from '@/page/reading/tree';

/** Sentences of more than this, and more than half of what is kept, are worth a word to the reader. */
const MUCH_CHARS = 1000;

/** Divides a page into its main content and the rest of what it shows. */
export function divide(outline: Outline, chances: () => number[]): { main: Box; rest: Box; leavesMuch: boolean } {
  const { page } = outline;
  const actions = repeatedActions(page);
  const kept = chooseParts(outline, chances);
  const content = without(treeOf(outline, kept), ({ element }) => actions.has(element));
  const main = { ...page, children: [...lostNotices(page, elementsOf(content)), content] };
  const lost = sum(outline.texts, (part) => (kept.has(part) || outline.frame.has(part) ? 0 : part.own.prose));
  const leavesMuch = lost > Math.max(MUCH_CHARS, sum([...kept], ({ own }) => own.chars) / 2);
  return { main, rest: apartFrom(page, elementsOf(main)), leavesMuch };
}

function treeOf({ page, parts }: Outline, kept: Set<Part>): Box {
  const partOf = new Map(parts.map((part) => [part.box, part]));
  const holders = around(kept);
  function copy(box: Box, inKept: boolean): Box {
    const part = partOf.get(box);
    if (part && !holders.has(part)) return { ...box, tag: 'div', children: [] };
    const keeps = part ? kept.has(part) : inKept;
    const children = box.children.map((child) =>
      typeof child !== 'string' ? copy(child, keeps) : keeps ? child : ' ',
    );
    return { ...box, children };
  }
  return copy(page, true);
}

/** Open dialogs and alerts are what the user is looking at, wherever they stand in the markup. */
function lostNotices(page: Box, kept: Set<Element>): Box[] {
  const notices: Box[] = [];
  walk(page, (box) => {
    const role = roleOf(box);
    const isNotice = box.tag === 'dialog' || role === 'alert' || (box.pinned && role.endsWith('dialog'));
    if (isNotice && !/cookie|consent|gdpr/i.test(namesOf(box) + textOf(box))) notices.push(apartFrom(box, kept));
    return !isNotice;
  });
  return notices;
}

/** The elements whose own text is in a tree. */
function elementsOf(root: Box): Set<Element> {
  const elements = new Set<Element>();
  walk(root, (box) => {
    if (box.children.some((child) => typeof child === 'string' && child.trim())) elements.add(box.element);
  });
  return elements;
}

function apartFrom(box: Box, kept: Set<Element>): Box {
  const children = box.children.map((child) => {
    if (typeof child !== 'string') return apartFrom(child, kept);
    return kept.has(box.element) ? ' ' : child;
  });
  return { ...box, children };
}
