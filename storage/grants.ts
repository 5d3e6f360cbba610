import type { GrantChange, Held } from '@/schema/data/grant-commands';
import { db } from './database';
import { heldGrants } from './grant-queries';

export async function addGrants({ chat, rules }: Held): Promise<void> {
  await db.transaction('rw', db.chatGrants, db.rules, () =>
    Promise.all([db.chatGrants.bulkPut(chat), db.rules.bulkPut(rules)]),
  );
}

export const removeRule = (site: string): Promise<void> => db.rules.delete(site);

export const removeChatGrants = (ids: string[]): Promise<void> => db.chatGrants.bulkDelete(ids);

async function apply({ rules, chat, removedRules, removedChat }: GrantChange): Promise<void> {
  // Undo may bring a grant back after its chat was deleted.
  const chats = await db.chats.bulkGet(chat.map(({ chatId }) => chatId));
  await addGrants({ rules, chat: chat.filter((_, place) => chats[place]) });
  await Promise.all([...removedRules.map(removeRule), removeChatGrants(removedChat)]);
}

/** Makes `change`, and in the same transaction the one that follows from it. */
export function changeGrants(change: GrantChange, following: (held: Held) => GrantChange): Promise<void> {
  return db.transaction('rw', db.rules, db.chatGrants, db.chats, async () => {
    await apply(change);
    await apply(following(await heldGrants()));
  });
}

/** Drops all that was granted to a connection that is being removed. */
export async function forgetSite(site: string): Promise<void> {
  await db.rules.delete(site);
  await db.chatGrants.filter((grant) => grant.site === site).delete();
}
