import type { Held } from '@/schema/data/grant-commands';
import { db } from './database';

export const heldGrants = (): Promise<Held> =>
  db.transaction('r', db.rules, db.chatGrants, async () => ({
    rules: await db.rules.toArray(),
    chat: await db.chatGrants.toArray(),
  }));
