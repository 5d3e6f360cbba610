// What a person does in an editor, as the events that it listens for. The system's clipboard is never touched.
import { keyEvent, parseKey } from '@/page/actions/key';
import { canvasOf } from './hidden-input';

/** Data by its media type. */
export type Clip = Record<string, string>;

const spreading = { bubbles: true, composed: true, cancelable: true };

/** Returns whether the editor took the key. "Mod" is the system's key for shortcuts. */
export function tap(editor: Element, name: string): boolean {
  const key = parseKey(name.replace('Mod', navigator.platform.startsWith('Mac') ? 'Meta' : 'Ctrl'));
  const taken = !keyEvent(editor, 'keydown', key);
  keyEvent(editor, 'keyup', key);
  return taken;
}

/** Firefox hides from a page what an extension puts in, unless the page's own method puts it there. */
function load(data: DataTransfer | null, clip: Clip): void {
  const own = (data as { wrappedJSObject?: DataTransfer } | null)?.wrappedJSObject ?? data;
  for (const [type, value] of Object.entries(clip)) own?.setData(type, value);
}

/** What the editor makes of its selection. Empty if it leaves copying to the browser. */
export function copy(editor: Element): Clip {
  const event = new ClipboardEvent('copy', { ...spreading, clipboardData: new DataTransfer() });
  editor.dispatchEvent(event);
  const data = event.clipboardData;
  const clip = Object.fromEntries(Array.from(data?.types ?? [], (type) => [type, data?.getData(type) ?? '']));
  if (clip['text/plain'] || editor.localName !== 'textarea') return clip;
  // A hidden input may hold the selection, for the browser to copy.
  const { value, selectionStart, selectionEnd } = editor as HTMLTextAreaElement;
  const selected = value.slice(selectionStart, selectionEnd).replace(/^\u200b/, '');
  return selected ? { 'text/plain': selected } : {};
}

/** At a text node's edge, Firefox would remove the space beside the selection, or make it one that does not break. */
function swapsEdge(editor: Element, data: string): boolean {
  const selection = getSelection();
  const node = selection?.anchorNode;
  if (!(node instanceof Text) || node !== selection?.focusNode || !/^\S(?:.*\S)?$/.test(data)) return false;
  const { startOffset: from, endOffset: to } = selection.getRangeAt(0);
  if (from === to || (from > 0 && to < node.length) || !editor.contains(node)) return false;
  node.replaceData(from, to - from, data);
  selection.collapse(node, from + data.length);
  editor.dispatchEvent(new InputEvent('input', { ...spreading, inputType: 'insertText', data }));
  return true;
}

/** Editors that keep a model of their own take over at `beforeinput`. The rest watch what the browser does. */
export function insertText(editor: Element, data: string, clip?: Clip): void {
  const inputType = clip ? 'insertFromPaste' : data === '\n' ? 'insertParagraph' : 'insertText';
  const event = new InputEvent('beforeinput', {
    ...spreading,
    inputType,
    ...(clip ? { dataTransfer: new DataTransfer() } : { data }),
  });
  load(event.dataTransfer, clip ?? {});
  if (!editor.dispatchEvent(event) || swapsEdge(editor, data)) return;
  for (const [index, line] of data.split('\n').entries()) {
    if (index > 0) document.execCommand('insertParagraph');
    if (line) document.execCommand('insertText', false, line);
  }
}

/** The one way in that keeps indentation and closes no bracket. Returns whether the page took the event. */
export function paste(editor: Element, clip: Clip): boolean {
  const event = new ClipboardEvent('paste', { ...spreading, clipboardData: new DataTransfer() });
  load(event.clipboardData, clip);
  const [text, caret] = [clip['text/plain'] ?? '', getSelection()?.anchorNode];
  if (!editor.dispatchEvent(event)) return true;
  if (canvasOf(editor)) return false;
  // An editor may move the caret to a box of its own, and fetch from there what the browser pastes.
  if (getSelection()?.anchorNode === caret) insertText(editor, text, clip);
  else document.execCommand('insertText', false, text);
  return false;
}

export function erase(editor: Element, way: 'Backward' | 'Forward' = 'Backward'): void {
  const event = new InputEvent('beforeinput', { ...spreading, inputType: `deleteContent${way}` });
  if (!canvasOf(editor) && editor.dispatchEvent(event))
    document.execCommand(way === 'Forward' ? 'forwardDelete' : 'delete');
}

/** Returns whether the editor keeps a history of its own. The browser's is shared by all fields, and so is left alone. */
export const undo = (editor: Element): boolean =>
  tap(editor, 'Mod+z') ||
  !editor.dispatchEvent(new InputEvent('beforeinput', { ...spreading, inputType: 'historyUndo' }));

export function select({ startContainer, startOffset, endContainer, endOffset }: Range): void {
  getSelection()?.setBaseAndExtent(startContainer, startOffset, endContainer, endOffset);
  document.dispatchEvent(new Event('selectionchange'));
}

/** Only the editor knows the lines that it has not drawn, so it is asked first. */
export function selectAll(editor: Element): void {
  if (!canvasOf(editor)) {
    // From within the first block to within the last: Firefox would replace whole blocks with bare text.
    const edge = (node: Node, side: 'firstChild' | 'lastChild'): Node => {
      const child = node[side];
      const isText = child?.nodeType === Node.TEXT_NODE;
      return child && (isText || (child.hasChildNodes() && (child as HTMLElement).isContentEditable))
        ? edge(child, side)
        : node;
    };
    const range = new Range();
    range.selectNodeContents(edge(editor, 'lastChild'));
    range.setStart(edge(editor, 'firstChild'), 0);
    select(range);
  }
  tap(editor, 'Mod+a');
}
