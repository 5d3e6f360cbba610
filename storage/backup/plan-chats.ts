import type { Chat } from '@/schema/journal/chat';
import { db } from '@/storage/database';
import type { ChatOutline } from './outline';
import { copyId, originalId } from './stored';

/** Starts the id of each entry with which a restore ends an unfinished run. They are not part of the history. */
export const CLOSING = 'closing-';

export interface ChatPlan extends ChatOutline {
  how: 'added' | 'longer' | 'copied';
  /** Its id here. */
  id: string;
  /** The chat here that it goes on from, and how many entries they share. */
  base?: { chat: Chat; shared: number };
}

const idAt = async (chatId: string, seq: number): Promise<string | undefined> =>
  (await db.entries.get([chatId, seq]))?.id;

async function historyOf(chat: Chat): Promise<{ length: number; lastId?: string }> {
  let length = chat.seq;
  let lastId = await idAt(chat.id, length);
  while (lastId?.startsWith(CLOSING)) lastId = await idAt(chat.id, --length);
  return { length, lastId };
}

/** Entries never change and their ids are random, so two chats with the same id at one place agree up to there. */
export async function planChats(outlines: Iterable<ChatOutline>): Promise<ChatPlan[]> {
  const [chats, queue] = await Promise.all([db.chats.toArray(), db.queue.toArray()]);
  const queued = new Set(queue.map(({ chatId }) => chatId));
  const families = new Map<string, Chat[]>();
  for (const chat of chats) families.set(originalId(chat.id), [...(families.get(originalId(chat.id)) ?? []), chat]);

  const plans = new Map<string, ChatPlan>();
  for (const outline of outlines) {
    const { chat, entryIds } = outline;
    const family = families.get(originalId(chat.id)) ?? [];
    const length = entryIds.findLastIndex((id) => !id.startsWith(CLOSING)) + 1;
    let base: ChatPlan['base'];
    let isHere = false;
    for (const local of family) {
      isHere ||= (await idAt(local.id, length)) === entryIds[length - 1];
      const history = await historyOf(local);
      const isFree = local.state === 'idle' && !queued.has(local.id) && !plans.has(local.id);
      if (isFree && history.lastId === entryIds[history.length - 1]) base ??= { chat: local, shared: history.length };
    }
    if (isHere) continue;
    const isTaken = family.some(({ id }) => id === chat.id);
    const id = base?.chat.id ?? (isTaken ? copyId(chat.id) : chat.id);
    plans.set(id, { ...outline, id, base, how: base ? 'longer' : isTaken ? 'copied' : 'added' });
  }
  return [...plans.values()];
}
