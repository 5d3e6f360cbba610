import type { MemoryRow } from '@/schema/data/memory';
import type { Chat } from '@/schema/journal/chat';
import type { Entry } from '@/schema/journal/entries';
import { readPath } from '@/storage/chats/journal';
import { db } from '@/storage/database';
import { withoutKeys } from '@/storage/keys';

/** The newest first. */
export const allMemories = (): Promise<MemoryRow[]> => db.memories.orderBy('createdAt').reverse().toArray();

/** Masked again, because a key may have been pasted into the chat before it was saved. */
export const chatToExport = async ({ id, title }: Chat): Promise<{ title: string; path: Entry[] }> =>
  withoutKeys({ title, path: await readPath(id) });
