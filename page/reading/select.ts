import { withinArticle } from '@/page/reading/article';
import { isAboutConsent } from '@/page/reading/furniture';
import type { Genre } from '@/page/reading/genre';
import { linkShare, measure, worth } from '@/page/reading/measure';
import { withoutOutskirts } from '@/page/reading/outskirts';
import { isMain, withoutFurniture, withoutRepeatedActions } from '@/page/reading/prune';
import { type Box, roleOf, walk, without } from '@/page/reading/tree';

/** Up to this size, guessing what matters saves too little to be worth the risk. */
const SMALL_CHARS = 1000;

/** Divides a page into its main content and the rest of what it shows. */
export function divide(page: Box, genre: Genre): { main: Box; rest: Box } {
  const content = mainContent(page, genre);
  const main = { ...page, children: [...lostNotices(page, elementsOf(content)), content] };
  return { main, rest: apartFrom(page, elementsOf(main)) };
}

function mainContent(page: Box, genre: Genre): Box {
  const bare = without(
    page,
    (box) =>
      (box.tag === 'nav' || roleOf(box) === 'navigation') &&
      linkShare(box) > 0.8 &&
      measure(box).chars < measure(page).chars,
  );
  if (measure(bare).chars <= SMALL_CHARS) return bare;
  // Notices and footers have sentences too, so only without them can the page's own be counted.
  const framed = withoutFurniture(page, genre, false);
  if (genre !== 'product' && measure(framed).chars <= SMALL_CHARS) return framed;
  const content = withoutRepeatedActions(withinMain(withoutFurniture(framed, genre, true)));
  return withinArticle(withoutOutskirts(content, genre), genre);
}

function withinMain(page: Box): Box {
  const mains = new Set<Box>();
  walk(page, (box) => (isMain(box) ? !mains.add(box) : measure(box).hasMain));
  const inside = [...mains].reduce((sum, box) => sum + worth(box), 0);
  if (inside < worth(page) * 0.3) return page;
  // An application has facts in all its panes.
  const isApplication = measure(page).prose < measure(page).chars * 0.15;
  const outside = new Set<Box>();
  walk(page, (box) => {
    const { hasMain, hasTitle, hasData } = measure(box);
    if (!hasMain && !hasData && !(hasTitle && linkShare(box) < 0.3) && !(isApplication && linkShare(box) < 0.3))
      outside.add(box);
    return hasMain && !mains.has(box);
  });
  return without(page, (box) => outside.has(box));
}

/** Open dialogs and alerts are what the user is looking at, wherever they stand in the markup. */
function lostNotices(page: Box, kept: Set<Element>): Box[] {
  const notices: Box[] = [];
  walk(page, (box) => {
    const role = roleOf(box);
    const isNotice = box.tag === 'dialog' || role === 'alert' || (box.pinned && role.endsWith('dialog'));
    if (isNotice && !isAboutConsent(box)) notices.push(apartFrom(box, kept));
    return !isNotice;
  });
  return notices;
}

function elementsOf(root: Box): Set<Element> {
  const elements = new Set<Element>();
  walk(root, (box) => box.children.length && elements.add(box.element));
  return elements;
}

function apartFrom(box: Box, kept: Set<Element>): Box {
  const children = box.children.map((child) => {
    if (typeof child !== 'string') return apartFrom(child, kept);
    return kept.has(box.element) ? ' ' : child;
  });
  return { ...box, children };
}
