// Reads and changes the text of a rich-text or code editor. An edit that does not read back right is taken back.
import { clip } from '@/lib/text';
import { t } from '@/lib/words';
import { focused, moveFocus } from '@/page/actions/focus';
import { settling, until, type Work } from '@/page/actions/waiting';
import { quote, tidy } from '@/page/controls/text';
import { ToolError } from '@/schema/tool-error';
import { type Clip, copy, erase, insertText, paste, select, selectAll, tap, undo } from './commands';
import { drawnTextOf, rangeIn } from './drawn-text';
import { canvasOf } from './hidden-input';
import { type Change, changed, withoutMarkdown } from './passage';

export interface Contents {
  text: string;
  /** It has no formatting, and `text` is the editor's own, with the lines that it has not drawn. */
  isPlain: boolean;
  copied: Clip;
  markup: Element;
}

/** What Undo needs. `steps` is how many entries the editor's history may have gained. */
export interface Edited {
  before: Contents;
  after: string;
  steps: number;
}

/** Some editors look at the selection only ten times a second. */
const SELECTING_MS = 120;
const QUIET_MS = 40;
const ANSWER_MS = 300;
const LONGEST_QUOTE = 400;
const EMBEDDED = 'img:not([aria-hidden=true]), video, audio, iframe, svg, hr, input';

const refusal = (message: string): ToolError => new ToolError('not_accepted', message);

export const isFormatted = (editor: Element): boolean =>
  !canvasOf(editor) && editor.querySelector('p, li, h1, h2, h3, b, strong') !== null;

/** With all of it selected. */
export function contentsOf(editor: Element): Contents {
  const copied = copy(editor);
  const own = copied['text/plain']?.replaceAll('\r\n', '\n');
  const isPlain = canvasOf(editor) !== undefined || (!!own && !copied['text/html'] && !isFormatted(editor));
  const text = isPlain ? (own ?? '') : drawnTextOf(editor).text;
  return { text, isPlain, copied, markup: editor.cloneNode(true) as Element };
}

function* selecting(editor: Element, choose: () => void, quietMs = SELECTING_MS): Work {
  if (focused() !== editor) yield* settling(editor, () => moveFocus(editor as HTMLElement), SELECTING_MS);
  yield* settling(editor, choose, quietMs);
  // The editing commands write wherever the focus is.
  if (focused() !== editor) throw refusal('The page took the focus away from it. Read the controls again.');
}

/** Leaves all of it selected. */
export function* readAll(editor: Element): Work<Contents> {
  yield* selecting(editor, () => selectAll(editor));
  return contentsOf(editor);
}

function* textNow(editor: Element): Work<string> {
  return isFormatted(editor) ? drawnTextOf(editor).text : (yield* readAll(editor)).text;
}

/** So that a stray key does not replace everything. */
export function dropSelection(editor: Element): void {
  if (!tap(editor, 'ArrowRight') && !canvasOf(editor) && getSelection()?.rangeCount) getSelection()?.collapseToEnd();
}

function asParagraphs(text: string): Clip {
  // Markup would lose the spaces, and bare lines would all take after the first old one, such as a heading.
  if (!text.includes('\n') || /^ | {2}|\t/m.test(text)) return {};
  const paragraph = (line: string): string =>
    line ? Object.assign(document.createElement('p'), { textContent: line }).outerHTML : '<p><br></p>';
  return { 'text/html': text.split('\n').map(paragraph).join('') };
}

/** In place of the selection. */
function* put(editor: Element, text: string, more: Clip = {}): Work {
  if (!text) return yield* settling(editor, () => void (tap(editor, 'Backspace') || erase(editor)), QUIET_MS);
  const markup = editor.innerHTML;
  const taken = yield* settling(editor, () => paste(editor, { 'text/plain': text, ...more }), QUIET_MS);
  if (!taken || canvasOf(editor) || (yield* until(() => editor.innerHTML !== markup, ANSWER_MS))) return;
  // Some pages forbid pasting. An editor that answers a copy does not: it may have drawn nothing new.
  if (!copy(editor)['text/plain'] && focused() === editor)
    yield* settling(editor, () => insertText(editor, text), QUIET_MS);
}

/** Replaces all of the text, without reading it back. */
export function* overwrite(editor: Element, text: string, recheck: () => void): Work {
  yield* selecting(editor, () => selectAll(editor));
  recheck();
  yield* put(editor, text);
}

/** A hidden input that gives nothing to copy is empty, or belongs to something else, such as a terminal. */
function* checkIsEmpty(editor: Element): Work {
  dropSelection(editor);
  yield* put(editor, ' ');
  if ((yield* readAll(editor)).text === ' ') return;
  dropSelection(editor);
  tap(editor, 'Backspace');
  throw refusal('It does not give its text or take any, so it was left alone. Ask the user to do this.');
}

const shapeOf = (root: Element): string => Array.from(root.querySelectorAll('*'), ({ localName }) => localName).join();

/** Returns whether the old text is back. The editor's own history knows the formatting best. */
function* takeBack(editor: Element, { before, steps }: Omit<Edited, 'after'>): Work<boolean> {
  function* isBack(): Work<boolean> {
    return (yield* textNow(editor)) === before.text;
  }
  if ((yield* isBack()) && (before.isPlain || shapeOf(editor) === shapeOf(before.markup))) return true;
  let hasHistory = true;
  for (let left = before.isPlain ? 0 : steps; left > 0 && hasHistory; left--) {
    yield* selecting(editor, () => {}, 0);
    hasHistory = yield* settling(editor, () => undo(editor), QUIET_MS);
    if (hasHistory && (yield* isBack())) return true;
  }
  if (hasHistory || before.copied['text/plain']) {
    yield* selecting(editor, () => selectAll(editor));
    yield* put(editor, before.text, before.isPlain ? {} : { 'text/html': before.markup.innerHTML, ...before.copied });
  } else {
    const putBack = (): void => {
      editor.replaceChildren(...before.markup.cloneNode(true).childNodes);
      editor.dispatchEvent(new InputEvent('input', { bubbles: true, composed: true, inputType: 'historyUndo' }));
    };
    yield* settling(editor, putBack, QUIET_MS);
  }
  return yield* isBack();
}

/** Leaves alone a text that has changed since. */
export function* undoEdit(editor: Element, edited: Edited): Work<'restored' | 'stuck' | 'changed'> {
  const isUntouched = (yield* textNow(editor)) === edited.after;
  const outcome = !isUntouched ? 'changed' : (yield* takeBack(editor, edited)) ? 'restored' : 'stuck';
  dropSelection(editor);
  return outcome;
}

/** Code must arrive to the letter. Rich text may drop empty lines, and turn Markdown into formatting. */
function hasArrived(held: string, wanted: string, isPlain: boolean): boolean {
  const lines = (text: string): string =>
    isPlain ? text.trimEnd() : text.split('\n').map(tidy).filter(Boolean).join('\n');
  return lines(held) === lines(wanted) || (!isPlain && lines(held) === lines(withoutMarkdown(wanted)));
}

/** Changes in one text node are made as one, since nothing between them can be lost. */
function planned(editor: Element, changes: Change[]): Change[] {
  const drawn = drawnTextOf(editor);
  const plan: Change[] = [];
  for (const change of changes) {
    const part = rangeIn(drawn, change.from, change.to)?.cloneContents();
    if (!part || part.querySelector(`${EMBEDDED}, [contenteditable=false]:not(:empty)`))
      throw new ToolError(
        'not_accepted',
        'Nothing was changed: a picture or other embedded item in that passage would be lost. Replace the text on each side of it.',
        { forUser: t('A picture or other item in that text would be lost. Select a part without one.') },
      );
    const last = plan.at(-1);
    const both = last && rangeIn(drawn, last.from, change.to);
    if (last && both?.startContainer === both?.endContainer)
      Object.assign(last, { to: change.to, text: last.text + drawn.text.slice(last.to, change.from) + change.text });
    else plan.push({ ...change });
  }
  return plan;
}

function* apply(editor: Element, { from, to, text }: Change, old: string): Work {
  const drawn = drawnTextOf(editor);
  const range = rangeIn(drawn, from, to);
  // The user is typing, or the editor has made something else of the last change.
  if (!range || drawn.text.slice(0, to).trimEnd() !== old.slice(0, to).trimEnd()) return;
  // Typed text takes the formatting of what it replaces, but not every editor can follow it across elements.
  const isTyped = range.startContainer === range.endContainer && /^.+$/.test(text);
  yield* selecting(editor, () => select(range), isTyped ? 0 : SELECTING_MS);
  if (isTyped) yield* settling(editor, () => insertText(editor, text), QUIET_MS);
  else if (text || !range.collapsed) yield* put(editor, text);
}

/** `wish` is given the whole text, and returns a new one or the changes to make. It may throw to refuse. */
export function* edit(
  editor: Element,
  wish: (text: string, isPlain: boolean) => string | Change[],
  onEdited: (edited: Edited) => void,
): Work<string> {
  try {
    const before = yield* readAll(editor);
    const wished = wish(before.text, before.isPlain);
    const wanted = typeof wished === 'string' ? wished : changed(before.text, wished);
    if (wanted === before.text && wanted) return wanted;
    const plan = typeof wished === 'string' || before.isPlain ? undefined : planned(editor, wished);
    if (canvasOf(editor) && !before.text) yield* checkIsEmpty(editor);

    // An editor may take a replacement for a deletion and an insertion.
    const steps = 2 * (plan?.length ?? 1);
    if (plan) for (const change of plan.toReversed()) yield* apply(editor, change, before.text);
    else yield* put(editor, wanted, before.markup.querySelector('p') ? asParagraphs(wanted) : {});
    if (!editor.isConnected) throw refusal('The page replaced the field, so its value was not seen. Check it.');
    const { text: after, isPlain } = isFormatted(editor)
      ? { ...drawnTextOf(editor), isPlain: false }
      : yield* readAll(editor);
    if (hasArrived(after, wanted, isPlain)) {
      onEdited({ before, after, steps });
      return after;
    }
    const isBack = yield* takeBack(editor, { before, steps });
    if (!isBack) onEdited({ before, after: yield* textNow(editor), steps });
    const state = isBack ? 'Its text is as it was.' : 'Its old text could not be put back: tell the user.';
    throw refusal(`The editor did not take that: it showed ${quote(clip(after, LONGEST_QUOTE))}. ${state}`);
  } finally {
    if (focused() === editor) dropSelection(editor);
  }
}
