import { clip, oneLine } from '@/lib/text';
import { t } from '@/lib/words';
import type { Chat, QueuedMessage } from '@/schema/journal/chat';
import type { PageDocument } from '@/schema/reading/document';
import { db } from '@/storage/database';
import { withoutKeys } from '@/storage/keys';
import { deleteWithOwned } from '@/storage/owned';
import { getSettings } from '@/storage/queries';

const TITLE_LENGTH = 80;
/** Far more than can be on their way at once. */
const REMEMBERED_MESSAGES = 50;

function titleOf({ text, attachments: [first] }: Omit<QueuedMessage, 'id'>): string {
  const attached = first && ('tab' in first ? first.tab.title : 'name' in first ? first.name : first.title);
  return clip(oneLine((text.trim() || attached || t('New chat')).slice(0, 4 * TITLE_LENGTH)), TITLE_LENGTH);
}

/** Once this resolves the message cannot be lost, whatever the chat is doing. */
export async function enqueue(sent: Omit<QueuedMessage, 'id'>, modelId?: string, messageId?: string): Promise<void> {
  const message = await withoutKeys(sent);
  await db.transaction('rw', db.chats, db.queue, async () => {
    const now = Date.now();
    const chat: Chat = (await db.chats.get(message.chatId)) ?? {
      id: message.chatId,
      title: titleOf(message),
      headId: null,
      seq: 0,
      state: 'idle',
      modelId: modelId ?? null,
      createdAt: now,
      updatedAt: now,
    };
    if (messageId && chat.messageIds?.includes(messageId)) return;
    if (messageId) chat.messageIds = [...(chat.messageIds ?? []), messageId].slice(-REMEMBERED_MESSAGES);
    await Promise.all([db.chats.put(chat), db.queue.add({ ...message, afterSeq: chat.seq })]);
  });
}

export const unqueue = (id: number): Promise<void> => db.queue.delete(id);

export const chatsWithQueue = async (): Promise<string[]> => (await db.queue.toArray()).map(({ chatId }) => chatId);

export async function renameChat(chatId: string, text: string): Promise<void> {
  await db.chats.update(chatId, { title: titleOf({ chatId, text: await withoutKeys(text), attachments: [] }) });
}

export async function pinModel(chatId: string, modelId: string): Promise<void> {
  await db.chats.update(chatId, { modelId });
}

/** A chat stays pinned to a model that was removed: its text must not go to another provider unasked. */
export async function pinnedModelId(chatId: string): Promise<string | null> {
  const pinned = (await db.chats.get(chatId))?.modelId;
  const modelId = pinned ?? (await getSettings()).modelId;
  if (modelId && !pinned) await pinModel(chatId, modelId);
  return modelId;
}

export const deleteChat = (chatId: string): Promise<void> => deleteWithOwned('chats', chatId);

/** Returns what was stored, which holds no key. `speaker` is the connection that it came from. */
export async function storeDocument(
  id: string,
  chatId: string,
  read: PageDocument,
  speaker?: string,
): Promise<PageDocument> {
  const document = await withoutKeys(read, speaker);
  await db.documents.put({ id, chatId, document });
  return document;
}

export const storedDocument = async (id: string): Promise<PageDocument | undefined> =>
  (await db.documents.get(id))?.document;
