import { oneLine } from '@/lib/text';
import { isMostlyCanvas, mentionOf, withPictures } from '@/page/pictures/mentions';
import { claimsOf } from '@/page/reading/claims';
import { embeddedIn } from '@/page/reading/embedded';
import type { Forest } from '@/page/reading/forest';
import FORESTS from '@/page/reading/forests.json';
import { inertLook } from '@/page/reading/inert';
import { chancesOf } from '@/page/reading/likely';
import { linksOf } from '@/page/reading/links';
import { liveLook } from '@/page/reading/live';
import { toMarkdown } from '@/page/reading/markdown';
import { outlineOf } from '@/page/reading/outline';
import { divide } from '@/page/reading/select';
import { type Box, textOf, visibleTree } from '@/page/reading/tree';
import type { PageContent } from '@/schema/reading/document';

/** A fetched page with less text than this is a shell for scripts, so what it offers without them is read. */
const SHELL_CHARS = 200;

/**
 * The main content of a page as Markdown, and its links. The document is either rendered in a tab or frame, or fetched
 * and inert. It is only read: nothing in it is changed or cloned, and its frames are not entered.
 */
export function extractContent(document: Document, url: string): PageContent {
  // An element named "title" would shadow the plain property.
  const title = oneLine(Reflect.get(Document.prototype, 'title', document));
  // Browsers show plain text and JSON in a <pre> of their own making.
  const plain = /html|xml/.test(document.contentType) ? null : document.querySelector('body > pre');
  if (plain) return { title, text: plain.textContent ?? '', links: [] };

  const page = visiblePage(document);
  if (!page) return { title, text: '', links: [] };
  const outline = outlineOf(page, claimsOf(document, url, title));
  const { main, rest, leavesMuch } = divide(outline, () => chancesOf(outline, FORESTS as [Forest, Forest]));
  const base = URL.parse(document.querySelector('base[href]')?.getAttribute('href') ?? '', url)?.href ?? url;
  const told = new Set<Element>();
  const text = toMarkdown(withPictures(main, mentionOf, told));
  const embedded = embeddedIn(document, base);
  return {
    title,
    text,
    rest: toMarkdown(withPictures(rest, mentionOf, told)),
    links: linksOf([main, page], base),
    ...(embedded.length > 0 && { embedded }),
    ...(leavesMuch && { leavesMuch }),
    ...(isMostlyCanvas(page, text) && { isPicture: true }),
  };
}

function visiblePage({ documentElement: root, defaultView: view }: Document): Box | undefined {
  if (!root) return undefined;
  const look = view ? liveLook(root, view) : inertLook(root, false);
  const page = look && visibleTree(root, look);
  if (view || !page || !root.querySelector('noscript') || oneLine(textOf(page)).length >= SHELL_CHARS) return page;
  const withNoscript = inertLook(root, true);
  return withNoscript && visibleTree(root, withNoscript);
}
