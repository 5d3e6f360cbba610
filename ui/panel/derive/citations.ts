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
  let address: string | undefined;
  for (const each of earlier.flatMap(readingsOf)) {
    const found = each.source === source ? findQuotation(prepared(each), quotation) : undefined;
    if (found?.page) return `${source}#page=${found.page}`;
    if (found) address = each.url;
  }
  return address;
}
