import type { VNode } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { MAX_MEMORY_LENGTH, type MemoryRow } from '@/schema/memory';
import { messageOf, usePage } from '@/ui/options/context';
import { Problem } from '@/ui/options/fields';
import { submitting } from '@/ui/options/use-form';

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
      if (!text) throw new Error('Type what Sidehand should remember.');
      if (text.length > MAX_MEMORY_LENGTH) {
        throw new Error(`That is ${text.length} characters. Shorten it to ${MAX_MEMORY_LENGTH}, or make it two.`);
      }
      await host.command({ type: 'save-memory', id: memory?.id, text });
      setTyped((now) => (now === typed ? '' : now));
      onDone?.();
    } catch (error) {
      setProblem(messageOf(error));
    }
  }

  function onKeyDown(event: KeyboardEvent): void {
    if (event.isComposing) return;
    if (event.key === 'Escape') onDone?.();
    if (event.key === 'Enter' && !event.shiftKey) submitting(save)(event);
  }

  return (
    <form class="row memory-form" onSubmit={submitting(save)}>
      <textarea
        ref={box}
        dir="auto"
        rows={memory ? 3 : 1}
        aria-label={memory ? 'Text of the memory' : 'New memory'}
        aria-invalid={Boolean(problem)}
        placeholder={memory ? undefined : 'I prefer metric units'}
        value={typed}
        onKeyDown={onKeyDown}
        onInput={(event) => {
          setTyped(event.currentTarget.value);
          setProblem(undefined);
        }}
      />
      <button type="submit" class={memory && 'primary'}>
        {memory ? 'Save' : 'Add'}
      </button>
      {memory && (
        <button type="button" onClick={onDone}>
          Cancel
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
