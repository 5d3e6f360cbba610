import { Download, Pencil, Trash2 } from 'lucide-preact';
import type { VNode } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { LANGUAGE, t } from '@/lib/words';
import type { Snippet } from '@/schema/data/memory';
import type { Chat } from '@/schema/journal/chat';
import { IconButton } from '@/ui/icon-button';
import { isComposing } from '@/ui/is-composing';
import { useActions } from '@/ui/use-actions';

export type Listed = Chat & { snippet?: Snippet; entryId?: string };

const STATES = { working: t('Working…'), waiting: t('Waiting for your approval') };

function when(time: number): string {
  const date = new Date(time);
  const today = date.toDateString() === new Date().toDateString();
  return date.toLocaleString(LANGUAGE, today ? { timeStyle: 'short' } : { dateStyle: 'medium' });
}

/** Enter, or leaving the box, keeps what was typed. Escape drops it. */
function TitleBox({ title, onDone }: { title: string; onDone(title: string, byKey: boolean): void }): VNode {
  const box = useRef<HTMLInputElement>(null);
  const done = useRef(false);
  useLayoutEffect(() => {
    box.current?.focus();
    box.current?.select();
  }, []);
  const finish = (text: string, byKey: boolean): void => {
    if (done.current) return;
    done.current = true;
    onDone(text.trim() || title, byKey);
  };
  return (
    <input
      ref={box}
      dir="auto"
      aria-label={t('Title')}
      defaultValue={title}
      onBlur={(event) => finish(event.currentTarget.value, false)}
      onKeyDown={(event) => {
        if (isComposing(event) || (event.key !== 'Enter' && event.key !== 'Escape')) return;
        // Or the same key would press the button that gets the focus.
        event.preventDefault();
        finish(event.key === 'Enter' ? event.currentTarget.value : title, true);
      }}
    />
  );
}

interface Props {
  chat: Listed;
  current: boolean;
  onOpen(): void;
  onDelete(): void;
}

export function PastChatRow({ chat, current, onOpen, onDelete }: Props): VNode {
  const { run, report } = useActions();
  const opener = useRef<HTMLButtonElement>(null);
  const [renaming, setRenaming] = useState(false);
  const { id: chatId, title, state, snippet } = chat;

  const rename = (typed: string, byKey: boolean): void => {
    setRenaming(false);
    if (byKey) opener.current?.focus();
    if (typed !== title) void run({ type: 'rename-chat', chatId, title: typed });
  };
  const save = (): Promise<void> => import('./export').then(({ exportChat }) => exportChat(chat)).catch(report);

  return (
    <li>
      <button ref={opener} type="button" class="row" aria-current={current} onClick={onOpen}>
        <span class="clipped" dir="auto">
          {title || t('Untitled')}
        </span>
        {snippet && (
          <small class="snippet" dir="auto">
            {snippet[0]}
            <mark>{snippet[1]}</mark>
            {snippet[2]}
          </small>
        )}
        <small class={state === 'idle' ? 'when' : 'when unfinished'}>
          {state === 'idle' ? when(chat.updatedAt) : STATES[state]}
        </small>
      </button>
      {renaming && <TitleBox title={title} onDone={rename} />}
      <div class="chat-actions">
        <IconButton
          icon={Pencil}
          class="small"
          label={t('Rename {title}', { title })}
          onClick={() => setRenaming(true)}
        />
        <IconButton icon={Download} class="small" label={t('Export {title}', { title })} onClick={save} />
        <IconButton icon={Trash2} class="small" label={t('Delete {title}', { title })} onClick={onDelete} />
      </div>
    </li>
  );
}
