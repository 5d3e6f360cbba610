// The panel writes its drafts itself: a command cannot carry a file, and typing should not wake the background.
import type { AttachedFile } from '@/schema/journal/chat';
import { isEmptyDraft, type MessageDraft } from '@/schema/journal/drafts';
import type { EntryOf } from '@/schema/journal/entries';
import { db } from '@/storage/database';
import { jsonWithout, KEY_TABLES, readKeySpellings } from '@/storage/keys';

/** How the providers' keys look, for one that was pasted here and never saved. */
const KEY_SHAPE = /\b(?:sk-|gsk_|xai-|tvly-|hf_|AIza)(?=[\w-]{0,200}[A-Z\d])[\w-]{30,}/g;

async function masked(draft: MessageDraft): Promise<MessageDraft> {
  const unsaved = draft.text.match(KEY_SHAPE) ?? [];
  return JSON.parse(jsonWithout([...unsaved, ...(await readKeySpellings())], draft));
}

export const readDraft = (chatId: string): Promise<[MessageDraft | undefined, AttachedFile[]]> =>
  db.transaction('r', db.drafts, db.draftFiles, () =>
    Promise.all([db.drafts.get(chatId), db.draftFiles.where({ chatId }).toArray()]),
  );

/** An empty draft is removed. */
export async function saveDraft(draft: MessageDraft): Promise<void> {
  await db.transaction('rw', [db.drafts, ...KEY_TABLES], async () => {
    await (isEmptyDraft(draft) ? db.drafts.delete(draft.chatId) : db.drafts.put(await masked(draft)));
  });
}

/** Leaves the chat's draft with just these files, and writes only those that are new. */
export async function saveDraftFiles(chatId: string, files: AttachedFile[]): Promise<void> {
  await db.transaction('rw', db.draftFiles, async () => {
    const stored = await db.draftFiles.where({ chatId }).primaryKeys();
    await db.draftFiles.bulkDelete(stored.filter((id) => !files.some((file) => file.id === id)));
    await db.draftFiles.bulkPut(files.filter(({ id }) => !stored.includes(id)));
  });
}

/** The text of a chat's last message, if that still waits its turn or was journalled at `time` or later. */
export const lastTextSince = (chatId: string, time: number): Promise<string | undefined> =>
  db.transaction('r', db.queue, db.entries, async () => {
    const queued = await db.queue.where({ chatId }).last();
    if (queued) return queued.text;
    const newestFirst = db.entries.where('[chatId+seq]').between([chatId, 0], [chatId, Infinity]).reverse();
    const recent = await newestFirst.until((entry) => entry.time < time).toArray();
    return recent.find((entry): entry is EntryOf<'user'> => entry.type === 'user' && !entry.thread)?.text;
  });

/** The chats that have a draft and no message yet. */
export async function unbegunChats(): Promise<string[]> {
  const ids = await db.drafts.toCollection().primaryKeys();
  const chats = await db.chats.bulkGet(ids);
  return ids.filter((_id, index) => !chats[index]);
}
