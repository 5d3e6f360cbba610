import type { RefObject } from 'preact';
import { useEffect } from 'preact/hooks';

// The browser stops counting clicks as one gesture when an unsteady hand moves the pointer between them.
const SOON_MS = 500;
const NEAR_PX = 16;

/**
 * A click on a button in `area` may put another control under the pointer: the next row's bin, or its own opposite.
 * The rest of a double click was not meant for that, and is dropped.
 */
export function useSingleClicks(area: RefObject<HTMLElement | null>): void {
  useEffect(() => {
    let first: { button: Element; text: string | null; click: MouseEvent } | undefined;

    function isStray(click: MouseEvent, target: Element | null): boolean {
      if (!first || click.detail === 0) return false;
      const { button, text, click: earlier } = first;
      if (target === button && button.textContent === text) return false;
      const isClose =
        click.timeStamp - earlier.timeStamp < SOON_MS &&
        Math.hypot(click.clientX - earlier.clientX, click.clientY - earlier.clientY) < NEAR_PX;
      return click.detail > 1 || (isClose && !button.isConnected);
    }

    function onClick(click: MouseEvent): void {
      const button = click.target instanceof Element ? click.target.closest('button') : null;
      if (isStray(click, button)) {
        click.preventDefault();
        click.stopPropagation();
      } else first = button && area.current?.contains(button) ? { button, text: button.textContent, click } : undefined;
    }
    addEventListener('click', onClick, true);
    return () => removeEventListener('click', onClick, true);
  }, [area]);
}
