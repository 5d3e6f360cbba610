import type { RefObject, VNode } from 'preact';
import { useLayoutEffect, useState } from 'preact/hooks';
import { plural, t } from '@/lib/words';
import type { SiteRule } from '@/schema/policy';
import { isComposing } from '@/ui/is-composing';
import type { Draft } from './draft';
import { pendingAttachment } from './pending';
import { LIST_ID, optionId, type Suggestion, SuggestionList, useSuggestions } from './suggestions';

/** Replaces the text as typing would, so that everything that watches the box hears of it. */
export function setText(box: HTMLTextAreaElement, text: string, cursor = text.length): void {
  box.value = text;
  box.setSelectionRange(cursor, cursor);
  box.dispatchEvent(new Event('input'));
}

interface Props {
  box: RefObject<HTMLTextAreaElement | null>;
  draft: Draft;
  rules: SiteRule[];
  onSubmit(): void;
}

const CLOSED = { text: '', cursor: 0, active: 0 };

export function MessageBox({ box, draft, rules, onSubmit }: Props): VNode {
  const { text } = draft.message;
  const [typed, setTyped] = useState(CLOSED);
  // Only typing opens the list: a text that was restored does not.
  const before = typed.text === text ? text.slice(0, typed.cursor) : '';
  const { active } = typed;
  const suggestions = useSuggestions(before, rules);
  const chosen = suggestions[active];
  const close = (): void => setTyped(CLOSED);

  useLayoutEffect(() => {
    const { current } = box;
    if (!current) return;
    current.style.height = '';
    // It has no height while the past chats hide it.
    if (text && current.scrollHeight) current.style.height = `${current.scrollHeight}px`;
  });

  function pick({ before: replacement, tab }: Suggestion): void {
    if (!box.current) return;
    setText(box.current, replacement + box.current.value.slice(before.length), replacement.length);
    box.current.focus();
    if (tab) draft.add(pendingAttachment({ kind: 'tab', tab }));
  }

  function onKeyDown(event: KeyboardEvent): void {
    if (isComposing(event) || event.shiftKey) return;
    const { key } = event;
    const step = Number(key === 'ArrowDown') - Number(key === 'ArrowUp');
    const typedInFull = !chosen?.tab && chosen?.name.toLowerCase() === before.toLowerCase();
    if (chosen && step) setTyped({ ...typed, active: (active + step + suggestions.length) % suggestions.length });
    else if (chosen && key === 'Escape') close();
    else if (chosen && (key === 'Tab' || (key === 'Enter' && !typedInFull))) pick(chosen);
    else if (key === 'Enter') onSubmit();
    else return;
    event.preventDefault();
  }

  function onPaste(event: ClipboardEvent): void {
    const data = event.clipboardData;
    // Office programs put a picture of the copied text beside the text itself.
    if (!data?.files.length || (data.types.includes('text/html') && data.getData('text/plain'))) return;
    event.preventDefault();
    draft.addFiles(data.files);
  }

  return (
    <>
      {chosen && <SuggestionList suggestions={suggestions} active={active} onPick={pick} />}
      <span role="status" class="visually-hidden">
        {chosen &&
          plural(
            suggestions.length,
            '{count} suggestion. Tab takes it.',
            '{count} suggestions. Arrow keys choose, and Tab takes one.',
          )}
      </span>
      <textarea
        ref={box}
        rows={1}
        dir="auto"
        aria-label={t('Message')}
        placeholder={t('Ask, or type / or @')}
        aria-autocomplete="list"
        aria-haspopup="listbox"
        aria-controls={chosen && LIST_ID}
        aria-activedescendant={chosen && optionId(active)}
        value={text}
        onInput={({ currentTarget: { value, selectionStart } }) => {
          draft.type(value);
          setTyped({ text: value, cursor: selectionStart, active: 0 });
        }}
        onBlur={close}
        onClick={close}
        onKeyDown={onKeyDown}
        onPaste={onPaste}
      />
    </>
  );
}
