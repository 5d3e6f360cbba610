import type { MemoryRow } from '@/schema/data/memory';
import type { Chat } from '@/schema/journal/chat';
import type { Entry } from '@/schema/journal/entries';
import { db } from './database';
import { readPath } from './journal';
import { withoutKeys } from './keys';

/** The newest first. */
export const allMemories = (): Promise<MemoryRow[]> => db.memories.orderBy('createdAt').reverse().toArray();

/** Masked again, because a key may have been pasted into the chat before it was saved. */
export const chatToExport = async ({ id, title }: Chat): Promise<{ title: string; path: Entry[] }> =>
  withoutKeys({ title, path: await readPath(id) });
