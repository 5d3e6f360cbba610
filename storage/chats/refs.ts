import { db } from '@/storage/database';

/** The first of `count` refs. A chat never gets a number twice, so an old ref cannot hit a later page's control. */
export function takeRefs(chatId: string, count: number): Promise<number> {
  return db.transaction('rw', db.chats, async () => {
    const taken = (await db.chats.get(chatId))?.refsTaken ?? 0;
    await db.chats.update(chatId, { refsTaken: taken + count });
    return taken + 1;
  });
}
