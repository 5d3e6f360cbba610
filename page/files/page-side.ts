// The parts of an upload that only a script of the page's own can do.
import { DROPPING, PICKING } from '@/schema/files/page-script';
import { wrap } from './wrap';

/** Firefox shows a page no file that an extension's script has put in a drag. */
function drop(request: Event): void {
  const [zone] = request.composedPath() as Element[];
  if (!zone) return;
  const dataTransfer = new DataTransfer();
  dataTransfer.items.add((request as CustomEvent<File>).detail);
  const { left, top, width, height } = zone.getBoundingClientRect();
  const place = { clientX: left + width / 2, clientY: top + height / 2 };
  const isTaken = (type: string): boolean =>
    !zone.dispatchEvent(
      new DragEvent(type, { ...place, dataTransfer, view: window, bubbles: true, cancelable: true, composed: true }),
    );
  isTaken('dragenter');
  // An editor takes drops without saying so first.
  const mayDrop = isTaken('dragover') || (zone as HTMLElement).isContentEditable || zone.matches('textarea');
  if (!mayDrop) isTaken('dragleave');
  else if (isTaken('drop')) request.preventDefault();
}

export function serveUploads(signal: AbortSignal): void {
  addEventListener(DROPPING, drop, { capture: true, signal });
  const isAnswered = (input: HTMLInputElement): boolean =>
    input.type === 'file' &&
    !(input.isConnected ? input : window).dispatchEvent(
      new FocusEvent(PICKING, { relatedTarget: input.isConnected ? null : input, cancelable: true, composed: true }),
    );
  const inputs = HTMLInputElement.prototype;
  wrap(inputs, 'showPicker', signal, (show, input) => (isAnswered(input) ? undefined : show()));
  // The click of an input in the document can be heard without help.
  wrap(inputs, 'click', signal, (click, input) => (!input.isConnected && isAnswered(input) ? undefined : click()));
  wrap(inputs, 'dispatchEvent', signal, (dispatch, input, [event]) =>
    !input.isConnected && (event as Event).type === 'click' && isAnswered(input) ? true : dispatch(),
  );
}
