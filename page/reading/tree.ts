import { fieldText } from '@/page/reading/fields';
import { mathText } from '@/page/reading/math';

/** An element that a person can see. Every later step reads these, so the page itself is never touched. */
export interface Box {
  tag: string;
  element: Element;
  /** `spaced` stays on its line but apart from its neighbours; a `row` is a block whose children stand side by side. */
  layout: 'inline' | 'spaced' | 'block' | 'row';
  struck: boolean;
  /** Set small and high beside what comes before it, as cents and footnotes' marks are. */
  raised?: boolean;
  /** Fixed to the screen, or inside something that is. */
  pinned: boolean;
  /** It may be a picture or an icon, and is drawn. */
  isPicture?: boolean;
  children: (Box | string)[];
}

/** How one element is shown. Its children are judged through it, since they inherit from it. */
export interface Look extends Pick<Box, 'layout' | 'struck' | 'pinned' | 'raised'> {
  keepsLines: boolean;
  masked: boolean;
  /** Takes up its room but is not drawn, though a child may be. */
  invisible: boolean;
  /** Nothing, when the child is hidden with all that it holds. */
  child(element: Element): Look | undefined;
  shows(node: Text | Element): boolean;
  /** For an element that is no text, so that colours and sizes of type do not count. */
  isDrawn(): boolean;
  contents(): ArrayLike<Node>;
}

/** Stands for a line break that the page shows, as opposed to one in its source. */
export const BREAK = '\u2028';

/** Deeper than HTML parsers nest, and shallow enough for the later steps to recurse. Text below it is kept flat. */
const MAX_DEPTH = 520;

const WITHOUT_TEXT = new Set(
  `head title script style template iframe frame object embed audio map datalist noframes noembed rp rt
  defs desc metadata symbol clipPath mask pattern marker path use`.split(/\s+/),
);

/** What these hold is shown only by a browser that cannot show them. */
const OPAQUE = new Set(['img', 'canvas', 'video']);

export function visibleTree(element: Element, look: Look): Box {
  const root: Box = { tag: 'body', element, layout: 'block', struck: false, pinned: false, children: [] };
  const open = [{ box: root, look, nodes: look.contents(), next: 0 }];
  for (let top = open.at(-1); top; top = open.at(-1)) {
    const node = top.nodes[top.next++];
    if (!node) {
      open.pop();
      if (open.length >= MAX_DEPTH && top.look.layout !== 'inline') top.box.children.push(BREAK);
    } else if (isText(node)) {
      const text = node.data;
      if (text.trim() && (top.look.masked || !top.look.shows(node))) continue;
      top.box.children.push(top.look.keepsLines ? text.replaceAll('\n', BREAK) : text);
    } else if (isElement(node) && !WITHOUT_TEXT.has(node.localName)) {
      const look = top.look.child(node);
      if (!look || (look.invisible && node.localName === 'a' && !node.textContent?.trim())) continue;
      const { layout, struck, pinned } = look;
      const box: Box = { tag: node.localName, element: node, layout, struck, pinned, children: [] };
      if (box.tag === 'sup' || look.raised) box.raised = true;
      const opaque = OPAQUE.has(box.tag);
      if (opaque || box.tag === 'svg' || box.tag === 'i' || roleOf(box) === 'img') box.isPicture = look.isDrawn();
      if (opaque) {
        // Inline, so that it divides no paragraph.
        if (box.isPicture) top.box.children.push({ ...box, layout: 'inline' });
        continue;
      }
      const whole = fieldText(node, look.masked) ?? mathText(node);
      if (whole !== undefined) {
        if (whole && look.shows(node)) box.children.push(whole.replaceAll('\n', BREAK));
        top.box.children.push(box);
        continue;
      }
      const flat = open.length >= MAX_DEPTH;
      if (!flat) top.box.children.push(box);
      else if (look.layout !== 'inline') top.box.children.push(BREAK);
      open.push({ box: flat ? top.box : box, look, nodes: look.contents(), next: 0 });
    }
  }
  return root;
}

// `instanceof` fails for nodes that a page adopted from another frame.
const isText = (node: Node): node is Text => node.nodeType === Node.TEXT_NODE;
export const isElement = (node: Node): node is Element => node.nodeType === Node.ELEMENT_NODE;

export const isBlock = (box: Box): boolean => box.layout === 'block' || box.layout === 'row';
export const roleOf = (box: Box): string => box.element.getAttribute('role') ?? '';
export const boxesIn = (box: Box): Box[] => box.children.filter((child) => typeof child !== 'string');
export const hasOwnWords = (box: Box): boolean =>
  box.children.some((child) => typeof child === 'string' && /[\p{L}\p{N}]/u.test(child));

export function headingLevel(box: Box): number {
  if (/^h[1-6]$/.test(box.tag)) return Number(box.tag[1]);
  return roleOf(box) === 'heading' ? Math.min(6, Math.abs(Number(box.element.getAttribute('aria-level'))) || 2) : 0;
}

/** Visits a box and those below it in reading order, except below one for which `visit` returns false. */
export function walk(box: Box, visit: (box: Box) => unknown): void {
  if (visit(box) === false) return;
  for (const child of box.children) if (typeof child !== 'string') walk(child, visit);
}

export function textOf(box: Box): string {
  let text = '';
  for (const child of box.children) {
    if (typeof child === 'string') text += child;
    else text += child.layout === 'inline' && child.tag !== 'br' ? textOf(child) : ` ${textOf(child)} `;
  }
  return text;
}

/** A copy of the tree without the boxes that `drop` picks. Parts that lose nothing are shared. */
export function without(box: Box, drop: (box: Box, parent: Box) => boolean): Box {
  const children = box.children.flatMap((child): Box['children'] => {
    if (typeof child === 'string') return [child];
    if (drop(child, box)) return [isBlock(child) ? { ...child, tag: 'div', children: [] } : ' '];
    return [without(child, drop)];
  });
  return children.every((child, index) => child === box.children[index]) ? box : { ...box, children };
}
