import { db } from './database';
import { withoutKeys } from './keys';

/** Two memories are the same if they differ only in case, spacing or the final stop. */
export const gistOf = (text: string): string =>
  text
    .normalize('NFKC')
    .toLowerCase()
    .replace(/\s+/g, ' ')
    .replace(/[ .!。]+$/, '')
    .trim();

/** Adds or changes the memory with this id, unless another says the same. Returns the id of the one that says it. */
export function saveMemory(id: string, typed: string, madeAt = Date.now()): Promise<string> {
  return db.transaction('rw', db.memories, db.keys, async () => {
    const [text, memories] = await Promise.all([withoutKeys(typed), db.memories.toArray()]);
    const gist = gistOf(text);
    const twin = memories.find((memory) => memory.id !== id && gistOf(memory.text) === gist);
    if (twin) return twin.id;
    // An edit keeps its date, so the chats that had the memory get the new words.
    const createdAt = memories.find((memory) => memory.id === id)?.createdAt ?? madeAt;
    return db.memories.put({ id, text, createdAt });
  });
}

export const deleteMemory = (id: string): Promise<void> => db.memories.delete(id);
