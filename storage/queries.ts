// What the panel and the options page may read. Each works inside Dexie's `liveQuery`. None returns a key.

import { DEFAULT_SETTINGS } from '@/schema/defaults';
import type { AttachedFile, Chat, Kept, QueuedMessage } from '@/schema/journal/chat';
import type { Entry } from '@/schema/journal/entries';
import type { SavedModel } from '@/schema/model';
import type { ChatGrant, SiteRule } from '@/schema/policy';
import type { Settings } from '@/schema/settings';
import { db } from './database';

export const getChat = (id: string): Promise<Chat | undefined> => db.chats.get(id);

export const recentChats = (limit: number): Promise<Chat[]> =>
  db.chats.orderBy('updatedAt').reverse().limit(limit).toArray();

export const unfinishedChats = (): Promise<Chat[]> => db.chats.where('state').anyOf('working', 'waiting').toArray();

/** In order. Sequence numbers start at 1, so a reader that keeps what it has pays only for what is new. */
export const entriesAfter = (chatId: string, seq: number, last = Infinity): Promise<Entry[]> =>
  db.entries.where('[chatId+seq]').between([chatId, seq], [chatId, last], false, true).toArray();

/** A chat, and its entries after the one that `after` names. They are read at one moment, so the head is never ahead. */
export const chatNews = (
  chatId: string,
  after: (chat: Chat) => number,
): Promise<{ chat?: Chat; fresh: Entry[]; queued: boolean }> =>
  db.transaction('r', db.chats, db.entries, db.queue, async () => {
    const [chat, queue] = await Promise.all([getChat(chatId), queuedMessages(chatId)]);
    return { chat, fresh: chat ? await entriesAfter(chatId, after(chat)) : [], queued: queue.length > 0 };
  });

export const queuedMessages = (chatId: string): Promise<QueuedMessage[]> => db.queue.where({ chatId }).toArray();

export async function getSettings(): Promise<Settings> {
  const changed = await db.settings.toArray();
  return { ...DEFAULT_SETTINGS, ...Object.fromEntries(changed.map(({ name, value }) => [name, value])) };
}

export const savedModels = (): Promise<SavedModel[]> => db.models.toArray();

export const serversWithKeys = (): Promise<string[]> => db.keys.toCollection().primaryKeys();

export const siteRules = (): Promise<SiteRule[]> => db.rules.toArray();

export const chatGrants = (chatId?: string): Promise<ChatGrant[]> =>
  (chatId === undefined ? db.chatGrants : db.chatGrants.where({ chatId })).toArray();

export const getKept = (callId: string): Promise<Kept | undefined> => db.kept.get(callId);

export const getFile = (id: string): Promise<AttachedFile | undefined> => db.files.get(id);

/** The panel's only write: a message to the background cannot carry a Blob. */
export async function storeFile(file: AttachedFile): Promise<void> {
  await db.files.add(file);
}
