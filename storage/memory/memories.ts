import { gistOf } from '@/schema/data/memory';
import { db } from '@/storage/database';
import { withoutKeys } from '@/storage/keys';

/** Adds or changes the memory with this id, unless another says the same. Returns the id of the one that says it. */
export async function saveMemory(id: string, typed: string, madeAt = Date.now()): Promise<string> {
  const text = await withoutKeys(typed);
  return db.transaction('rw', db.memories, async () => {
    const memories = await db.memories.toArray();
    const gist = gistOf(text);
    const twin = memories.find((memory) => memory.id !== id && gistOf(memory.text) === gist);
    if (twin) return twin.id;
    // An edit keeps its date, so the chats that had the memory get the new words.
    const createdAt = memories.find((memory) => memory.id === id)?.createdAt ?? madeAt;
    return db.memories.put({ id, text, createdAt });
  });
}

export const deleteMemory = (id: string): Promise<void> => db.memories.delete(id);
