// What a page or the browser has against a form, told from the markup and so in any language.

import { clip } from '@/lib/text';
import { t } from '@/lib/words';
import { controlsAmong } from '@/page/controls/items';
import { nameOf } from '@/page/controls/names';
import { isField, isSecret, roleOf } from '@/page/controls/roles';
import { scan } from '@/page/controls/scan';
import { quote, tidy } from '@/page/controls/text';
import { closest, drawnText, isShown, lineage, referredTo } from '@/page/drawn';
import type { Target } from '@/schema/acting/acting';
import type { Complaints } from '@/schema/acting/script';
import { ToolError } from '@/schema/tool-error';
import { DIALOG } from './kinds';

const MARKED =
  '[class*=error i], [class*=invalid i], .alert-danger, [role=alert]:is([class*=danger], [class*=negative])';
const FIELDS = 'input:not([type=hidden]), textarea, select, [contenteditable]';
const NO_MESSAGE = `html, body, label, legend, a, button, option, pre, code, ${FIELDS}`;
const LONGEST = 200;
const MOST = 8;

const named = (field: Element): string => nameOf(field, roleOf(field)) || tidy(field.getAttribute('name'));
const about = (field: Element | undefined, text: string): string =>
  clip(field && named(field) ? `${named(field).replace(/\s*[:：]$/, '')}: ${text}` : text, LONGEST);

/** Does `act`, and throws if the browser then refuses to send the control's form. */
export function unlessInvalid(control: Element, act: () => void): void {
  const form = (control as HTMLInputElement).form ?? closest(control, 'form');
  const invalid = new Set<HTMLInputElement>();
  const hear = ({ target }: Event): unknown => invalid.add(target as HTMLInputElement);
  const root = form?.getRootNode();
  root?.addEventListener('invalid', hear, true);
  act();
  root?.removeEventListener('invalid', hear, true);
  const reasons = [...invalid]
    .filter((field) => field.form === form && !field.validity.valid)
    // The browser's message may quote the value.
    .map((field) =>
      about(field, isSecret(field) ? 'The user must fill it in or correct it.' : field.validationMessage),
    );
  if (reasons.length === 0) return;
  const shown = [...new Set(reasons)].slice(0, MOST);
  throw new ToolError(
    'form_refused',
    `The form was not sent, because the browser refused it: ${shown.map(quote).join(', ')}.`,
    {
      forUser: t('The page refused the form: {reasons}', { reasons: shown.join(' · ') }),
    },
  );
}

function fieldNear(message: Element): Element | undefined {
  const fieldsIn = (box: Element): Element[] => Array.from(box.querySelectorAll(FIELDS)).filter(isShown);
  const box = lineage(message)
    .slice(1, 4)
    .find((each) => fieldsIn(each).length > 0);
  const fields = box && box.localName !== 'form' ? fieldsIn(box) : [];
  return fields.length === 1 ? fields[0] : undefined;
}

function errorsShown(): { element: Element; text: string }[] {
  const marked = Array.from(document.querySelectorAll(MARKED)).filter(
    (each) =>
      !each.matches(NO_MESSAGE) && !closest(each, 'pre, code, [contenteditable]') && !each.querySelector(FIELDS),
  );
  const flagged = Array.from(document.querySelectorAll('[aria-invalid=true]')).filter(isField).filter(isShown);
  const owners = new Map(
    flagged.flatMap((field) => referredTo(field, 'aria-errormessage').map((each) => [each as Element, field])),
  );
  const messages = [...new Set([...marked, ...owners.keys()])]
    .filter((each) => isShown(each) && /\p{L}/u.test(drawnText(each)))
    .filter((each, _, all) => !all.some((other) => other !== each && each.contains(other)))
    .map((element) => ({ element, field: owners.get(element) ?? fieldNear(element), text: tidy(drawnText(element)) }));
  const unexplained = flagged
    .filter((field) => !messages.some((message) => message.field === field))
    .map((field) => {
      const help = tidy(referredTo(field, 'aria-describedby').map(drawnText).join(' '));
      return { element: field, field, text: help || 'marked as invalid' };
    });
  return [...messages, ...unexplained].map(({ element, field, text }) => ({ element, text: about(field, text) }));
}

export const errorTexts = (): string[] => errorsShown().map(({ text }) => text);

/** An error that was there before counts only in the control's own form: elsewhere it is about something else. */
export function complaintsAbout({ role, name }: Pick<Target, 'role' | 'name'>, before: string[]): Complaints {
  const errors = errorsShown();
  const twins =
    errors.length > 0 ? controlsAmong(scan()).filter((each) => each.role === role && each.name === name) : [];
  const forms = twins.map(({ element }) => closest(element, `form, ${DIALOG}`));
  const texts = errors
    .filter(({ element, text }) => !before.includes(text) || forms.some((form) => form?.contains(element)))
    .map(({ text }) => text);
  return { texts: [...new Set(texts)].slice(0, MOST), stands: twins.length > 0 };
}
