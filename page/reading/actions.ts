import { oneLine } from '@/lib/text';
import { type Box, boxesIn, hasOwnWords, headingLevel, roleOf, textOf, walk } from '@/page/reading/tree';

const ACTION_CHARS = 30;
/** A status or a name can be repeated and clickable too, so only words that ask for a click count. */
const ACTION =
  /^(?:add|buy|compare|continue|copy|edit|follow|learn|like|more|quick|quote|read|reply|report|save|see|select|share|shop|show|view|click|permalink)\b\D*$/i;

/** What every post or card repeats, such as Reply or Add to cart: the same words, leading somewhere new each time. */
export function repeatedActions(root: Box): Set<Element> {
  const labels = new Map<Box, string>();
  const targets = new Map<string, Set<unknown>>();
  walk(root, (parent) => {
    if (/^(?:pre|td)$/.test(parent.tag) || /cell/.test(roleOf(parent)) || headingLevel(parent) || hasOwnWords(parent))
      return false;
    for (const box of boxesIn(parent)) {
      if (!(/^(?:a|button)$/.test(box.tag) || roleOf(box) === 'button')) continue;
      const label = oneLine(textOf(box));
      if (label.length > ACTION_CHARS || !ACTION.test(label)) continue;
      const href = box.element.getAttribute('href');
      labels.set(box, label);
      targets.set(label, (targets.get(label) ?? new Set()).add(href && href !== '#' ? href : box));
    }
    return true;
  });
  return new Set([...labels].flatMap(([box, label]) => ((targets.get(label)?.size ?? 0) >= 3 ? [box.element] : [])));
}
