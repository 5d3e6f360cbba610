// The tree as it is drawn: through open shadow roots and slots.

export function childrenOf(element: Element): Node[] {
  const assigned = element.localName === 'slot' ? (element as HTMLSlotElement).assignedNodes() : [];
  return assigned.length > 0 ? assigned : Array.from((element.shadowRoot ?? element).childNodes);
}

const parentOf = (element: Element): Element | undefined =>
  element.assignedSlot ?? element.parentElement ?? (element.parentNode as ShadowRoot | null)?.host;

/** The element and its ancestors, the nearest first. */
export function lineage(element: Element): Element[] {
  const all: Element[] = [];
  for (let at: Element | undefined = element; at; at = parentOf(at)) all.push(at);
  return all;
}

export const closest = <Found extends Element = HTMLElement>(element: Element, selector: string): Found | undefined =>
  lineage(element).find((each) => each.matches(selector)) as Found | undefined;

export function referredTo(element: Element, attribute: string): HTMLElement[] {
  const root = element.getRootNode() as Document | ShadowRoot;
  return (element.getAttribute(attribute)?.split(/\s+/) ?? []).flatMap((id) => root.getElementById(id) ?? []);
}

export const labelsOf = (element: Element): HTMLElement[] => Array.from((element as HTMLInputElement).labels ?? []);

export function hasBox(element: Element): boolean {
  const { width, height } = element.getBoundingClientRect();
  return width > 0 && height > 0;
}

export const isShown = (element: Element): boolean =>
  element.checkVisibility({ visibilityProperty: true }) && hasBox(element);

export const drawnText = (element: Element | undefined): string =>
  // biome-ignore lint/performance/useDomNodeTextContent: what counts is what a person sees
  (element as HTMLElement | undefined)?.innerText ?? element?.textContent ?? '';

/** One line, without the characters that draw nothing or that only an icon font can draw. */
export const tidy = (text: string | null | undefined): string =>
  (text ?? '')
    .replace(/[\u200b\u2060\ufeff\u00ad\u202a-\u202e\u2066-\u2069\u{e0000}-\u{e007f}\p{Co}]/gu, '')
    .replace(/[\s\p{Cc}]+/gu, ' ')
    .trim();

export const shorten = (text: string, length: number): string =>
  text.length <= length ? text : `${text.slice(0, length - 1).toWellFormed()}…`;

export const quote = (text: string): string => JSON.stringify(text).replace(/[\u0085\u2028\u2029]/g, '\\n');
