import type { VNode } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { errorText } from '@/lib/error-text';
import { plural, t } from '@/lib/words';
import { MAX_MEMORY_LENGTH, type MemoryRow } from '@/schema/data/memory';
import { isComposing } from '@/ui/is-composing';
import { Problem } from '@/ui/options/fields';
import { submitting } from '@/ui/options/use-form';
import { usePage } from '@/ui/options/use-page';

/** Adds a memory, or edits the one that is given. */
export function MemoryForm({ memory, onDone }: { memory?: MemoryRow; onDone?(): void }): VNode {
  const { host } = usePage();
  const box = useRef<HTMLTextAreaElement>(null);
  const [typed, setTyped] = useState(memory?.text ?? '');
  const [problem, setProblem] = useState<string>();
  useLayoutEffect(() => memory && box.current?.focus(), []);

  async function save(): Promise<void> {
    const text = typed.trim();
    try {
      if (!text) throw new Error(t('Type what Sidehand should remember.'));
      if (text.length > MAX_MEMORY_LENGTH) {
        throw new Error(
          plural(
            text.length,
            'That is {count} character. Shorten it to {limit}, or make it two.',
            'That is {count} characters. Shorten it to {limit}, or make it two.',
            { limit: MAX_MEMORY_LENGTH },
          ),
        );
      }
      await host.command({ type: 'save-memory', id: memory?.id, text });
      setTyped((now) => (now === typed ? '' : now));
      onDone?.();
    } catch (error) {
      setProblem(errorText(error));
    }
  }

  function onKeyDown(event: KeyboardEvent): void {
    if (isComposing(event)) return;
    if (event.key === 'Escape') onDone?.();
    if (event.key === 'Enter' && !event.shiftKey) submitting(save)(event);
  }

  return (
    <form class="row memory-form" onSubmit={submitting(save)}>
      <textarea
        ref={box}
        dir="auto"
        rows={memory ? 3 : 1}
        aria-label={memory ? t('Text of the memory') : t('New memory')}
        aria-invalid={Boolean(problem)}
        placeholder={memory ? undefined : t('I prefer metric units')}
        value={typed}
        onKeyDown={onKeyDown}
        onInput={(event) => {
          setTyped(event.currentTarget.value);
          setProblem(undefined);
        }}
      />
      <button type="submit" class={memory && 'primary'}>
        {memory ? t('Save') : t('Add')}
      </button>
      {memory && (
        <button type="button" onClick={onDone}>
          {t('Cancel')}
        </button>
      )}
      {problem && (
        <small>
          <Problem text={problem} />
        </small>
      )}
    </form>
  );
}
