import { oneLine } from '@/lib/text';
import { type Box, textOf, walk } from '@/page/reading/tree';
import type { Link } from '@/schema/reading/document';

/** Each http(s) address once, in the order of the trees given. */
export function linksOf(trees: Box[], base: string): Link[] {
  const links = new Map<string, string>();
  for (const tree of trees) {
    walk(tree, (box) => {
      const href = box.tag === 'a' ? box.element.getAttribute('href') : null;
      const url = href === null || (href.startsWith('#') && !/^#[/!]/.test(href)) ? null : URL.parse(href, base);
      if (!url || !/^https?:$/.test(url.protocol) || links.get(url.href)) return;
      const text = oneLine(textOf(box)) || pictureName(box.element);
      if (text !== undefined) links.set(url.href, text);
    });
  }
  return Array.from(links, ([url, text]) => ({ text, url }));
}

/** The name of a link that shows a picture. Nothing for a link whose words are all hidden. */
function pictureName(link: Element): string | undefined {
  const picture = link.querySelector('img, svg');
  if (!picture && link.textContent?.trim()) return undefined;
  const name = link.getAttribute('aria-label') || picture?.getAttribute('alt') || link.getAttribute('title');
  return oneLine(name ?? '').slice(0, 120);
}
