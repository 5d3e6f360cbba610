import { Dexie } from 'dexie';
import { useEffect, useMemo, useState } from 'preact/hooks';
import type { Chat } from '@/schema/chat';
import type { Host, Live } from '@/schema/host';
import { entriesAfter, getChat, queuedMessages } from '@/storage/queries';
import { useLive } from '@/ui/use-live';
import { EMPTY_HISTORY, extendHistory, type History } from './derive/turns';

const GATHER_MS = 40;

export interface OpenChat {
  /** Absent until the first message is sent. */
  chat?: Chat;
  history: History;
  /** Whether the background has work here: a run, or a message that it should be taking up. */
  busy: boolean;
}

/** A chat and its entries, each read from storage once. Undefined while it loads. */
export function useChat(chatId: string): OpenChat | undefined {
  const held = useMemo(() => ({ history: EMPTY_HISTORY, working: false }), [chatId]);
  return useLive(async () => {
    // A step appends several entries in a row. Reading them together leaves the processor and the database to the run.
    if (held.working) await new Dexie.Promise((resolve) => setTimeout(resolve, GATHER_MS));
    const known = held.history;
    const [chat, queue, fresh] = await Promise.all([
      getChat(chatId),
      queuedMessages(chatId),
      entriesAfter(chatId, known.entries.at(-1)?.seq ?? 0),
    ]);
    held.working = chat?.state === 'working';
    held.history = chat ? extendHistory(known, fresh) : EMPTY_HISTORY;
    return {
      chat,
      history: held.history,
      busy: chat?.state === 'working' || (chat?.state === 'idle' && queue.length > 0),
    };
  }, [held]);
}

/** The draft and any halt of a busy chat whose latest entry is number `seq`. */
export function useRun(host: Host, chat: Chat, seq: number): Live {
  const [live, setLive] = useState<Live>({});
  useEffect(() => {
    // The background drops a draft a moment before its entry arrives here. Keeping it avoids a blink.
    const stop = host.watchRun(chat.id, (next) => setLive((last) => ({ ...next, draft: next.draft ?? last.draft })));
    return () => {
      stop();
      setLive({});
    };
  }, [host, chat.id]);
  return { ...live, draft: live.draft && seq <= live.draft.afterSeq ? live.draft : undefined };
}
