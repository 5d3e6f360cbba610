// A drawing cannot be scrolled, and should not hold a long page whole. So boxes are put where they were measured.
import { childrenOf } from '@/page/drawn';
import { isElement } from '@/page/reading/tree';

/** A grid of one cell stacks its children without changing which is painted over which. */
export const STAGE = 'display:grid;grid-template:100%/100%;gap:0;place-content:stretch;columns:auto;';

const displayOf = (element: Element): string => getComputedStyle(element).display;

const unwrapped = (nodes: Node[]): Node[] =>
  nodes.flatMap((node) => {
    if (!isElement(node)) return node.nodeType === Node.TEXT_NODE && node.nodeValue?.trim() ? node : [];
    const display = displayOf(node);
    return display === 'none' ? [] : display === 'contents' ? unwrapped(childrenOf(node)) : node;
  });

/** Whether it is a box of its own, and no part of a line. */
function isBox(node: Node): node is Element {
  if (!isElement(node)) return false;
  const display = displayOf(node);
  if (display !== 'inline' || node.matches('img, canvas, video, svg, iframe')) return true;
  const inside = unwrapped(childrenOf(node));
  return inside.length > 0 && inside.every(isBox);
}

function isTurnedOrScaled(element: Element): boolean {
  const { width, height } = element.getBoundingClientRect();
  const { offsetWidth = width, offsetHeight = height } = element as Partial<HTMLElement>;
  return Math.abs(width - offsetWidth) > 1 || Math.abs(height - offsetHeight) > 1;
}

/** Nothing where the browser must lay the children out: in text, in a list box, beside generated content. */
export function boxesToPlace(parent: Element, children: Node[]): Element[] | undefined {
  if (parent.matches('select, optgroup, button') || displayOf(parent) === 'contents' || isTurnedOrScaled(parent))
    return undefined;
  if (displayOf(parent) === 'inline' && !isBox(parent)) return undefined;
  const isGenerated = (pseudo: string): boolean => /^"\s*[^\s"]/.test(getComputedStyle(parent, pseudo).content);
  const boxes = unwrapped(children);
  return boxes.length > 0 && boxes.every(isBox) && !['::before', '::after'].some(isGenerated) ? boxes : undefined;
}

function cornerOf(stage: Element | DOMRect): { x: number; y: number } {
  if (stage instanceof DOMRect) return stage;
  const { x, y } = stage.getBoundingClientRect();
  const { borderLeftWidth, borderTopWidth, paddingLeft, paddingTop } = getComputedStyle(stage);
  const sum = (...lengths: string[]): number => lengths.reduce((total, each) => total + Number.parseFloat(each), 0);
  return { x: x + sum(borderLeftWidth, paddingLeft), y: y + sum(borderTopWidth, paddingTop) };
}

/** The style that puts a box in its place on its parent's stage, or in the area that is drawn. */
export function placeIn(box: Element, stage: Element | DOMRect): string {
  const { position, transform, display, verticalAlign, top, left } = getComputedStyle(box);
  // These escape their parent's clipping only as long as they stay out of its flow.
  if (!(stage instanceof DOMRect) && position === 'fixed') return '';
  const holder = (box as Partial<HTMLElement>).offsetParent;
  if (!(stage instanceof DOMRect) && position === 'absolute' && holder && holder !== stage && holder !== document.body)
    return `top:calc(${top} - ${holder.scrollTop}px);left:calc(${left} - ${holder.scrollLeft}px);bottom:auto;right:auto;`;

  const rect = box.getBoundingClientRect();
  const { offsetWidth, offsetHeight } = box as HTMLElement;
  const { width, height } = isTurnedOrScaled(box) ? { width: offsetWidth, height: offsetHeight } : rect;
  const corner = cornerOf(stage);
  const [x, y] = [rect.x + (rect.width - width) / 2 - corner.x, rect.y + (rect.height - height) / 2 - corner.y];
  const { a, b, c, d } = new DOMMatrix(transform);
  return [
    `grid-area:1/1;justify-self:left;align-self:start;margin:${y}px 0 0 ${x}px;inset:auto;translate:none;`,
    `box-sizing:border-box;width:${width}px;height:${height}px;`,
    position === 'static' ? '' : 'position:relative;',
    transform === 'none' ? '' : `transform:matrix(${a},${b},${c},${d},0,0);transform-origin:center;`,
    display === 'table-cell' && verticalAlign === 'middle' ? 'align-content:center;' : '',
    // The screen's edge clips the page, and a body's own overflow is the screen's.
    box.matches('html, body') ? 'overflow:visible;' : '',
  ].join('');
}
