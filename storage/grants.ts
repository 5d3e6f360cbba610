import type { ChatGrant, SiteRule } from '@/schema/policy';
import { db } from './database';

export async function addGrants({ chat, rules }: { chat: ChatGrant[]; rules: SiteRule[] }): Promise<void> {
  await db.transaction('rw', db.chatGrants, db.rules, () =>
    Promise.all([db.chatGrants.bulkPut(chat), db.rules.bulkPut(rules)]),
  );
}

export const removeRule = (site: string): Promise<void> => db.rules.delete(site);

export const removeChatGrants = (ids: string[]): Promise<void> => db.chatGrants.bulkDelete(ids);

/** Drops all that was granted to a connection that is being removed. */
export async function forgetSite(site: string): Promise<void> {
  await db.rules.delete(site);
  await db.chatGrants.filter((grant) => grant.site === site).delete();
}
