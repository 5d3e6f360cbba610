import type { FrameReading } from '@/schema/reading/document';

const SMALLEST_FRAME = 20;

function framesUnder(root: Document | ShadowRoot): HTMLIFrameElement[] {
  const hosts = [...root.querySelectorAll('*')].flatMap((element) => element.shadowRoot ?? []);
  return [...root.querySelectorAll<HTMLIFrameElement>('iframe, frame'), ...hosts.flatMap(framesUnder)];
}

function isVisible(frame: Element): boolean {
  const { width, height, right, bottom } = frame.getBoundingClientRect();
  const onPage = right + scrollX > 0 && bottom + scrollY > 0;
  return (
    onPage &&
    Math.min(width, height) >= SMALLEST_FRAME &&
    frame.checkVisibility({ opacityProperty: true, visibilityProperty: true })
  );
}

/** Comparing windows by number is the one thing that works across origins. */
const indexIn = (parent: Window, child: Window | null): number =>
  Array.from({ length: parent.length }, (_, index) => parent[index]).indexOf(child ?? undefined);

/** Where this document stands among the tab's frames, and which frames a person can see in it. */
export function placeOfFrame(): Omit<FrameReading, 'content'> {
  return {
    url: location.href,
    origin: window.origin,
    index: indexIn(window.parent, window),
    visibleFrames: framesUnder(document)
      .filter(isVisible)
      .map((frame) => ({ index: indexIn(window, frame.contentWindow), src: frame.src })),
  };
}
