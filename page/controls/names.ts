import { computeAccessibleName } from 'dom-accessibility-api';
import { isField, isSecret, PLAIN } from './roles';
import { drawnText, labelsOf, lineage, referredTo, shorten, tidy } from './tree';
import { rawValue } from './values';

const LONGEST_NAME = 100;
const LONGEST_ROW = 200;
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
  const inner = role === PLAIN ? element.querySelector('[alt], [aria-label], [title]') : null;
  return tidy(drawnText(element)) || tidy(inner && computeAccessibleName(inner));
}

export function nameOf(element: Element, role: string): string {
  const accessible = tidy(computeAccessibleName(element, { computedStyleSupportsPseudoElements: true }));
  return shorten(tidy(withoutSecrets(accessible || fallbackName(element, role), element)), LONGEST_NAME);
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

/** The nearest text around a control, less the clocks in it, which change by themselves. */
export function rowOf(element: Element): string {
  const own = tidy(element.textContent);
  const around = lineage(element).slice(1, 6);
  const row =
    around.find((each) => each.matches('tr, [role=row]')) ??
    around.find((each) => {
      const inControls = Array.from(each.querySelectorAll('button, [role=button]'), (button) => button.textContent);
      return tidy(each.textContent).length > Math.max(own.length, tidy(inControls.join(' ')).length);
    });
  const text = tidy(drawnText(row).slice(0, LONGEST_ROW * 2));
  return shorten(text.replace(/\d+(?::\d\d)+|\d+ ?(?:s|secs?|seconds?|m|mins?|minutes?)\b/g, '…'), LONGEST_ROW);
}
