import { clip } from '@/lib/text';
import { checkWritable, fill } from '@/page/actions/fill';
import type { Work } from '@/page/actions/waiting';
import { isTextField } from '@/page/controls/roles';
import { quote } from '@/page/controls/text';
import type { Action } from '@/schema/acting/acting';
import { PICKED_REF } from '@/schema/acting/aim';
import { ToolError } from '@/schema/tool-error';
import { type Edited, edit, readAll } from './editor';
import { around, type Change, changed, changesIn, passageIn } from './passage';
import { takePick } from './picked';

const LONGEST_READ = 20_000;

/** Changes one passage. The text is read only here, once the call is allowed. */
export function* replace(
  field: Element,
  { ref, find = '', value = '' }: Action,
  recheck: () => void,
  onEdited: (edited: Edited) => void,
): Work<string> {
  checkWritable(field);
  let [from, tail] = [0, 0];
  function wish(text: string, isPlain: boolean): Change[] {
    recheck();
    const wanted = value.replaceAll('\r\n', '\n');
    const picked = ref === PICKED_REF ? takePick(field, text, find) : undefined;
    const passage = picked
      ? { ...picked, changes: changesIn(text, picked, wanted) }
      : passageIn(text, find, wanted, isPlain);
    [from, tail] = [passage.from, text.length - passage.to];
    return passage.changes;
  }
  const outcome = (text: string): string => `replaced; it reads ${around(text, { from, to: text.length - tail })}`;
  if (!isTextField(field)) return outcome(yield* edit(field, wish, onEdited));

  const old = field.value;
  const wanted = changed(old, wish(old, true));
  const isUnchanged = (): void => {
    recheck();
    if (field.value !== old) throw new ToolError('no_passage', 'Nothing was changed: its text is being edited.');
  };
  yield* fill(field, field.localName === 'input' ? wanted.replace(/\n+/g, ' ') : wanted, isUnchanged, onEdited);
  return outcome(field.value);
}

/** Ctrl+A is how the model gets the text that a listing cuts short. */
export function* selectAndRead(field: Element): Work<string> {
  if (isTextField(field)) field.select();
  const text = isTextField(field) ? field.value : (yield* readAll(field)).text;
  const rest = text.length > LONGEST_READ ? ` (the first ${LONGEST_READ} of ${text.length} characters)` : '';
  return `selected ${quote(clip(text, LONGEST_READ))}${rest}`;
}
