import { clip } from '@/lib/text';
import { isEditor, isInput, isReadOnly, isTextField, roleOf } from '@/page/controls/roles';
import { quote } from '@/page/controls/text';
import { LONGEST_VALUE, rawValue, shownValue } from '@/page/controls/values';
import { type Edited, edit, overwrite } from '@/page/editing/editor';
import { ToolError } from '@/schema/tool-error';
import { moveFocus } from './focus';
import { keyEvent, parseKey } from './key';
import { isSearchField } from './risk';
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
/** Suggestions and filtered rows usually come after a pause in the typing. */
const SUGGESTING_MS = 600;
const CUT_END = 20;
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

export function checkWritable(field: Element): void {
  if (isReadOnly(field)) throw refusal('It is read-only. A click on it may open a picker.');
}

/** Replaces what a field holds, without reading it back. `recheck` throws if it is no longer what was approved. */
export function* write(field: Element, value: string, recheck: () => void): Work {
  checkWritable(field);
  if (isEditor(field)) return yield* overwrite(field, value, recheck);
  if (isTextField(field)) checkFits(field, value);
  moveFocus(field as HTMLElement);
  yield;
  recheck();
  if (!isTextField(field)) return yield* slide(field, Number(value));
  // Older widgets listen for keys rather than for input. A letter's key means nothing else to them.
  const key = parseKey(value.match(/[\p{L}\p{N}](?=[^\p{L}\p{N}]*$)/u)?.[0] ?? 'a');
  const type = (): void => {
    keyEvent(field, 'keydown', key);
    setValue(field, value);
    keyEvent(field, 'keyup', key);
    announceChange(field);
  };
  yield* settling(field, type, field.matches(SUGGESTS) || isSearchField(field) ? SUGGESTING_MS : QUIET_MS);
}

export const canBeTyped = (element: Element): boolean =>
  isTextField(element) || isEditor(element) || /slider|spinbutton/.test(roleOf(element));

/** A model that writes back the start that it was shown would wipe out the rest. */
function checkNotCut(field: Element, value: string): void {
  const shown = shownValue(field);
  if (shown !== rawValue(field) && value.includes(shown.slice(-CUT_END)))
    throw refusal('Nothing was changed: that is only the start of its text, and type replaces all. Use replace.');
}

export function* fill(
  field: Element,
  value: string,
  recheck: () => void,
  onEdited: (edited: Edited) => void,
): Work<string> {
  checkWritable(field);
  checkNotCut(field, value);
  if (isEditor(field)) {
    const wish = (): string => {
      recheck();
      return value.replaceAll('\r\n', '\n');
    };
    return `holds ${quote(clip(yield* edit(field, wish, onEdited), LONGEST_VALUE))}`;
  }
  const old = rawValue(field);
  yield* write(field, value, recheck);
  if (!field.isConnected) throw refusal('The page replaced the field, so its value was not seen. Check it.');
  const held = quote(shownValue(field));
  if (isSame(rawValue(field), value)) return `holds ${held}`;
  if (!old || !isTextField(field) || field.value === old)
    throw refusal(`The page did not keep that value: the field holds ${held}.`);
  yield* write(field, old, () => {});
  throw refusal(`The page made ${held} of that value, so it was taken back: it holds ${quote(shownValue(field))}.`);
}
