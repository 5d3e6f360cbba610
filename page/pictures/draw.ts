// Writes what a page shows as one SVG, which the browser then paints. The page is only read, and nothing is fetched.
// The libraries for this clone the page's elements, which loads its images and videos again from wherever they came.
import { childrenOf, lineage } from '@/page/drawn';
import { hasFill } from '@/page/reading/colour';
import { overlaps } from '@/page/reading/geometry';
import { isElement } from '@/page/reading/tree';
import { frameSlot } from '@/schema/reading/frame-slot';
import type { Drawing } from '@/schema/reading/picture';
import { isMedia, type Media, pixelsOf } from './pixels';
import { boxesToPlace, placeIn, STAGE } from './placing';
import { frameIndex, holdsSecret, isFrame } from './private';

const XHTML = 'http://www.w3.org/1999/xhtml';
const SVG = 'http://www.w3.org/2000/svg';
const PAINTS =
  /^(?:align|appearance|accent|background|border-(?!block|inline|start|end|image)|bottom|box|clear|clip|color$|color-scheme|column|direction|display|dominant|fill|filter|flex|float|font-(?:family|size$|style|weight)|grid|height|justify|left|letter|line-height|list|margin-(?!block|inline)|marker|mask-(?:image|size|position|repeat)|mix|object|opacity|order|overflow-[xyw]|padding-(?!block|inline)|position$|right|rotate|row-gap|scale|stop|stroke|table|text-(?:align$|anchor|decoration-line|indent|overflow|shadow|transform|wrap-mode)|top|transform|translate|vertical|visibility|white|width|word|writing|z-index|-webkit-(?:text-(?:security|fill)|line-clamp|box-orient))/;
const ATTRIBUTES = /^(?:type|placeholder|colspan|rowspan|start|open|max|min|size|multiple|disabled)$/;
/** Any other element is drawn by its style alone. */
const OWN_LOOK =
  /^(?:br|button|input|li|meter|ol|optgroup|option|progress|select|table|tbody|td|textarea|tfoot|th|thead|tr|ul)$/;
const REMOTE = /url\("(?!data:|#)/;
const NOT_DRAWN = 'background:#bbb;';

const xml = (text: string): string =>
  text
    .toWellFormed()
    .replace(/(?![\t\n])[\p{Cc}\ufffe\uffff]/gu, '')
    .replace(/[&<>"]/g, (sign) => `&#${sign.charCodeAt(0)};`);

function attributesOf(element: Element): string {
  const isShape = element.namespaceURI === SVG;
  const { value, checked, selected } = element as HTMLInputElement & HTMLOptionElement;
  const written = Array.from(element.attributes)
    .filter(({ name }) => (isShape ? /^(?!class$|style$|xmlns$|href$|on)[a-z][\w-]*$/i : ATTRIBUTES).test(name))
    .map(({ name, value }) => [name, value]);
  const state = {
    href: isShape && (element.getAttribute('href') ?? element.getAttribute('xlink:href')),
    value: element.matches('input, meter, progress') && String(value),
    checked: checked && 'checked',
    selected: selected && 'selected',
  };
  return [...written, ...Object.entries(state)]
    .map(([name, text]) => (typeof text === 'string' ? ` ${name}="${xml(text)}"` : ''))
    .join('');
}

function backdropOf(subject: Element): string {
  const styles = [...lineage(subject), document.body ?? subject].map((each) => getComputedStyle(each));
  const filled = styles.find((style) => hasFill((name) => style.getPropertyValue(name)));
  return `color-scheme:${styles[0]?.colorScheme};background:${filled?.backgroundColor ?? 'Canvas'}`;
}

export function draw(subject: Element, area: DOMRect): Drawing {
  const properties = Array.from(getComputedStyle(subject)).filter((name) => PAINTS.test(name));
  const classes = new Map<string, string>();
  const missing = new Set<Drawing['missing'][number]>();
  const addresses = new Set<string>();
  const symbols = new Set<Element>();
  const isInArea = (element: Element): boolean => overlaps(element.getBoundingClientRect(), area);
  const reaches = (element: Element): boolean =>
    isInArea(element) || childrenOf(element).some((child) => isElement(child) && reaches(child));

  function classOf(element: Element, pseudo = ''): string {
    const style = getComputedStyle(element, pseudo);
    if (pseudo && /^(?:none|normal)$/.test(style.content)) return '';
    let rule = (pseudo ? ['content', ...properties] : properties)
      .map((name) => `${name}:${style.getPropertyValue(name)};`)
      .join('');
    if (REMOTE.test(style.backgroundImage)) {
      missing.add('background');
      // Light text on it must stay readable.
      if (style.backgroundSize === 'cover') rule += 'background:#888;';
    }
    const key = `${pseudo}{${rule}}`;
    if (!classes.has(key)) classes.set(key, `c${classes.size}`);
    return classes.get(key) ?? '';
  }

  function fillOf(media: Media): string {
    if (!isInArea(media)) return '';
    const pixels = pixelsOf(media);
    const { objectFit, objectPosition } = getComputedStyle(media);
    const size = objectFit === 'fill' ? '100% 100%' : objectFit === 'cover' ? 'cover' : 'contain';
    if (pixels)
      return `background-image:url(${pixels});background-repeat:no-repeat;background-origin:content-box;background-size:${size};background-position:${objectPosition};`;
    if (media.localName === 'img') addresses.add((media as HTMLImageElement).currentSrc);
    missing.add(media.localName === 'img' ? 'image' : (media.localName as 'canvas' | 'video'));
    // An empty canvas is often a layer over the one that matters.
    return media.localName === 'canvas' ? '' : NOT_DRAWN;
  }

  /** The style of a box that stands in for an element whose insides are not copied. */
  function standIn(element: Element): string | undefined {
    if (holdsSecret(element)) return 'background:#000;';
    if (isFrame(element))
      return `background:#000;background-size:100% 100%;background-image:${frameSlot(frameIndex(element))};`;
    return isMedia(element) ? fillOf(element) : undefined;
  }

  function copy(node: Node, place = '', isDefinition = false): string {
    if (node.nodeType === Node.TEXT_NODE) return xml(node.nodeValue ?? '');
    if (!isElement(node) || node.matches('script, style, noscript')) return '';
    const { display, contentVisibility } = getComputedStyle(node);
    if (display === 'none' && !isDefinition) return '';
    const isShape = node.namespaceURI === SVG && /^[a-z]+$/i.test(node.localName);
    const isOpaque = isDefinition || node.localName === 'symbol';
    // A definition takes its colours from where it is used.
    const names = isOpaque ? '' : ['', '::before', '::after'].map((pseudo) => classOf(node, pseudo)).join(' ');
    const fill = standIn(node);
    if (fill !== undefined) {
      const style = `${display === 'inline' ? 'display:inline-block;' : ''}${place}${fill}`;
      return `<div xmlns="${XHTML}" class="${names}" style='${style}'/>`;
    }
    const used = node.localName === 'use' && document.getElementById((node as SVGUseElement).href.baseVal.slice(1));
    if (used) symbols.add(used);

    const tag = isShape || OWN_LOOK.test(node.localName) ? node.localName : 'div';
    const isFolded = node.matches('details:not([open])');
    const children =
      contentVisibility === 'hidden'
        ? []
        : childrenOf(node).filter((child) => !isFolded || child.nodeName === 'SUMMARY');
    const boxes = isShape ? undefined : boxesToPlace(node, children);
    const inside =
      tag === 'textarea'
        ? xml((node as HTMLTextAreaElement).value)
        : (
            boxes?.filter(reaches).map((box) => copy(box, placeIn(box, node))) ??
            children.map((child) => copy(child, '', isOpaque))
          ).join('');
    const isScrolled =
      !boxes && !isShape && tag === 'div' && node !== document.scrollingElement && node.scrollTop + node.scrollLeft > 0;
    const shifted = isScrolled
      ? `<div style="margin:${-node.scrollTop}px 0 0 ${-node.scrollLeft}px">${inside}</div>`
      : inside;
    const style = xml(`${place}${boxes ? STAGE : ''}${isOpaque ? (node.getAttribute('style') ?? '') : ''}`);
    return `<${tag} xmlns="${isShape ? SVG : XHTML}" class="${names}" style="${style}"${attributesOf(node)}>${shifted}</${tag}>`;
  }

  const body = copy(subject, placeIn(subject, area));
  const definitions = Array.from(symbols, (symbol) => copy(symbol, '', true)).join('');
  if (document.fonts.size > 0) missing.add('fonts');
  const sheet = Array.from(classes, ([rule, name]) => `.${name}${rule}`).join('\n');
  const size = `width="${Math.ceil(area.width)}" height="${Math.ceil(area.height)}"`;
  const stage = `<div xmlns="${XHTML}" style="${STAGE}width:100%;height:100%;${backdropOf(subject)}">${body}</div>`;
  return {
    svg: `<svg xmlns="${SVG}" ${size}><style>${xml(sheet)}</style><foreignObject ${size}>${stage}</foreignObject><defs>${definitions}</defs></svg>`,
    missing: [...missing],
    addresses: [...addresses].filter((address) => /^https?:/.test(address)),
  };
}
