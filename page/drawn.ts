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

/** An element's own `labels` searches the whole document, for each element anew. This lasts until the task ends. */
const labelsByRoot = new Map<Node, Map<Element | null, HTMLLabelElement[]>>();

export function labelsOf(element: Element): HTMLElement[] {
  const root = element.getRootNode() as Document | ShadowRoot;
  if (!labelsByRoot.has(root)) {
    labelsByRoot.set(
      root,
      Map.groupBy(Array.from(root.querySelectorAll('label')), ({ control }) => control),
    );
    queueMicrotask(() => labelsByRoot.delete(root));
  }
  return labelsByRoot.get(root)?.get(element) ?? [];
}

export function hasBox(element: Element): boolean {
  const { width, height } = element.getBoundingClientRect();
  return width > 0 && height > 0;
}

export const isShown = (element: Element): boolean =>
  element.checkVisibility({ visibilityProperty: true }) && hasBox(element);

export const drawnText = (element: Element | undefined): string =>
  // biome-ignore lint/performance/useDomNodeTextContent: what counts is what a person sees
  (element as HTMLElement | undefined)?.innerText ?? element?.textContent ?? '';
