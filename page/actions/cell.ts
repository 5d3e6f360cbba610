// A grid's cell takes a value through an editor that it opens, and keeps it once Enter is pressed there.
import { isField, isSecret, takesText } from '@/page/controls/roles';
import { quote, tidy } from '@/page/controls/text';
import { rawValue } from '@/page/controls/values';
import { ToolError } from '@/schema/tool-error';
import { choose, type Guard } from './choose';
import { write } from './fill';
import { focused, moveFocus } from './focus';
import { keyEvent, parseKey } from './key';
import { doubleClick } from './mouse';
import { approach } from './pointer';
import { isSame } from './same-value';
import { settling, until, type Work } from './waiting';

const OPENING_MS = 400;
const QUIET_MS = 80;

function tap(element: Element, name: string): void {
  keyEvent(element, 'keydown', parseKey(name));
  keyEvent(element, 'keyup', parseKey(name));
}

function* openEditor(cell: Element): Work<Element> {
  const before = focused();
  const editor = (): Element | undefined =>
    [focused(), ...cell.querySelectorAll('input, textarea, select')].find((each) => each !== before && isField(each));
  const spot = yield* approach(cell);
  for (const open of [() => doubleClick(spot), () => tap(cell, 'F2')]) {
    open();
    const found = yield* until(editor, OPENING_MS);
    if (found && isSecret(found)) throw new ToolError('denied', 'It is a secret field, which is for the user alone.');
    if (found) return found;
  }
  throw new ToolError('not_accepted', 'The cell opened no editor. It may be read-only.');
}

/** `onOpen` is given the old value as the editor has it, which is how it would be typed again. */
export function* fillCell(cell: Element, value: string, guard: Guard, onOpen?: (old: string) => void): Work<string> {
  const was = rawValue(cell);
  const editor = yield* openEditor(cell);
  const old = rawValue(editor);
  onOpen?.(old);
  try {
    if (takesText(editor)) yield* write(editor, value, guard.recheck);
    else yield* choose(editor, value, guard);
  } catch (error) {
    tap(editor, 'Escape');
    throw error;
  }
  if (editor.isConnected) yield* settling(cell, () => tap(editor, 'Enter'), QUIET_MS);
  if (editor.isConnected) yield* settling(cell, () => moveFocus(undefined), QUIET_MS);
  if (!cell.isConnected) return 'entered, and the page then drew the cell anew';
  const held = rawValue(cell);
  // A cell may show its value in another form, so only the old one counts as a refusal.
  if (editor.isConnected || (held === was && tidy(old) !== tidy(value) && !isSame(held, value)))
    throw new ToolError('not_accepted', `The grid did not keep that value: the cell shows ${quote(held)}.`);
  return `shows ${quote(held)}`;
}
