// The keys that move the caret or select, for which the browser does nothing if a script sent them.
import type { Key } from '@/page/actions/key';

type Unit = 'character' | 'word' | 'line' | 'lineboundary' | 'documentboundary';

/** Each with its unit alone, and with Ctrl. */
const MOVES: Record<string, [forward: boolean, Unit, Unit]> = {
  ArrowLeft: [false, 'character', 'word'],
  ArrowRight: [true, 'character', 'word'],
  ArrowUp: [false, 'line', 'documentboundary'],
  ArrowDown: [true, 'line', 'documentboundary'],
  Home: [false, 'lineboundary', 'documentboundary'],
  End: [true, 'lineboundary', 'documentboundary'],
};

export const selectsAll = ({ key, ctrlKey, metaKey, altKey, shiftKey }: Key): boolean =>
  key.toLowerCase() === 'a' && ctrlKey !== metaKey && !altKey && !shiftKey;

/** With Alt or Meta, these keys may leave the page. */
export const movesCaret = ({ key, altKey, metaKey }: Key): boolean => Object.hasOwn(MOVES, key) && !altKey && !metaKey;

function placeAfter(text: string, at: number, forward: boolean, unit: Unit): number {
  const startOf = (place: number): number => text.slice(0, place).lastIndexOf('\n') + 1;
  const endOf = (place: number): number => `${text}\n`.indexOf('\n', place);
  if (unit === 'documentboundary') return forward ? text.length : 0;
  if (unit === 'lineboundary') return forward ? endOf(at) : startOf(at);
  if (unit === 'line') {
    const next = forward ? endOf(at) + 1 : startOf(at) - 1;
    if (next < 0 || next > text.length) return forward ? text.length : 0;
    return Math.min(startOf(next) + at - startOf(at), endOf(next));
  }
  const parts = Array.from(
    new Intl.Segmenter('und', { granularity: unit === 'word' ? 'word' : 'grapheme' }).segment(text),
  );
  const stops = parts.filter(({ isWordLike }) => isWordLike !== false);
  if (!forward) return stops.findLast(({ index }) => index < at)?.index ?? 0;
  return stops.map(({ index, segment }) => index + segment.length).find((end) => end > at) ?? text.length;
}

function moveInField(
  field: HTMLInputElement | HTMLTextAreaElement,
  forward: boolean,
  unit: Unit,
  extend: boolean,
): void {
  const { selectionStart: start, selectionEnd: end, selectionDirection, value } = field;
  if (start === null || end === null) return;
  const [anchor, head] = selectionDirection === 'backward' ? [end, start] : [start, end];
  const collapses = !extend && start < end && unit === 'character';
  const to = collapses ? (forward ? end : start) : placeAfter(value, head, forward, unit);
  const from = extend ? anchor : to;
  field.setSelectionRange(Math.min(from, to), Math.max(from, to), to < from ? 'backward' : 'forward');
}

export function moveCaret(element: Element, { key, ctrlKey, shiftKey }: Key): void {
  const move = MOVES[key];
  if (!move) return;
  const [forward, unit] = [move[0], move[ctrlKey ? 2 : 1]];
  const selection = getSelection();
  if (element.matches('input, textarea')) moveInField(element as HTMLInputElement, forward, unit, shiftKey);
  else if (unit !== 'documentboundary')
    selection?.modify(shiftKey ? 'extend' : 'move', forward ? 'forward' : 'backward', unit);
  else {
    // Firefox cannot move by this unit.
    let edge: Node = element;
    const side = forward ? 'lastChild' : 'firstChild';
    while (edge[side] && (edge[side]?.nodeType === Node.TEXT_NODE || edge[side]?.hasChildNodes()))
      edge = edge[side] as Node;
    selection?.[shiftKey ? 'extend' : 'collapse'](edge, forward ? (edge.nodeValue ?? edge.childNodes).length : 0);
  }
}
