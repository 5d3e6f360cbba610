// The tree as it is drawn: through open shadow roots and slots.

export function childrenOf(element: Element): Node[] {
  const assigned = element.localName === 'slot' ? (element as HTMLSlotElement).assignedNodes() : [];
  return assigned.length > 0 ? assigned : Array.from((element.shadowRoot ?? element).childNodes);
}

export const parentOf = (node: Node): Element | undefined =>
  (node as Element).assignedSlot ?? node.parentElement ?? (node.parentNode as ShadowRoot | null)?.host;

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
