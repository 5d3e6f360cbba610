// What no picture may show: secret fields, and frames, which are sites of their own.
import { isField, isSecret } from '@/page/controls/roles';

const FRAMES = 'iframe, frame, object, embed, fencedframe';
const FIELDS = 'input, textarea, select, [contenteditable], [role]';

export const isFrame = (element: Element): boolean => element.matches(FRAMES);
export const holdsSecret = (element: Element): boolean =>
  element.matches(FIELDS) && isField(element) && isSecret(element);

export const frameIndex = (frame: Element): number =>
  Array.from({ length: window.length }, (_, index) => window[index]).indexOf(
    (frame as HTMLIFrameElement).contentWindow ?? undefined,
  );

/** A capture shows what is in closed shadow roots too, and only an extension's own API opens those. */
export type ShadowOf = (element: Element) => ShadowRoot | null | undefined;

export function elementsUnder(root: ParentNode, shadowOf: ShadowOf): Element[] {
  return Array.from(root.querySelectorAll('*')).flatMap((element) => {
    const shadow = shadowOf(element);
    return shadow ? [element, ...elementsUnder(shadow, shadowOf)] : element;
  });
}
