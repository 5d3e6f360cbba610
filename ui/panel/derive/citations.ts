import { withoutFragment } from '@/lib/fragment';
import { onceEach } from '@/lib/once-each';
import type { Entry } from '@/schema/journal/entries';
import type { PageReading, SearchResults } from '@/schema/results';
import { findQuotation, searchablesOf } from './quotation';

interface Reading {
  url: string;
  source: string;
  texts: string[];
}

function documentAddress(address: string): string {
  return withoutFragment(URL.parse(address)?.href ?? address);
}

const reading = (url: string, ...texts: string[]): Reading => ({ url, source: documentAddress(url), texts });

const readingsOf = onceEach((entry: Entry): Reading[] => {
  if (entry.type === 'user') {
    return entry.attachments.flatMap((each) => (each.kind === 'selection' ? [reading(each.url, each.text)] : []));
  }
  if (entry.type !== 'result' || !entry.envelope.ok) return [];
  const { result } = entry.envelope;
  if (entry.look?.card === 'page') {
    const { url, text, title } = result as PageReading;
    return [reading(url, text, title)];
  }
  if (entry.look?.card !== 'hits') return [];
  return (result as SearchResults).results.map(({ url, title, snippet }) => reading(url, snippet, title));
});

const prepared = onceEach(({ texts }: Reading) => texts.flatMap(searchablesOf));

/**
 * The address at which the quotation stands, if `earlier` entries read it from the cited source. It is the address
 * that was read, never the model's, and names the page for a PDF.
 */
export function checkCitation(earlier: Entry[], cited: string, quotation: string): string | undefined {
  const source = documentAddress(cited);
  // A call that set out for the cited address may have been led on to another.
  const calls = earlier.flatMap((entry) =>
    entry.type === 'started' && documentAddress(entry.reach.address ?? '') === source ? entry.callId : [],
  );
  const places = earlier.flatMap((entry) => {
    const wasAskedFor = entry.type === 'result' && calls.includes(entry.envelope.toolCallId);
    return readingsOf(entry)
      .filter((each) => wasAskedFor || each.source === source)
      .flatMap((each) => findQuotation(prepared(each), quotation).map(({ page }) => ({ ...each, page })));
  });
  const citedPage = Number(/#page=(\d+)$/.exec(cited)?.[1]);
  const place = places.find(({ page }) => page === citedPage) ?? places.find(({ page }) => page) ?? places.at(-1);
  return place?.page ? `${place.source}#page=${place.page}` : place?.url;
}
