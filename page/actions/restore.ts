import { t } from '@/lib/words';
import { isInput, isSelect, isTextField, isToggle, roleOf } from '@/page/controls/roles';
import { isChecked, rawValue } from '@/page/controls/values';
import { closest } from '@/page/drawn';
import { type Edited, undoEdit } from '@/page/editing/editor';
import { ToolError } from '@/schema/tool-error';
import { choose, setOptions } from './choose';
import { announceChange, canBeTyped, write } from './fill';
import { clickRisk } from './risk';
import { settling, type Work } from './waiting';

/** A field that a call changed. Its old value stays in the page. */
export interface Filled {
  field: Element;
  ref: number | undefined;
  was: string;
  wrote: string;
  putBack(): Work<unknown>;
  /** Set for an editor, of which `was` and `wrote` hold only what is drawn. */
  edited?: Edited;
}

export const isChanged = ({ was, wrote, edited }: Filled): boolean => edited !== undefined || was !== wrote;

const nothing = (): void => {};

/** Undo asks nothing, so it may not submit or go anywhere. */
function onlyFills(element: Element): void {
  const { level, leadsTo } = clickRisk(element);
  if (level === 'dangerous' || leadsTo) throw new ToolError('not_accepted', 'That does more than fill a field.');
}

function untoggle(field: Element): Filled['putBack'] {
  const isRadio = roleOf(field).includes('radio');
  const group =
    (isInput(field) && field.form) || closest(field, '[role=radiogroup]') || (field.getRootNode() as Document);
  const rival = Array.from(group.querySelectorAll('input[type=radio], [role=radio]')).find(
    (each) => isChecked(each) && each.getAttribute('name') === field.getAttribute('name'),
  );
  const flip = (): void => {
    onlyFills((isRadio && rival) || field);
    if (!isRadio || rival) ((isRadio ? rival : field) as HTMLElement).click();
    else if (isInput(field)) {
      field.checked = false;
      announceChange(field);
    }
  };
  return () => settling(field, flip, 0);
}

function wayBack(field: Element, was: string, chosen: boolean): Filled['putBack'] {
  if (isToggle(field)) return untoggle(field);
  if (isSelect(field)) {
    const options = Array.from(field.selectedOptions);
    return () => settling(field, () => setOptions(field, options), 0);
  }
  if (canBeTyped(field) && !(chosen && was && isTextField(field))) return () => write(field, was, nothing);
  return function* () {
    onlyFills(field);
    if (was) yield* choose(field, was, { recheck: nothing, chosen: nothing, checkOption: onlyFills });
  };
}

/** To be called before a field is changed. */
export function remember(field: Element, ref: number | undefined, chosen: boolean): Filled {
  const was = rawValue(field);
  return { field, ref, was, wrote: was, putBack: wayBack(field, was, chosen) };
}

/** Leaves alone any field that the user or the page has changed since. */
export function* restore(filled: Filled[]): Work<string> {
  let [restored, stuck] = [0, 0];
  for (const { field, was, wrote, putBack, edited } of filled.toReversed()) {
    const edits = filled.flatMap((each) => (each.field === field && each.edited) || []);
    if (edits.length > 0) {
      if (!edited || edited !== edits.at(-1) || !field.isConnected) continue;
      // An editor's history may have made one step of them all.
      const steps = edits.reduce((sum, each) => sum + each.steps, 0);
      const outcome = yield* undoEdit(field, { ...edited, before: (edits[0] ?? edited).before, steps });
      restored += Number(outcome === 'restored');
      stuck += Number(outcome === 'stuck');
      continue;
    }
    if (!field.isConnected || was === wrote || rawValue(field) !== wrote) continue;
    try {
      yield* putBack();
    } catch (error) {
      if (!(error instanceof ToolError)) throw error;
    }
    if (rawValue(field) === was) restored++;
    else stuck++;
  }
  if (stuck > 0)
    throw new ToolError(
      'not_accepted',
      t('The page would not take back {count} of the old values. Check the form.', { count: stuck }),
    );
  if (restored === 0)
    throw new ToolError('page_changed', t('The fields have changed since, so they were left as they are.'));
  return 'restored';
}
