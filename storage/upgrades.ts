import type { Transaction } from 'dexie';
import type { Entry } from '@/schema/journal/entries';
import type { Look } from '@/schema/journal/envelope';
import type { SavedModel } from '@/schema/model';
import { modelKeyName } from '@/schema/model-names';
import type { Reach } from '@/schema/policy';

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

const LOOKS_IN_VERSION_2 = new Map<string, Look>([
  ['get_weather', { icon: 'weather', card: 'weather' }],
  ['calculate', { icon: 'sum', card: 'figure' }],
  ['read_page', { icon: 'page', card: 'page' }],
  ['search_web', { icon: 'search', card: 'hits' }],
  ['list_tabs', { icon: 'tabs' }],
  ['open_page', { icon: 'open', card: 'none' }],
  ['act_on_page', { icon: 'act', card: 'reply' }],
  ['draft_email', { icon: 'mail', card: 'none' }],
  ['search_database', { icon: 'search', card: 'rows' }],
  ['query_database', { icon: 'table', card: 'table' }],
  ['save_records', { icon: 'table', card: 'none' }],
  ['delete_record', { icon: 'bin', card: 'none' }],
  ['remember', { icon: 'memory', card: 'none' }],
  ['delegate', { icon: 'agent' }],
]);

/** In version 2 a `detail` was one of these fields' values. */
function nameDetail(reach: Reach): void {
  const old: unknown = reach.detail;
  if (!old) return;
  Object.assign(reach, {
    detail: { [typeof old === 'string' ? 'view' : Array.isArray(old) ? 'steps' : 'placed']: old },
  });
}

/** Changes an entry of version 2, in the database or a backup, into one of version 3. */
export function upgradeEntry(entry: Entry): void {
  if (entry.type === 'started') nameDetail(entry.reach);
  if (entry.type === 'question') for (const { reach } of entry.asked) nameDetail(reach);
  if (entry.type !== 'result') return;
  const { envelope } = entry;
  const look = LOOKS_IN_VERSION_2.get(envelope.name);
  const done = !envelope.ok && /^Action \d+ of .*\nDone before it: (.*)/.exec(envelope.error.message)?.[1];
  Object.assign(entry, envelope.ok && look && { look }, done && { done: done.split('; ') });
}

/** What brings the rows of the version before up to each version. Dexie adds tables and indexes itself. */
export const UPGRADES: [version: number, upgrade: (stored: Transaction) => Promise<void>][] = [
  [
    3,
    async (stored) => {
      await giveEachModelItsKey(stored);
      await stored.table('entries').toCollection().modify(upgradeEntry);
      // Version 2 left keys and deleted memories in chats.
      await stored.table('chatTexts').clear();
      await stored.table('chores').put({ name: 'sweep' });
    },
  ],
];
