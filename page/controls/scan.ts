import { childrenOf, drawnText, hasBox, isShown } from '@/page/drawn';
import { canvasOf } from '@/page/editing/hidden-input';
import { iconValue, pictureKind } from '@/page/pictures/kinds';
import { liveLook } from '@/page/reading/live';
import type { Look } from '@/page/reading/tree';
import { GRID, inGridOrder } from './grid';
import type { Item } from './items';
import { nameOf } from './names';
import { faceOf, isBar, isIcon, looksClickable, looksDraggable } from './plain';
import { declaredRole, isField, isSelect, PLAIN, takesText } from './roles';
import { tidy } from './text';

interface Context {
  /** Absent where text cannot be seen. A control there may still be used: many are clear, over a drawing. */
  look: Look | undefined;
  text: 'text' | 'heading' | 'notice' | 'none';
  pointer: boolean;
  inside?: 'control' | 'card' | 'bar';
  group?: Element;
  folded: boolean;
  depth: number;
}

const SKIPPED = new Set(['head', 'script', 'style', 'template', 'noscript', 'iframe', 'datalist', 'defs']);
const HEADINGS = 'h1, h2, h3, h4, h5, h6, legend, [role=heading]';
const NOTICES = 'dialog, output, [role=alert], [role=status], [role=dialog], [role=alertdialog]';
const ROWS = 'tr, li, [role=row], [role=listitem], [role=option]';
const DEEPEST = 520;

function isUsable(element: Element, style: CSSStyleDeclaration): boolean {
  if (canvasOf(element)) return true;
  // Libraries keep such a copy of a custom dropdown, for the form's sake.
  if (element.matches(':is(input, select, textarea)[aria-hidden=true][tabindex="-1"]')) return false;
  // A field that is parked off the page is a trap for robots.
  if (takesText(element) && style.position !== 'static' && element.getBoundingClientRect().right + scrollX < -500)
    return false;
  return hasBox(element) || Array.from(element.querySelectorAll('*')).some(hasBox) || isSlottedInto(element);
}

const isSlottedInto = (element: Element): boolean => element.querySelector('slot') !== null;

function isFolded(element: Element, style: CSSStyleDeclaration, outer: boolean): boolean {
  if (outer) return style.position !== 'fixed' && style.position !== 'absolute';
  if (style.overflowY === 'visible' || /^(?:inline|contents)$/.test(style.display)) return false;
  return !element.matches('html, body') && !hasBox(element);
}

function isRow(element: Element): boolean {
  const isLike = (other: Element | null): boolean => other?.className === element.className;
  const isRepeated = isLike(element.previousElementSibling) || isLike(element.nextElementSibling);
  return element.matches(ROWS) || (element.localName === 'div' && element.childElementCount > 1 && isRepeated);
}

/** The page's controls, headings and text, in the order in which they are drawn. `adopted` count as controls. */
export function scan(adopted?: WeakSet<Element>): Item[] {
  const items: Item[] = [];
  const listed = new Set<Element>();
  const canvases = new Set(Array.from(document.querySelectorAll('textarea, [role=textbox]'), canvasOf));
  let pending = '';
  let holder: Element | undefined;

  function flush({ text: kind, group }: Context): void {
    const text = tidy(pending);
    if (holder && kind !== 'none' && /[\p{L}\p{N}]/u.test(text)) items.push({ kind, text, element: holder, group });
    [pending, holder] = ['', undefined];
  }

  function add(element: Element, role: string, { group }: Context, picture?: string): void {
    if (!listed.has(element))
      items.push({ kind: 'control', element, role, name: nameOf(element, role), group, picture });
    listed.add(element);
  }

  function roleHere(element: Element, style: CSSStyleDeclaration, outer: Context): string | undefined {
    const declared = declaredRole(element);
    if (declared === 'gridcell' && faceOf(element)) return undefined;
    if (declared) return isUsable(element, style) ? declared : undefined;
    if (outer.inside === 'control') return undefined;
    if (adopted?.has(element) || (looksDraggable(element, style) && !faceOf(element))) return PLAIN;
    if (outer.inside === 'card' && style.cursor === 'pointer' && element.matches('ul') && isBar(element)) return PLAIN;
    if (outer.inside === 'bar' || (outer.inside === 'card' && isIcon(element, style))) return PLAIN;
    return looksClickable(element, style.cursor === 'pointer' && !outer.pointer) ? PLAIN : undefined;
  }

  function visit(element: Element, outer: Context): void {
    if (SKIPPED.has(element.localName) || element.hasAttribute('inert') || outer.depth > DEEPEST) return;
    const style = getComputedStyle(element);
    const { display } = style;
    if (display === 'none' || style.contentVisibility === 'hidden') return;
    const inner: Context = {
      look: outer.text === 'none' ? undefined : outer.look?.child(element),
      text: outer.text,
      pointer: style.cursor === 'pointer',
      inside: outer.inside,
      group: isRow(element) ? element : outer.group,
      folded: isFolded(element, style, outer.folded),
      depth: outer.depth + 1,
    };
    const drawn =
      (!inner.folded || (canvases.has(element.parentElement ?? undefined) && takesText(element))) &&
      style.visibility === 'visible';
    const role = drawn ? roleHere(element, style, outer) : undefined;
    const labelled = element.localName === 'label' ? (element as HTMLLabelElement).control : null;
    const picture = outer.inside !== 'control' && pictureKind(element);
    const breaks =
      role || picture || labelled || element.localName === 'br' || !/^(?:inline|contents|table-cell)/.test(display);
    if (breaks) flush(outer);
    else if (display !== 'inline') pending += ' ';

    if (picture && (!role || (role === PLAIN && picture === 'canvas')) && inner.look?.isDrawn())
      add(element, PLAIN, inner, picture);
    const icon = !role && inner.look && iconValue(element);
    if (icon && inner.look?.isDrawn()) [pending, holder] = [`${pending} ${icon} `, holder ?? element];

    if (role === PLAIN && isBar(element)) inner.inside = 'bar';
    else if (role) {
      add(element, role, inner);
      if (isSelect(element) || takesText(element)) return;
      const isCard = role === PLAIN && drawnText(element).trim().includes('\n');
      inner.inside = isCard ? 'card' : 'control';
      // A list may hold plain rows, and whatever else a control holds is in its name.
      if (role === 'listbox') Object.assign(inner, { inside: undefined, pointer: false });
      else inner.text = 'none';
    } else if (labelled) {
      // A styled checkbox or file input is often hidden, and used through its label.
      const standsIn = drawn && !isField(labelled) && !isShown(labelled) && hasBox(element);
      if (standsIn) add(labelled, declaredRole(labelled) ?? PLAIN, inner);
      if (standsIn || isShown(labelled)) Object.assign(inner, { text: 'none', inside: 'control' });
    } else if (breaks && outer.text !== 'none') {
      if (element.matches(HEADINGS)) inner.text = 'heading';
      else if (element.matches(NOTICES)) inner.text = 'notice';
    }

    // What an editor draws is the value of its input, or its line numbers.
    if (canvases.has(element) || element.matches('[aria-hidden=true]:has(+ [contenteditable])'))
      Object.assign(inner, { text: 'none', inside: 'control' });

    const start = items.length;
    const closed = element.matches('details:not([open])');
    for (const child of childrenOf(element)) {
      if (child.nodeType === Node.ELEMENT_NODE) {
        if (!closed || (child as Element).localName === 'summary') visit(child as Element, inner);
      } else if (child.nodeType === Node.TEXT_NODE && !closed && inner.text !== 'none') {
        const { data } = child as Text;
        if (data.trim() && !inner.look?.shows(child as Text)) continue;
        pending += data;
        if (data.trim()) holder ??= element;
      }
    }
    if (breaks) flush(inner);
    if (element.matches(GRID)) for (const item of inGridOrder(element, items.splice(start))) items.push(item);
  }

  const root = document.documentElement;
  const top: Context = { look: liveLook(root, window), text: 'text', pointer: false, folded: false, depth: 0 };
  for (const child of root.children) visit(child, top);
  flush(top);
  return items;
}
