import { Search } from 'lucide-preact';
import type { VNode } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import { t } from '@/lib/words';
import type { FoundChat } from '@/schema/data/memory';
import type { Chat } from '@/schema/journal/chat';
import { getChat, recentChats } from '@/storage/queries';
import { Modal } from '@/ui/panel/modal';
import { useActions } from '@/ui/use-actions';
import { useLive } from '@/ui/use-live';
import { type Listed, PastChatRow } from './row';
import './past-chats.css';
import pLimit from 'p-limit';

const PAGE = 50;
const inTurn = pLimit(1);

/** Undefined while nothing is searched for. One search runs at a time, and the next takes the latest words. */
function useFound(query: string, limit: number): FoundChat[] | undefined {
  const { host, report } = useActions();
  const [found, setFound] = useState<FoundChat[]>();
  useEffect(() => {
    if (!query) return setFound(undefined);
    let wanted = true;
    inTurn(async () => {
      const chats = wanted ? await host.command({ type: 'search-chats', query, limit }) : undefined;
      if (wanted) setFound(chats);
    }).catch(report);
    return () => {
      wanted = false;
    };
  }, [host, report, query, limit]);
  return found;
}

async function listOf(found: FoundChat[] | undefined, limit: number): Promise<{ chats: Listed[]; searched: boolean }> {
  if (!found) return { chats: await recentChats(limit), searched: false };
  const chats = await Promise.all(found.map(({ chatId }) => getChat(chatId)));
  return {
    chats: chats.flatMap((chat, at) =>
      chat ? { ...chat, snippet: found[at]?.snippet, entryId: found[at]?.entryId } : [],
    ),
    searched: true,
  };
}

interface Props {
  currentId: string;
  onOpen(id?: string): void;
  onDeleted(id: string): void;
}

export function PastChats({ currentId, onOpen, onDeleted }: Props): VNode {
  const { host, run } = useActions();
  const box = useRef<HTMLInputElement>(null);
  const [typed, setTyped] = useState('');
  const [limit, setLimit] = useState(PAGE);
  const [doomed, setDoomed] = useState<Chat>();
  const found = useFound(typed.trim(), limit + 1);
  const latest = useLive(() => listOf(found, limit + 1), [found, limit]);
  // The list stays in place while the next one loads.
  const last = useRef(latest);
  useEffect(() => {
    last.current = latest ?? last.current;
  });
  const { chats, searched } = latest ?? last.current ?? {};

  useEffect(() => {
    box.current?.focus();
    // Has the background read the new messages while the user is still typing.
    void run({ type: 'search-chats', query: '', limit: 0 });
  }, [run]);

  const search = (text: string): void => {
    setTyped(text);
    setLimit(PAGE);
  };
  const open = async ({ id, entryId }: Listed): Promise<void> => {
    // A chat that is running stays on its branch.
    if (entryId) await host.command({ type: 'show-branch', chatId: id, entryId }).catch(() => {});
    onOpen(id);
  };
  const remove = async ({ id }: Chat): Promise<void> => {
    setDoomed(undefined);
    if (await run({ type: 'delete-chat', chatId: id })) onDeleted(id);
  };

  if (chats?.length === 0 && !searched && !typed) {
    return (
      <div class="welcome">
        <p class="muted">{t('Your chats will be listed here. They are stored only in this browser.')}</p>
        <button type="button" onClick={() => onOpen()}>
          {t('Start one')}
        </button>
      </div>
    );
  }
  return (
    <div class="past-chats">
      <search>
        <Search aria-hidden />
        <input
          ref={box}
          type="search"
          dir="auto"
          aria-label={t('Search chats')}
          placeholder={t('Search chats')}
          value={typed}
          onInput={(event) => search(event.currentTarget.value)}
        />
      </search>
      <div role="status">
        {searched && chats?.length === 0 && <p class="muted">{t('No chat has all of those words.')}</p>}
      </div>
      {searched && chats?.length === 0 && (
        <button type="button" class="quiet more" onClick={() => search('')}>
          {t('Show all chats')}
        </button>
      )}
      <ul aria-busy={Boolean(typed.trim()) && !searched}>
        {chats?.slice(0, limit).map((chat) => (
          <PastChatRow
            key={chat.id}
            chat={chat}
            current={chat.id === currentId}
            onOpen={() => open(chat)}
            onDelete={() => setDoomed(chat)}
          />
        ))}
      </ul>
      {chats && chats.length > limit && (
        <button type="button" class="quiet more" onClick={() => setLimit(limit + PAGE)}>
          {t('Show older chats')}
        </button>
      )}
      {doomed && (
        <Modal
          title={t('Delete this chat?')}
          onClose={() => setDoomed(undefined)}
          action={
            <button type="button" class="primary" onClick={() => remove(doomed)}>
              {t('Delete')}
            </button>
          }
        >
          <p>{t('“{title}” and its files will be gone for good.', { title: doomed.title })}</p>
        </Modal>
      )}
    </div>
  );
}
