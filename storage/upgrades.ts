import type { Transaction } from 'dexie';
import type { SavedModel } from '@/schema/model';
import { modelKeyName } from '@/schema/model-names';

/** Version 2 kept one key for each base URL, which all the set-ups at that address used. */
async function giveEachModelItsKey(stored: Transaction): Promise<void> {
  const keys = stored.table('keys');
  const models: SavedModel[] = await stored.table('models').toArray();
  for (const model of models) {
    const shared = await keys.get(model.baseUrl);
    if (shared) await keys.put({ server: modelKeyName(model), key: shared.key });
  }
  await keys.bulkDelete(models.map(({ baseUrl }) => baseUrl));
}

/** What brings the rows of the version before up to each version. Dexie adds tables and indexes itself. */
export const UPGRADES: [version: number, upgrade: (stored: Transaction) => Promise<void>][] = [
  [
    3,
    async (stored) => {
      await giveEachModelItsKey(stored);
      // Version 2 left keys and deleted memories in chats.
      await stored.table('chores').put({ name: 'sweep' });
    },
  ],
];
