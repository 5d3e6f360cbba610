import { isEditor, isInput, isReadOnly, isTextField, roleOf } from '@/page/controls/roles';
import { quote } from '@/page/controls/text';
import { rawValue, shownValue } from '@/page/controls/values';
import { ToolError } from '@/schema/tool-error';
import { moveFocus } from './focus';
import { keyEvent, parseKey } from './key';
import { isSame } from './same-value';
import { settling, type Work } from './waiting';

const FORMATS: Record<string, string> = {
  date: 'YYYY-MM-DD',
  time: 'HH:MM, in 24 hours',
  'datetime-local': 'YYYY-MM-DDTHH:MM',
  month: 'YYYY-MM',
  week: 'YYYY-Www',
  number: 'digits, with a point for decimals',
};
const SUGGESTS = '[role=combobox], [aria-autocomplete], [type=search], [class*=autocomplete i], [class*=typeahead i]';
const QUIET_MS = 40;
/** Suggestions usually come after a pause in the typing. */
const SUGGESTING_MS = 450;
const MOST_SLIDER_KEYS = 1000;

const spreading = { bubbles: true, composed: true };
const refusal = (message: string): ToolError => new ToolError('not_accepted', message);

/** A content script does not see the setter that React lays over `value`, so React takes this for the user's input. */
export function setValue(field: HTMLInputElement | HTMLTextAreaElement, value: string): void {
  field.value = value;
  const inputType = value ? 'insertText' : 'deleteContentBackward';
  field.dispatchEvent(new InputEvent('input', { ...spreading, inputType, data: value || null }));
}

export const announceChange = (field: Element): boolean => field.dispatchEvent(new Event('change', { bubbles: true }));

/** Editors that keep a model of their own take over at `beforeinput`. The rest watch what the browser does. */
export function insertText(editor: Element, data: string): void {
  const inputType = data ? 'insertText' : 'deleteContentBackward';
  if (!editor.dispatchEvent(new InputEvent('beforeinput', { ...spreading, cancelable: true, inputType, data }))) return;
  if (!data) document.execCommand('delete');
  for (const [index, line] of data.split(/\r?\n/).entries()) {
    if (index > 0) document.execCommand('insertParagraph');
    if (line) document.execCommand('insertText', false, line);
  }
}

/** From within the first block to within the last: Firefox would replace whole blocks with bare text, which editors drop. */
function selectInside(editor: Element): void {
  function edge(node: Node, side: 'firstChild' | 'lastChild'): Node {
    const child = node[side];
    return child && (child.nodeType === Node.TEXT_NODE || child.hasChildNodes()) ? edge(child, side) : node;
  }
  const last = edge(editor, 'lastChild');
  getSelection()?.setBaseAndExtent(
    edge(editor, 'firstChild'),
    0,
    last,
    last.nodeValue?.length ?? last.childNodes.length,
  );
}

export function* selectContents(editor: Element): Work {
  moveFocus(editor as HTMLElement);
  yield* settling(editor, () => selectInside(editor), 0);
  // The editing commands write wherever the selection is.
  if (!editor.contains(getSelection()?.anchorNode ?? null) && editor.getRootNode() === document)
    throw refusal('The page took the focus away from it. Read the controls again.');
}

function checkFits(field: HTMLInputElement | HTMLTextAreaElement, value: string): void {
  if (field.maxLength >= 0 && value.length > field.maxLength)
    throw refusal(`It takes at most ${field.maxLength} characters, and this has ${value.length}.`);
  if (!isInput(field) || !value || !FORMATS[field.type]) return;
  const trial = Object.assign(document.createElement('input'), { type: field.type, value });
  if (!trial.value) throw refusal(`Write it as ${FORMATS[field.type]}.`);
}

function* slide(slider: Element, wanted: number): Work {
  const gap = (): number => wanted - Number(slider.getAttribute('aria-valuenow'));
  let keys = 0;
  for (const [up, down] of [
    ['PageUp', 'PageDown'],
    ['ArrowUp', 'ArrowDown'],
    ['ArrowRight', 'ArrowLeft'],
  ] as const) {
    for (let before = gap(); before && keys++ < MOST_SLIDER_KEYS; before = gap()) {
      const key = parseKey(before > 0 ? up : down);
      keyEvent(slider, 'keydown', key);
      keyEvent(slider, 'keyup', key);
      yield;
      if (gap() === before || gap() * before < 0) break;
    }
  }
}

/** Replaces what a field holds, without reading it back. `recheck` throws if it is no longer what was approved. */
export function* write(field: Element, value: string, recheck: () => void): Work {
  if (isReadOnly(field)) throw refusal('It is read-only. A click on it may open a picker.');
  if (isTextField(field)) checkFits(field, value);
  if (isEditor(field)) yield* selectContents(field);
  else {
    moveFocus(field as HTMLElement);
    yield;
  }
  recheck();
  if (!isTextField(field) && !isEditor(field)) return yield* slide(field, Number(value));
  // Older widgets listen for keys rather than for input. A letter's key means nothing else to them.
  const key = parseKey(value.match(/[\p{L}\p{N}](?=[^\p{L}\p{N}]*$)/u)?.[0] ?? 'a');
  const type = (): void => {
    keyEvent(field, 'keydown', key);
    if (isTextField(field)) setValue(field, value);
    else insertText(field, value);
    keyEvent(field, 'keyup', key);
    if (isTextField(field)) announceChange(field);
  };
  yield* settling(field, type, field.matches(SUGGESTS) ? SUGGESTING_MS : QUIET_MS);
}

export const canBeTyped = (element: Element): boolean =>
  isTextField(element) || isEditor(element) || /slider|spinbutton/.test(roleOf(element));

export function* fill(field: Element, value: string, recheck: () => void): Work<string> {
  yield* write(field, value, recheck);
  if (!field.isConnected) throw refusal('The page replaced the field, so its value was not seen. Check it.');
  const held = quote(shownValue(field));
  if (!isSame(rawValue(field), value)) throw refusal(`The page did not keep that value: the field holds ${held}.`);
  return `holds ${held}`;
}
