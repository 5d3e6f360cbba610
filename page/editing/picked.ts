// The text that the user has right-clicked to have it rewritten.
import { t } from '@/lib/words';
import { focused } from '@/page/actions/focus';
import { nameOf } from '@/page/controls/names';
import type { Refs } from '@/page/controls/refs';
import { isReadOnly, isSecret, isTextField, roleOf, takesText } from '@/page/controls/roles';
import { PICKED_REF } from '@/schema/acting/aim';
import type { Picked } from '@/schema/acting/script';
import { ToolError } from '@/schema/tool-error';
import { copy, selectAll } from './commands';
import { drawnTextOf, spanOf } from './drawn-text';
import { contentsOf, dropSelection, isFormatted } from './editor';
import { canvasOf } from './hidden-input';
import type { Span } from './passage';

type Passage = Span & { whole: string };

const LONGEST = 20_000;

const picks = new WeakMap<Element, Passage>();

function selectedIn(field: Element): Passage | undefined {
  if (isTextField(field)) return { whole: field.value, from: field.selectionStart ?? 0, to: field.selectionEnd ?? 0 };
  const selection = getSelection();
  const range = !canvasOf(field) && selection?.rangeCount ? selection.getRangeAt(0) : undefined;
  const drawn = drawnTextOf(field);
  const inView = { whole: drawn.text, from: 0, to: 0, ...(range && spanOf(drawn, range)) };
  if (isFormatted(field)) return inView;
  // With nothing selected, a code editor copies the caret's line.
  const { selectionStart, selectionEnd } = field as HTMLTextAreaElement;
  const part = (range ? !range.collapsed : selectionStart !== selectionEnd) && copy(field)['text/plain'];
  selectAll(field);
  const { text: whole, isPlain } = contentsOf(field);
  dropSelection(field);
  if (!isPlain || (whole === drawn.text && range)) return inView;
  if (!part) return { whole, from: 0, to: 0 };
  const from = whole.indexOf(part);
  return from >= 0 && from === whole.lastIndexOf(part) ? { whole, from, to: from + part.length } : undefined;
}

/** A right-click gives a field the focus. */
export function pick(refs: Refs): Picked {
  const field = focused();
  if (!takesText(field) || isReadOnly(field)) return { problem: t('Click in a text field first, then try again.') };
  if (isSecret(field)) return { problem: t('Sidehand never reads or changes passwords, cards or one-time codes.') };
  const selected = selectedIn(field);
  if (!selected) return { problem: t('That passage occurs more than once in the field, so nothing was changed.') };
  const { whole } = selected;
  const [start, end] = selected.from < selected.to ? [selected.from, selected.to] : [0, whole.length];
  const text = whole.slice(start, end).trim();
  if (!text) return { problem: t('There is no text to rewrite. Write something first.') };
  if (text.length > LONGEST) return { problem: t('That text is too long to rewrite at once. Select a part of it.') };
  const from = whole.indexOf(text, start);
  picks.set(field, { whole, from, to: from + text.length });
  const role = roleOf(field);
  refs.known.set(PICKED_REF, { element: new WeakRef(field), role, name: nameOf(field, role) });
  refs.lines ??= [];
  return { text, language: document.documentElement.lang };
}

/** Where the picked text stands, though its words may occur twice. It serves once. */
export function takePick(field: Element, whole: string, find: string): Span | undefined {
  const picked = picks.get(field);
  picks.delete(field);
  if (picked?.whole.slice(picked.from, picked.to) !== find) return undefined;
  if (picked.whole === whole) return picked;
  throw new ToolError('no_passage', 'Nothing was changed: the user has edited the text meanwhile.', {
    forUser: t('You changed the text meanwhile, so it was left as it is. You can copy the new version from here.'),
  });
}
