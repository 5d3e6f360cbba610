import { useLayoutEffect } from 'preact/hooks';
import { isComposing } from '@/ui/is-composing';

/** Escape, where nothing nearer has a use for it: an input method, a list, a dialog or a field in the chat. */
export function useEscape(action: (() => void) | undefined): void {
  useLayoutEffect(() => {
    function onKeyDown(event: KeyboardEvent): void {
      // A key that is held must not go on from closing a dialog to stopping the run.
      if (event.key !== 'Escape' || event.repeat || event.defaultPrevented || isComposing(event)) return;
      if (document.querySelector('dialog[open], :popover-open')) return;
      if (!(event.target as Element).matches('main :is(textarea, input:not([type=checkbox], :placeholder-shown))'))
        action?.();
    }
    document.addEventListener('keydown', onKeyDown);
    return () => document.removeEventListener('keydown', onKeyDown);
  }, [action]);
}
