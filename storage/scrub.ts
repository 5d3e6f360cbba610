// A key can reach a chat before it is saved: pasted into the message box, or read from the provider's own page.
import { db } from './database';
import { jsonWithout, keySpellings } from './keys';
import { entriesAfter, queuedMessages, recentChats } from './queries';

/** A key is saved soon after it is made, and reading every chat would make Save slow. */
const CHATS_SEARCHED = 50;

async function rowsOf(chatId: string): Promise<[table: string, rows: unknown[]][]> {
  return [
    ['chats', await db.chats.where({ id: chatId }).toArray()],
    ['entries', await entriesAfter(chatId, 0)],
    ['queue', await queuedMessages(chatId)],
    ['documents', await db.documents.where({ chatId }).toArray()],
  ];
}

export async function chatsHoldingKeys(): Promise<string[]> {
  const spellings = await keySpellings();
  const holding: string[] = [];
  for (const { id } of await recentChats(CHATS_SEARCHED)) {
    const rows = [await db.chats.get(id), await entriesAfter(id, 0), await queuedMessages(id)];
    if (jsonWithout(spellings, rows) !== JSON.stringify(rows)) holding.push(id);
  }
  return holding;
}

/** The one change that is ever made to stored entries. No loop may hold the chat meanwhile. */
export async function maskKeysIn(chatId: string): Promise<void> {
  await db.transaction('rw', [db.chats, db.entries, db.queue, db.documents, db.keys], async () => {
    const spellings = await keySpellings();
    for (const [table, rows] of await rowsOf(chatId))
      await db.table(table).bulkPut(JSON.parse(jsonWithout(spellings, rows)));
  });
}
