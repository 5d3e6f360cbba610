// What the approval card and the receipt say of a call's actions.

import { t } from '@/lib/words';
import type { Held, Step } from '@/schema/acting/acting';
import { controlLabel } from '@/schema/acting/control-words';
import type { Reach } from '@/schema/policy';

export const INTENDED = {
  click: t('Click'),
  type: t('Fill'),
  select: t('Choose in'),
  press: t('Press a key in'),
  hover: t('Point at'),
  scroll: t('Scroll'),
};

export const labelOf = ({ target }: Step): string => controlLabel(target ?? {});

export function shownOf(step: Step): NonNullable<Reach['shows']>[number] {
  const { action, target } = step;
  if (target?.value !== undefined)
    return { name: [labelOf(step), target.row].filter(Boolean).join(' · '), was: target.was, value: target.value };
  const verb = action.do === 'press' ? t('Press {key} in', { key: action.value ?? '' }) : INTENDED[action.do];
  const what = target?.name ? `“${target.name}”` : labelOf(step);
  const about = [target?.row, target?.leadsTo].filter(Boolean).join('\n');
  return { name: `${verb} ${what}`, ...(about && { value: about }) };
}

/** The name under which an action of unknown effect is granted. A key and a menu's item are buttons of their own. */
export function buttonOf({ action, target }: Step): string {
  const name = target?.name ?? '';
  if (!/[\p{L}\p{N}]|^[-+−–]$/u.test(name)) return '';
  return action.do === 'click' ? name : `${name} › ${action.value}`;
}

/** Each form once, though several of the actions may send it. */
export function heldBy(steps: Step[]): Held[] {
  const forms = steps.flatMap(({ target }) => target?.form ?? []);
  return forms.flatMap((form) => (forms.find(({ state }) => state === form.state) === form ? form.holds : []));
}

/** What is typed, chosen or submitted. A call with none is known by its clicks, so that a repeat of it can be told. */
export function sentBy(steps: Step[], submitted: Held[]): string {
  const enters = steps.some(({ action }) => action.do === 'type' || action.do === 'select');
  const own = enters
    ? steps.flatMap(({ action, target }) =>
        /type|select|press/.test(action.do) ? (target?.value ?? action.value ?? []) : [],
      )
    : steps.map((step) => shownOf(step).name);
  return [...own, ...submitted.map(({ name, value = '•••' }) => `${name}: ${value}`)].join('\n');
}
