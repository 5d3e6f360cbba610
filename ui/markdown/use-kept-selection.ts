// An answer that has streamed is drawn anew once it is stored. What the user had selected in it moves across.
import type { RefObject } from 'preact';
import { useLayoutEffect } from 'preact/hooks';

const LONGEST_GAP_MS = 2000;

let left: { start: number; text: string; at: number } | undefined;

function leave(root: Element): void {
  const selection = getSelection();
  const range = selection?.rangeCount && !selection.isCollapsed ? selection.getRangeAt(0) : undefined;
  if (!range || !root.contains(range.commonAncestorContainer)) return;
  const before = new Range();
  before.setStart(root, 0);
  before.setEnd(range.startContainer, range.startOffset);
  left = { start: before.toString().length, text: range.toString(), at: Date.now() };
}

function pointAt(root: Element, offset: number): [Node, number] {
  const texts = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
  let rest = offset;
  for (let node = texts.nextNode() as Text | null; node; node = texts.nextNode() as Text | null) {
    if (rest <= node.length) return [node, rest];
    rest -= node.length;
  }
  return [root, root.childNodes.length];
}

function arrive(root: Element): void {
  if (!left || Date.now() - left.at > LONGEST_GAP_MS || !root.textContent?.startsWith(left.text, left.start)) return;
  getSelection()?.setBaseAndExtent(...pointAt(root, left.start), ...pointAt(root, left.start + left.text.length));
  left = undefined;
}

export function useKeptSelection(root: RefObject<HTMLElement | null>): void {
  useLayoutEffect(() => {
    const element = root.current as HTMLElement;
    arrive(element);
    return () => leave(element);
  }, []);
}
