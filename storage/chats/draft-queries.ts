// The panel writes its drafts itself: a command cannot carry a file, and typing should not wake the background.
import type { AttachedFile } from '@/schema/journal/chat';
import { isEmptyDraft, type MessageDraft } from '@/schema/journal/drafts';
import { db } from '@/storage/database';
import { jsonWithout, KEY_TABLES, readKeySpellings } from '@/storage/keys';

/** How the providers' keys look, for one that was pasted here and never saved. */
const KEY_SHAPE = /\b(?:sk-|gsk_|xai-|tvly-|hf_|AIza)(?=[\w-]{0,200}[A-Z\d])[\w-]{30,}/g;

async function masked(draft: MessageDraft): Promise<MessageDraft> {
  const unsaved = [draft, ...(draft.sent ?? [])].flatMap(({ text }) => text.match(KEY_SHAPE) ?? []);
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

/** The chats that have a draft and no message yet. */
export async function unbegunChats(): Promise<string[]> {
  const ids = await db.drafts.toCollection().primaryKeys();
  const chats = await db.chats.bulkGet(ids);
  return ids.filter((_id, index) => !chats[index]);
}
