import { Trash2 } from 'lucide-preact';
import type { VNode } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import type { Chat } from '@/schema/chat';
import { recentChats } from '@/storage/queries';
import { IconButton } from '@/ui/icon-button';
import { useLive } from '@/ui/use-live';
import { useActions } from './context';
import { Modal } from './modal';
import './past-chats.css';

const PAGE = 50;

const STATES = { working: 'Working…', waiting: 'Waiting for your approval' };

function when(time: number): string {
  const date = new Date(time);
  const today = date.toDateString() === new Date().toDateString();
  return date.toLocaleString(undefined, today ? { timeStyle: 'short' } : { dateStyle: 'medium' });
}

interface Props {
  currentId: string;
  onOpen(id?: string): void;
  onDeleted(id: string): void;
}

export function PastChats({ currentId, onOpen, onDeleted }: Props): VNode {
  const { run } = useActions();
  const [limit, setLimit] = useState(PAGE);
  const [doomed, setDoomed] = useState<Chat>();
  const latest = useLive(() => recentChats(limit + 1), [limit]);
  // The list stays in place while its next page loads.
  const last = useRef(latest);
  useEffect(() => {
    last.current = latest ?? last.current;
  });
  const chats = latest ?? last.current;

  const remove = async ({ id }: Chat): Promise<void> => {
    setDoomed(undefined);
    if (await run({ type: 'delete-chat', chatId: id })) onDeleted(id);
  };

  if (chats?.length === 0) {
    return (
      <div class="welcome">
        <p class="muted">Your chats will be listed here. They are stored only in this browser.</p>
        <button type="button" onClick={() => onOpen()}>
          Start one
        </button>
      </div>
    );
  }
  return (
    <div class="past-chats">
      <ul>
        {chats?.slice(0, limit).map((chat) => (
          <li key={chat.id}>
            <button type="button" class="row" aria-current={chat.id === currentId} onClick={() => onOpen(chat.id)}>
              <span class="clipped">{chat.title || 'Untitled'}</span>
              <small class={chat.state === 'idle' ? undefined : 'unfinished'}>
                {chat.state === 'idle' ? when(chat.updatedAt) : STATES[chat.state]}
              </small>
            </button>
            <IconButton icon={Trash2} label={`Delete ${chat.title}`} onClick={() => setDoomed(chat)} />
          </li>
        ))}
      </ul>
      {chats && chats.length > limit && (
        <button type="button" class="quiet more" onClick={() => setLimit(limit + PAGE)}>
          Show older chats
        </button>
      )}
      {doomed && (
        <Modal
          title="Delete this chat?"
          onClose={() => setDoomed(undefined)}
          action={
            <button type="button" class="primary" onClick={() => remove(doomed)}>
              Delete
            </button>
          }
        >
          <p>“{doomed.title}” and its files will be gone for good.</p>
        </Modal>
      )}
    </div>
  );
}
