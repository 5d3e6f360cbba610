import { repeatedActions } from '@/page/reading/actions';
import { chooseParts } from '@/page/reading/choose';
import { namesOf, type Outline } from '@/page/reading/outline';
import { around, type Part } from '@/page/reading/parts';
import { type Box, roleOf, textOf, walk, without } from '@/page/reading/tree';
import type { Signals } from '@/page/reading/weights';

/** Divides a page into its main content and the rest of what it shows. */
export function divide(outline: Outline, weights: Signals): { main: Box; rest: Box } {
  const { page } = outline;
  const actions = repeatedActions(page);
  const content = without(treeOf(outline, chooseParts(outline, weights)), ({ element }) => actions.has(element));
  const main = { ...page, children: [...lostNotices(page, elementsOf(content)), content] };
  return { main, rest: apartFrom(page, elementsOf(main)) };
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
