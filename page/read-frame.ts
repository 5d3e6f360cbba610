import type { FrameReading } from '@/schema/document';
import { extractContent } from './extract';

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

export function readFrame(): FrameReading {
  return {
    url: location.href,
    origin: window.origin,
    index: indexIn(window.parent, window),
    content: document.contentType === 'application/pdf' ? undefined : extractContent(document, location.href),
    visibleFrames: framesUnder(document)
      .filter(isVisible)
      .map((frame) => ({ index: indexIn(window, frame.contentWindow), src: frame.src })),
  };
}
