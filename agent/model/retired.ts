// Listings of controls and pictures are large and soon out of date. They are retired in batches, since each batch costs a cache miss.
import { onceEach } from '@/lib/once-each';
import type { Entry, EntryOf } from '@/schema/journal/entries';
import type { Path } from '@/schema/journal/path';

const BATCH_CHARACTERS = 12_000;
const MOST_PICTURES = 6;
const PICTURES_KEPT = 2;

const saving = onceEach(
  ({ envelope, listing }: EntryOf<'result'>): number =>
    JSON.stringify(envelope).length - JSON.stringify(listing?.brief).length,
);

/** The results that go to the model as their brief. A longer path only ever adds to them. */
export function retiredListings(path: Path): Set<Entry> {
  const retired = new Set<Entry>();
  const current = new Map<number, EntryOf<'result'>[]>();
  let outdated: EntryOf<'result'>[] = [];
  for (const entry of path) {
    // Only between steps: the model has yet to see the results of the latest.
    if (entry.type === 'assistant' && outdated.reduce((sum, each) => sum + saving(each), 0) >= BATCH_CHARACTERS) {
      for (const each of outdated) retired.add(each);
      outdated = [];
    }
    if (entry.type !== 'result' || !entry.listing) continue;
    const { tabId, replaces } = entry.listing;
    const earlier = current.get(tabId) ?? [];
    const stay = earlier.filter(
      ({ listing }) => replaces === 'none' || (replaces === 'pages' && listing?.replaces === 'all'),
    );
    outdated.push(...earlier.filter((each) => !stay.includes(each)));
    current.set(tabId, [...stay, entry]);
  }
  return retired;
}

/** The results that go to the model without their picture. A longer path only ever adds to them. */
export function retiredPictures(path: Path): Entry[] {
  const retired: Entry[] = [];
  const shown: Entry[] = [];
  for (const entry of path) {
    if (entry.type === 'assistant' && !entry.byUser && shown.length >= MOST_PICTURES)
      retired.push(...shown.splice(0, shown.length - PICTURES_KEPT));
    if (entry.type === 'result' && entry.picture) shown.push(entry);
  }
  return retired;
}
