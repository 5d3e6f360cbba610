import { essentials } from '@/page/reading/essentials';
import { likelyContent } from '@/page/reading/likely';
import type { Outline } from '@/page/reading/outline';
import { linkShare, type Part, sum, within } from '@/page/reading/parts';
import { roleOf } from '@/page/reading/tree';

/** Up to this size, guessing what matters saves too little to be worth the risk. */
const SMALL_CHARS = 1000;
/** With a smaller share of sentences, a page is an application or a list, and any fragment may be the fact wanted. */
const PROSE_SHARE = 0.15;
/** The trees have seen no applications, so one of up to a few screens is kept whole. */
const SCREEN_CHARS = 5000;

/** The parts that make up a page's main content. */
export function chooseParts(outline: Outline, chances: () => number[]): Set<Part> {
  const { parts, genre, frame, furniture, outsideMain, proseShare } = outline;
  const size = (some: Part[]): number => sum(some, ({ own }) => own.chars);
  const menus = within(
    parts,
    ({ box, all }) => (box.tag === 'nav' || roleOf(box) === 'navigation') && linkShare(all) > 0.8,
  );
  const bare = parts.filter((part) => !menus.has(part));
  if (size(bare) <= SMALL_CHARS) return new Set(size(bare) ? bare : parts);

  const framed = parts.filter((part) => !frame.has(part));
  if (genre !== 'product') {
    if (size(framed) <= SMALL_CHARS) return new Set(size(framed) ? framed : parts);
    if (proseShare < PROSE_SHARE && genre !== 'article' && size(framed) <= SCREEN_CHARS) {
      const panes = framed.filter(
        (part) => !(furniture.has(part) || outsideMain.has(part)) || linkShare(part.all) < 0.5,
      );
      return new Set(size(panes) * 5 > size(framed) ? panes : framed);
    }
  }
  const likely = likelyContent(outline, chances());
  return new Set([...likely, ...essentials(outline, likely)]);
}
