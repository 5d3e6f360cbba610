// What the approval card and the receipt say of a call's actions.

import { sizeInWords } from '@/lib/file-types';
import { LANGUAGE, t } from '@/lib/words';
import type { Action, Held, Step } from '@/schema/acting/acting';
import { controlLabel } from '@/schema/acting/control-words';
import type { Upload } from '@/schema/files/files';
import type { Reach } from '@/schema/policy';

export const VERBS: Record<Action['do'], { intended: string; done: string }> = {
  click: { intended: t('Click'), done: t('Clicked') },
  double_click: { intended: t('Double-click'), done: t('Double-clicked') },
  right_click: { intended: t('Right-click'), done: t('Right-clicked') },
  type: { intended: t('Fill'), done: t('Filled') },
  replace: { intended: t('Change the text of'), done: t('Changed the text of') },
  select: { intended: t('Choose in'), done: t('Chose in') },
  press: { intended: t('Press a key in'), done: t('Pressed a key in') },
  hover: { intended: t('Point at'), done: t('Pointed at') },
  scroll: { intended: t('Scroll'), done: t('Scrolled') },
  drag: { intended: t('Drag'), done: t('Dragged') },
  upload: { intended: t('Upload'), done: t('Uploaded') },
};

/** One grant for all dragging on a site, since its items have no lasting names. */
const DRAGGING = 'drag and drop';

const enters = ({ action }: Step): boolean => /type|replace|select/.test(action.do);

export const labelOf = ({ action, target, pending }: Step): string =>
  controlLabel(target ?? (pending ? { role: '', name: action.name } : {}));

const fileWords = ({ name, size }: Upload): string => `${name} (${sizeInWords(size, LANGUAGE)})`;

export function shownOf(step: Step): NonNullable<Reach['shows']>[number] {
  const { action, target, pending, file } = step;
  if (file) return { name: t('Upload to “{control}”', { control: labelOf(step) }), value: fileWords(file) };
  const value = pending && enters(step) ? action.value : target?.value;
  if (action.do === 'replace') return { name: labelOf(step), was: action.find, value, passage: true };
  if (value !== undefined)
    return { name: [labelOf(step), target?.row].filter(Boolean).join(' · '), was: target?.was, value };
  const verb = action.do === 'press' ? t('Press {key} in', { key: action.value ?? '' }) : VERBS[action.do].intended;
  const what = (target ?? action).name ? `“${labelOf(step)}”` : labelOf(step);
  const onto = action.to !== undefined && `→ ${target?.onto ? controlLabel(target.onto) : action.to}`;
  const about = [target?.row, target?.leadsTo, onto].filter(Boolean).join('\n');
  return { name: `${verb} ${what}`, ...(about && { value: about }) };
}

/** The name under which an action of unknown effect is granted. A key and a menu's item are buttons of their own. */
export function buttonOf({ action, target }: Step): string {
  if (action.do === 'drag') return DRAGGING;
  const name = target?.name ?? '';
  if (!/[\p{L}\p{N}]|^[-+−–]$/u.test(name)) return '';
  return action.do.endsWith('click') ? name : `${name} › ${action.value}`;
}

/** Each form once, though several of the actions may send it. */
export function heldBy(steps: Step[]): Held[] {
  const forms = steps.flatMap(({ target }) => target?.form ?? []);
  return forms.flatMap((form) => (forms.find(({ state }) => state === form.state) === form ? form.holds : []));
}

/** What is typed, chosen or submitted. A call with none is known by its clicks, so that a repeat of it can be told. */
export function sentBy(steps: Step[], submitted: Held[]): string {
  const own = steps.some(enters)
    ? steps.flatMap(({ action, target }) =>
        /type|replace|select|press/.test(action.do) ? (target?.value ?? action.value ?? []) : [],
      )
    : steps.map((step) => shownOf(step).name);
  const files = steps.flatMap(({ file }) => (file ? fileWords(file) : []));
  return [...own, ...files, ...submitted.map(({ name, value = '•••' }) => `${name}: ${value}`)].join('\n');
}
