import { isEditor, isInput, isReadOnly, isSelect, isTextField, takesText } from '@/page/controls/roles';
import { closest } from '@/page/drawn';
import { moveCaret, movesCaret } from '@/page/editing/caret';
import { erase, insertText, paste } from '@/page/editing/commands';
import { canvasOf } from '@/page/editing/hidden-input';
import { setOptions } from './choose';
import { announceChange, setValue } from './fill';
import { tabFrom } from './focus';
import { type Key, keyEvent } from './key';
import { defaultButton } from './risk';

const CLICKED_BY = {
  Enter: 'a[href], button, summary, input:is([type=submit], [type=button], [type=image], [type=reset])',
  ' ': 'button, summary, input:is([type=submit], [type=button], [type=checkbox], [type=radio])',
};

const isCharacter = ({ key }: Key): boolean => [...key].length === 1;

function edit(field: HTMLInputElement | HTMLTextAreaElement, key: Key): void {
  const { value } = field;
  const [start, end] = [field.selectionStart ?? value.length, field.selectionEnd ?? value.length];
  let [before, after] = [value.slice(0, start), value.slice(end)];
  if (key.key === 'Backspace') before = start === end ? before.replace(/.$/su, '') : before;
  else if (key.key === 'Delete') after = start === end ? after.replace(/^./su, '') : after;
  else if (key.key === 'Enter' || isCharacter(key)) before += key.key === 'Enter' ? '\n' : key.key;
  else return;
  setValue(field, before + after);
  if (field.selectionStart !== null) field.setSelectionRange(before.length, before.length);
}

function editIn(editor: Element, key: Key): void {
  const text = key.key === 'Enter' ? '\n' : isCharacter(key) ? key.key : '';
  if (key.key === 'Backspace' || key.key === 'Delete') erase(editor, key.key === 'Delete' ? 'Forward' : 'Backward');
  else if (text && canvasOf(editor)) paste(editor, { 'text/plain': text });
  else if (text) insertText(editor, text);
}

function step(element: Element, { key }: Key): void {
  if (isSelect(element)) {
    const next = element.options[element.selectedIndex + (/Down|Right/.test(key) ? 1 : -1)];
    if (next && !next.disabled) setOptions(element, [next]);
  } else if (
    isInput(element) &&
    element.step !== 'any' &&
    (element.type === 'range' || (element.type === 'number' && /Up|Down/.test(key)))
  ) {
    element.stepUp(/Up|Right/.test(key) ? 1 : -1);
    setValue(element, element.value);
    announceChange(element);
  }
}

function submitFrom({ form }: HTMLInputElement): void {
  const button = form && defaultButton(form);
  if (button) button.click();
  else if (form) HTMLFormElement.prototype.requestSubmit.call(form);
}

/** The browser does nothing for a key that a script sent, so what it would have done is done here. */
function doDefault(element: Element, key: Key): void {
  const clicked = CLICKED_BY[key.key as keyof typeof CLICKED_BY];
  if (key.key === 'Tab') tabFrom(element, key.shiftKey);
  else if (key.key === 'Escape') {
    const dialog = closest<HTMLDialogElement>(element, 'dialog:modal');
    if (dialog?.dispatchEvent(new Event('cancel', { cancelable: true }))) dialog.close();
  } else if (clicked && element.matches(clicked)) (element as HTMLElement).click();
  else if (key.key === 'Enter' && isInput(element)) submitFrom(element);
  else if (isReadOnly(element)) return;
  else if (key.key.startsWith('Arrow')) step(element, key);
  else if (isTextField(element)) edit(element, key);
  else if (isEditor(element)) editIn(element, key);
}

const hasCaret = (element: Element): boolean =>
  isTextField(element) ? element.selectionStart !== null : takesText(element) && !canvasOf(element);

export function press(element: Element, key: Key): void {
  const shortcut = key.ctrlKey || key.metaKey || key.altKey;
  const prints = isCharacter(key) || key.key === 'Enter';
  if (keyEvent(element, 'keydown', key)) {
    if (movesCaret(key) && hasCaret(element)) moveCaret(element, key);
    else if (!shortcut && (!prints || keyEvent(element, 'keypress', key))) doDefault(element, key);
  }
  keyEvent(element, 'keyup', key);
}
