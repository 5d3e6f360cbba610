import { Dexie } from 'dexie';
import { useEffect, useMemo, useRef, useState } from 'preact/hooks';
import type { Host, Live } from '@/schema/host';
import type { Chat } from '@/schema/journal/chat';
import type { Entry } from '@/schema/journal/entries';
import { chatNews, entriesAfter } from '@/storage/queries';
import { useLive } from '@/ui/use-live';
import { EMPTY_HISTORY, type History, historyOf } from './derive/history';

const GATHER_MS = 40;
/** About a screenful of turns. */
const FIRST_ENTRIES = 24;
/** Few enough that reading them does not hold up the user's typing. */
const BATCH = 500;

export interface OpenChat {
  /** Absent until the first message is sent. */
  chat?: Chat;
  history: History;
  /** Whether the background has work here: a run, or a message that it should be taking up. */
  busy: boolean;
}

/** The end of a chat, and then whatever is added to it. */
function useLatest(chatId: string): { chat?: Chat; entries: Entry[]; queued: boolean } | undefined {
  const held = useMemo(() => ({ entries: [] as Entry[], working: false, rewrites: 0 }), [chatId]);
  return useLive(async () => {
    // A step appends several entries in a row. Reading them together leaves the processor and the database to the run.
    if (held.working) await new Dexie.Promise((resolve) => setTimeout(resolve, GATHER_MS));
    const { entries, rewrites } = held;
    const knownOf = (chat: Chat): Entry[] => ((chat.rewrites ?? 0) === rewrites ? entries : []);
    const { chat, fresh, queued } = await chatNews(
      chatId,
      (now) => knownOf(now).at(-1)?.seq ?? now.seq - FIRST_ENTRIES,
    );
    held.rewrites = chat?.rewrites ?? 0;
    held.working = chat?.state === 'working';
    held.entries = chat ? knownOf(chat).concat(fresh) : [];
    return { chat, entries: held.entries, queued };
  }, [held]);
}

/** The entries before `first`, once all of them have been read. */
function useEarlier(first: Entry | undefined): Entry[] | undefined {
  const [read, setRead] = useState<{ first: Entry; entries?: Entry[]; error?: unknown }>();
  useEffect(() => {
    if (!first || first.seq === 1) return undefined;
    let wanted = true;
    const readAll = async (): Promise<void> => {
      const entries: Entry[] = [];
      for (let after = 0; wanted && after < first.seq - 1; after += BATCH) {
        entries.push(...(await entriesAfter(first.chatId, after, Math.min(after + BATCH, first.seq - 1))));
      }
      if (wanted) setRead({ first, entries });
    };
    readAll().catch((error: unknown) => setRead({ first, error }));
    return () => {
      wanted = false;
    };
  }, [first]);
  if (read?.first !== first) return undefined;
  if (read?.error) throw read.error;
  return read?.entries;
}

/** A chat and its entries, each read from storage once, the latest first. Undefined while it loads. */
export function useChat(chatId: string): OpenChat | undefined {
  const latest = useLatest(chatId);
  const earlier = useEarlier(latest?.entries[0]);
  const history = useRef(EMPTY_HISTORY);
  return useMemo(() => {
    if (!latest) return undefined;
    const { chat, entries, queued } = latest;
    history.current = historyOf((earlier ?? []).concat(entries), chat?.headId ?? null, history.current);
    return { chat, history: history.current, busy: chat?.state === 'working' || (chat?.state === 'idle' && queued) };
  }, [latest, earlier]);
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
