// Which pictures say something, as opposed to decorating. A fetched page has no layout, and is judged by its markup.
import { clip, oneLine } from '@/lib/text';
import { closest } from '@/page/drawn';

export type PictureKind = 'image' | 'canvas' | 'drawing' | 'video';

const KINDS: Record<string, PictureKind> = { img: 'image', canvas: 'canvas', svg: 'drawing', video: 'video' };
const CELL = 'td, th, [role=cell], [role=gridcell]';
const LINE = `${CELL}, li, dd, p, div, body`;
/** In pixels. Anything narrower or lower is an icon, an avatar or a rule. */
const SMALLEST = { width: 100, height: 60 };
/** A picture without a name, or one that leads elsewhere, is a thumbnail until it is this wide. */
const WIDE = 300;
const LONGEST_NAME = 120;
const SHORTEST_DESCRIPTION = 20;

export function pictureName(element: Element): string {
  const title = element.localName === 'svg' ? element.querySelector(':scope > title')?.textContent : undefined;
  const [label, alt, tip] = ['aria-label', 'alt', 'title'].map((name) => element.getAttribute(name));
  return clip(oneLine(label || alt || title || tip || ''), LONGEST_NAME);
}

const isDecoration = (element: Element): boolean =>
  element.matches('[alt=""]:not([aria-label]), [role=presentation], [role=none], [aria-hidden=true], svg svg') ||
  (element.localName === 'svg' && !element.querySelector(':scope > :not(title, desc, defs, symbol, style)'));

function sizeOf(element: Element): { width: number; height: number } {
  if (element.ownerDocument.defaultView) return element.getBoundingClientRect();
  const isDescribed = element.localName === 'video' || pictureName(element).length >= SHORTEST_DESCRIPTION;
  const side = (name: 'width' | 'height'): number =>
    Number(element.getAttribute(name)) || (isDescribed ? SMALLEST[name] : 0);
  return { width: side('width'), height: side('height') };
}

export function pictureKind(element: Element): PictureKind | undefined {
  const kind = Object.hasOwn(KINDS, element.localName) ? KINDS[element.localName] : undefined;
  // Charts and editors hide their canvas from screen readers because it is of no use to them, not because it is empty.
  if (!kind || (kind !== 'canvas' && isDecoration(element))) return undefined;
  const { width, height } = sizeOf(element);
  if (width < SMALLEST.width || height < SMALLEST.height) return undefined;
  if (kind === 'canvas' || kind === 'video') return kind;
  if (closest(element, 'figure')) return kind;
  if (closest(element, 'nav, footer, [role=banner]')) return undefined;
  const speaks = pictureName(element) || element.querySelector('text');
  return width >= WIDE || (speaks && !closest(element, 'a[href], button')) ? kind : undefined;
}

function hasText(node: Node): boolean {
  if (node.nodeType === Node.TEXT_NODE) return /\S/.test(node.nodeValue ?? '');
  return !/^(?:title|desc|style|script)$/i.test(node.nodeName) && Array.from(node.childNodes).some(hasText);
}

/** The name of an icon that is all that its cell or line holds, such as a tick that is called "True". */
export function iconValue(element: Element): string | undefined {
  if (!element.matches('img, svg, i, [role=img]') || isDecoration(element)) return undefined;
  const name = pictureName(element);
  const line = name && closest(element, LINE);
  if (!line || hasText(line) || pictureKind(element)) return undefined;
  // Elsewhere it names what a click does, and is no value.
  return closest(element, CELL) || !closest(element, 'a[href], button, [role=button]') ? name : undefined;
}
