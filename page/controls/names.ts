import { computeAccessibleName } from 'dom-accessibility-api';
import { clip } from '@/lib/text';
import { drawnText, isShown, labelsOf, lineage, referredTo } from '@/page/drawn';
import { canvasOf } from '@/page/editing/hidden-input';
import { pictureKind } from '@/page/pictures/kinds';
import { isField, isSecret, PLAIN } from './roles';
import { tidy } from './text';
import { rawValue } from './values';

const LONGEST_NAME = 100;
const LONGEST_ROW = 200;
const LABEL_DEPTH = 6;
const FIELDS = 'input, textarea, select, [contenteditable]';

/** A name takes in the values of the fields inside its label. */
function withoutSecrets(name: string, element: Element): string {
  return [element, ...labelsOf(element), ...referredTo(element, 'aria-labelledby')]
    .flatMap((part) => [part, ...part.querySelectorAll(FIELDS)])
    .filter((field) => (field !== element || element.hasAttribute('aria-labelledby')) && isSecret(field))
    .map((field) => tidy(rawValue(field)))
    .reduce((rest, secret) => (secret ? rest.replaceAll(secret, '') : rest), name);
}

function fallbackName(element: Element, role: string): string {
  const attribute = (name: string): string => tidy(element.getAttribute(name));
  // The rules give no name to a hidden input, though its label is drawn.
  const label = tidy(labelsOf(element).map(drawnText).join(' '));
  if (label) return label;
  if (isField(element))
    return attribute('placeholder') || attribute('aria-placeholder') || attribute('data-placeholder');
  // A chart's labels are listed as text.
  if (role === PLAIN && pictureKind(element)) return '';
  const inner = role === PLAIN ? element.querySelector('[alt], [aria-label], [title]') : null;
  // The text of a hidden <select> is all of its options.
  const text = tidy(drawnText(element)).replace(tidy(drawnText(element.querySelector('select') ?? undefined)), '');
  return tidy(text) || tidy(inner && computeAccessibleName(inner));
}

/** A field that nothing names is known by its column, or by the one label beside it, as when a script has replaced it. */
function nameFromPlace(field: Element): string {
  const cell = field.closest('td');
  const header = cell?.closest('table')?.tHead?.rows[0];
  if (cell && header?.cells.length === cell.parentElement?.childElementCount)
    return tidy(header?.cells[cell.cellIndex]?.textContent);
  const box = lineage(field)
    .slice(1, LABEL_DEPTH)
    .find((each) => each.querySelector('label'));
  const [label, other] = box?.querySelectorAll('label') ?? [];
  const isOwn = label?.control && !other && !isShownField(label.control);
  return isOwn ? tidy(drawnText(label)) : '';
}

const isShownField = (field: Element): boolean => isShown(field) && !field.matches('[aria-hidden=true]');

export const nameOf = (element: Element, role: string): string =>
  ownName(element, role) || (isField(element) ? clip(nameFromPlace(element), LONGEST_NAME) : '');

/** Menus keep room for their bold state with an unseen copy of the text, which is no part of the name. */
function styleOf(element: Element, pseudo?: string | null): CSSStyleDeclaration {
  const style = getComputedStyle(element, pseudo);
  return pseudo && style.visibility !== 'visible' ? getComputedStyle(element) : style;
}

export function ownName(element: Element, role: string): string {
  // The library would ask the browser for the labels. The page cannot see what we put on an element.
  if ('labels' in element)
    Object.defineProperty(element, 'labels', { get: () => labelsOf(element), configurable: true });
  const accessible = tidy(
    computeAccessibleName(element, { computedStyleSupportsPseudoElements: true, getComputedStyle: styleOf }),
  );
  // An editor's hidden input may be named after the caret's line.
  const steady = canvasOf(element) ? accessible.replace(/\d+/g, '…') : accessible;
  return clip(tidy(withoutSecrets(steady || fallbackName(element, role), element)), LONGEST_NAME);
}

/** For a control without a name: what its markup calls it. */
export function hintOf(element: Element): string {
  const marks = [element, ...element.querySelectorAll('svg, use, i, img')]
    .slice(0, 3)
    .flatMap((part) => [
      ...['name', 'data-testid', 'data-icon', 'id', 'class'].map((name) => part.getAttribute(name)),
      (part.getAttribute('href') ?? part.getAttribute('src'))?.match(/([\w-]+)(?:\.\w+)?\/?(?:\?.*)?$/)?.[1],
    ]);
  const words = marks.flatMap((mark) => mark?.split(/\s+/) ?? []).filter((word) => /^[a-z][a-z_-]{2,24}$/i.test(word));
  return [...new Set(words)].slice(0, 2).join(' ');
}

/** Its text, less the clocks in it, which change by themselves. Empty if it holds nothing but buttons. */
function textAround(box: Element): string {
  const buttons = Array.from(box.querySelectorAll('button, [role=button]'), (button) => button.textContent);
  if (tidy(box.textContent).length <= tidy(buttons.join(' ')).length) return '';
  const text = tidy(drawnText(box).slice(0, LONGEST_ROW * 2));
  return clip(text.replace(/\d+(?::\d\d)+|\d+ ?(?:s|secs?|seconds?|m|mins?|minutes?)\b/g, '…'), LONGEST_ROW);
}

/** The nearest text around a control. `seen` spares a box with many controls from being read for each. */
export function rowOf(element: Element, seen = new Map<Element, string>()): string {
  const own = tidy(drawnText(element));
  const around = lineage(element).slice(1, 6);
  for (const box of [...around.filter((each) => each.matches('tr, [role=row]')), ...around]) {
    const text = seen.get(box) ?? textAround(box);
    seen.set(box, text);
    if (text && text !== own) return text;
  }
  return '';
}
