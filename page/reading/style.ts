import type { Box } from '@/page/reading/tree';

/** The value of a CSS property: computed on a live page, declared on a fetched one. */
export type Style = (property: string) => string;

const FAR_PX = 999;
export const BEYOND_PX = 3000;

/** A length in pixels, taking the default font size and a laptop's screen for relative units. NaN for `auto`. */
export function pixels(length: string): number {
  return Number.parseFloat(length) * (/em$/.test(length) ? 16 : /(?:%|vw|vh)$/.test(length) ? 10 : 1);
}

export const isOutOfFlow = (style: Style): boolean => /absolute|fixed/.test(style('position'));

export function layoutOf(display: string, style: Style): Box['layout'] {
  if (display === 'inline' || display === 'contents' || display.startsWith('ruby')) return 'inline';
  if (display.startsWith('inline') || display === 'math') return 'spaced';
  return display === 'flex' && !style('flex-direction').startsWith('column') ? 'row' : 'block';
}

export const keepsLines = (style: Style): boolean => /^(?:pre|break-spaces)/.test(style('white-space'));
export const isMasked = (style: Style): boolean => /disc|circle|square/.test(style('-webkit-text-security'));
export const isStruck = (style: Style): boolean => style('text-decoration-line').includes('line-through');
export const isFaded = (style: Style): boolean =>
  Number.parseFloat(style('opacity')) < 0.05 || /opacity\(0%?\)/.test(style('filter'));
export const isTiny = (style: Style): boolean => pixels(style('font-size')) < 3;

export function isClippedAway(style: Style): boolean {
  const path = style('clip-path');
  if (/^(?:circle|ellipse)\(0(?:px|%)?[ )]|^polygon\((?:0(?:px|%)?[ ,]*)+\)/.test(path)) return true;
  if (path.startsWith('inset(')) {
    const sides = path.slice(6).split(' ', 4);
    const [top = 0, right = top, bottom = top, left = right] = sides.map((n) =>
      n.includes('%') ? Number.parseFloat(n) : 0,
    );
    if (top + bottom >= 100 || left + right >= 100) return true;
  }
  if (!isOutOfFlow(style)) return false;
  const [top, right, bottom, left] = style('clip').slice(5).split(/,? /).map(pixels) as [
    number,
    number,
    number,
    number,
  ];
  return bottom - top <= 1 || right - left <= 1;
}

export const isPushedBack = (style: Style, ...properties: string[]): boolean =>
  properties.some((property) => pixels(style(property)) <= -FAR_PX);

/** Whether a transparent element is set up to fade in, as sections do when they are scrolled to. */
export function isSetToAppear(element: Element, style: Style): boolean {
  if (isOutOfFlow(style)) return false;
  const transition = /opacity|all/.test(style('transition-property')) && /[1-9]/.test(style('transition-duration'));
  const marks = `${element.getAttribute('class')} ${element.getAttributeNames().join(' ')} ${style('will-change')}`;
  return (
    transition ||
    /^(?!none|$)/.test(style('animation-name')) ||
    /^(?!none|$)/.test(style('transform')) ||
    /anim|reveal|fade|appear|opacity$|data-(?:aos|sal|scroll|w-id)|\bwow\b/i.test(marks)
  );
}

const HIDING_CLASS =
  /(?:^|\s)(?:hidden|hide|d-none|is-hidden|sr-only|visually-?hidden|screen-reader-text|(?:md|lg|xl):hidden|d-(?:md|lg|xl)-none|(?:hidden|hide)[-_](?:on-)?desktop|mobile-only)(?:\s|$)/;
const SHOWING_CLASS =
  /(?:^|\s)(?:(?:sm|md|lg|xl):(?:block|flex|grid|inline|table|contents|not-sr)|d-(?:sm|md|lg|xl)-(?!none))/;

/** Whether an element has a class that by convention hides it on a laptop, for when the stylesheet is not at hand. */
export function isMarkedHidden(element: Element): boolean {
  const classes = element.getAttribute('class') ?? '';
  return HIDING_CLASS.test(classes) && !SHOWING_CLASS.test(classes);
}

/** Whether an element is shrunk or moved out of sight, as far as its style tells without a layout. */
export function isDeclaredAway(style: Style): boolean {
  if (/(?:scale[XY]?|matrix)\(0(?:\)|, 0[,)])|translate[XY]?\(-\d{4}/.test(style('transform'))) return true;
  if (isPushedBack(style, 'text-indent', 'margin-left')) return true;
  if (/absolute|fixed|relative/.test(style('position')) && isPushedBack(style, 'left', 'top', 'right')) return true;
  if (isOutOfFlow(style) && pixels(style('left')) > BEYOND_PX) return true;
  const flat = ['width', 'height', 'max-width', 'max-height'].some((side) => pixels(style(side)) <= 1);
  // A box of no height that is padded open holds a picture or a video at a fixed ratio.
  return flat && /hidden|clip/.test(style('overflow-x') + style('overflow-y')) && !pixels(style('padding-bottom'));
}
