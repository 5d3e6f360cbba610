// An editor's text as it is drawn, and the way from a place in that text to a place in the document.
import { canvasOf } from './hidden-input';

/** A stretch of one text node that stands unchanged in the text, from `start` on. */
interface Run {
  start: number;
  length: number;
  node: Text;
  offset: number;
}

export interface DrawnText {
  text: string;
  runs: Run[];
}

const KEPT = /[^\u200b\ufeff]+/g;
const COLLAPSED = /[^ \t\r\n\u200b\ufeff]+(?: [^ \t\r\n\u200b\ufeff]+)*|[ \t\r\n]+/g;

/** Lines that are placed one by one may stand in any order. */
function inDrawnOrder(parent: Element): Node[] {
  const { firstElementChild: first, childNodes, children } = parent;
  if (!first || childNodes.length > children.length || getComputedStyle(first).position !== 'absolute')
    return Array.from(childNodes);
  return Array.from(children).sort((a, b) => a.getBoundingClientRect().top - b.getBoundingClientRect().top);
}

export function drawnTextOf(editor: Element): DrawnText {
  const canvas = canvasOf(editor);
  const runs: Run[] = [];
  let text = '';
  let line: 'none' | 'open' | 'spaced' = 'none';

  function add(node: Text, { whiteSpaceCollapse }: CSSStyleDeclaration): void {
    const collapses = whiteSpaceCollapse === 'collapse';
    if (line === 'none' && /^[\u200b\ufeff]/.test(node.data)) line = 'open';
    for (const { 0: part, index } of node.data.matchAll(collapses ? COLLAPSED : KEPT)) {
      const isGap = collapses && /^[ \t\r\n]/.test(part);
      if (isGap && line !== 'open') continue;
      runs.push({ start: text.length, length: isGap ? 1 : part.length, node, offset: index });
      text += isGap ? ' ' : part;
      line = isGap ? 'spaced' : part.endsWith('\n') ? 'none' : 'open';
    }
  }
  function endLine(always = false): void {
    if (line === 'spaced') [text] = [text.slice(0, -1), runs.pop()];
    if (always || line !== 'none') text += '\n';
    line = 'none';
  }
  function visit(element: Element): void {
    const style = getComputedStyle(element);
    if (style.display === 'none' || style.visibility !== 'visible' || element.matches('textarea, style')) return;
    // A placeholder, or a list's bullet.
    const isInert = style.userSelect === 'none' || element.matches('[aria-hidden=true]');
    if (isInert && element.matches('[contenteditable=false]')) return;
    const isBlock = !/^(?:inline|contents|ruby)/.test(style.display) && (!canvas || element.localName !== 'span');
    if (element.localName === 'br' || isBlock) endLine(!isBlock);
    for (const child of canvas ? inDrawnOrder(element) : element.childNodes) {
      if (child.nodeType === Node.ELEMENT_NODE) visit(child as Element);
      // Line numbers are told from the text by their pointer.
      else if (child.nodeType === Node.TEXT_NODE && (!canvas || style.cursor === 'text')) add(child as Text, style);
    }
    if (isBlock) endLine();
  }
  visit(canvas ?? editor);
  return { text: text.replaceAll('\u00a0', ' ').replace(/\n$/, ''), runs };
}

/** An empty range stays with the text before it, as the caret does. */
export function rangeIn({ runs }: DrawnText, from: number, to: number): Range | undefined {
  const holds = (place: number) => (run: Run) => run.start <= place && place <= run.start + run.length;
  const last = runs.find(holds(to)) ?? runs.find(({ start }) => start > to) ?? runs.at(-1);
  const first =
    from === to ? last : (runs.findLast(holds(from)) ?? runs.findLast(({ start }) => start < from) ?? runs[0]);
  if (!first || !last) return undefined;
  const offset = (run: Run, place: number): number => run.offset + Math.min(Math.max(place - run.start, 0), run.length);
  const range = new Range();
  range.setStart(first.node, offset(first, from));
  range.setEnd(last.node, offset(last, to));
  return range;
}

/** The part of the text that lies in a range. */
export function spanOf({ runs }: DrawnText, range: Range): { from: number; to: number } {
  function place(node: Node, offset: number): number {
    const point = new Range();
    point.setStart(node, offset);
    const run = runs.findLast((each) => point.comparePoint(each.node, each.offset) <= 0);
    return run ? run.start + (run.node === node ? Math.min(offset - run.offset, run.length) : run.length) : 0;
  }
  return { from: place(range.startContainer, range.startOffset), to: place(range.endContainer, range.endOffset) };
}

/** Whether it may draw only the lines in view. */
export function mayHoldMore(editor: Element): boolean {
  const room = Math.min(innerHeight, editor.parentElement?.clientHeight ?? 0);
  return canvasOf(editor) !== undefined || (editor.matches('[spellcheck=false]') && editor.clientHeight > room);
}
