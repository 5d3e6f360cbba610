import type { RefObject, VNode } from 'preact';
import { useLayoutEffect, useState } from 'preact/hooks';
import type { SiteRule, Tab } from '@/schema/policy';
import { LIST_ID, optionId, type Suggestion, SuggestionList, useSuggestions } from './suggestions';

/** Replaces the text as typing would, so that everything that watches the box hears of it. */
export function setText(box: HTMLTextAreaElement, text: string, cursor = text.length): void {
  box.value = text;
  box.setSelectionRange(cursor, cursor);
  box.dispatchEvent(new Event('input'));
}

interface Props {
  box: RefObject<HTMLTextAreaElement | null>;
  rules: SiteRule[];
  onSubmit(): void;
  onTab(tab: Tab): void;
  onFiles(files: Iterable<File>): void;
}

export function MessageBox({ box, rules, onSubmit, onTab, onFiles }: Props): VNode {
  const [typed, setTyped] = useState({ before: '', active: 0 });
  const { before, active } = typed;
  const suggestions = useSuggestions(before, rules);
  const chosen = suggestions[active];
  const close = (): void => setTyped({ before: '', active: 0 });

  useLayoutEffect(() => {
    const { current } = box;
    if (!current) return;
    current.style.height = '';
    if (current.value) current.style.height = `${current.scrollHeight}px`;
  }, [box, typed]);

  function pick({ before: replacement, tab }: Suggestion): void {
    if (!box.current) return;
    setText(box.current, replacement + box.current.value.slice(before.length), replacement.length);
    box.current.focus();
    if (tab) onTab(tab);
  }

  function onKeyDown(event: KeyboardEvent): void {
    // Some input methods end the composition before its Enter arrives, and mark that key only with 229.
    if (event.isComposing || event.keyCode === 229 || event.shiftKey) return;
    const { key } = event;
    const step = Number(key === 'ArrowDown') - Number(key === 'ArrowUp');
    const typedInFull = !chosen?.tab && chosen?.name === before.toLowerCase();
    if (chosen && step) setTyped({ before, active: (active + step + suggestions.length) % suggestions.length });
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
    onFiles(data.files);
  }

  return (
    <>
      {chosen && <SuggestionList suggestions={suggestions} active={active} onPick={pick} />}
      <textarea
        ref={box}
        rows={1}
        dir="auto"
        aria-label="Message"
        placeholder="Ask, or type / or @"
        aria-autocomplete="list"
        aria-controls={chosen && LIST_ID}
        aria-activedescendant={chosen && optionId(active)}
        onInput={({ currentTarget: { value, selectionStart } }) =>
          setTyped({ before: value.slice(0, selectionStart), active: 0 })
        }
        onClick={close}
        onKeyDown={onKeyDown}
        onPaste={onPaste}
      />
    </>
  );
}
