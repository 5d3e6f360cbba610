import { onceEach } from '@/lib/once-each';
import { typedAddress } from '@/permissions/sites';
import type { Entry } from '@/schema/journal/entries';

/** The address, if it is of a kind that an answer may link to. */
export function linkable(href: string): URL | undefined {
  const url = URL.parse(href);
  return url && ['http:', 'https:', 'mailto:'].includes(url.protocol) ? url : undefined;
}

function typedAddresses(text: string): string[] {
  const words = text.split(/[\s<>"“”«»]+/).filter((word) => word.length < 4000 && /[.:]/.test(word));
  return words
    .flatMap((word) => [word, word.replace(/^[(['‘]+|[)\]'’.,;:!?]{1,5}$/g, '')])
    .map((word) => (/^[^:/]+@/.test(word) ? `mailto:${word}` : typedAddress(word)));
}

function addressesIn(entry: Entry): string[] {
  if (entry.type === 'result') return entry.links;
  // A sub-agent's task is the model's writing.
  if (entry.type !== 'user' || entry.thread) return [];
  const attached = entry.attachments.flatMap((each) => {
    if (each.kind === 'tab') return [each.tab.url];
    return each.kind === 'selection' ? [each.url] : [];
  });
  return [...typedAddresses(entry.text), ...typedAddresses(entry.prompt ?? ''), ...attached];
}

const knownTo = onceEach((entry: Entry) => new Set(addressesIn(entry).map((address) => linkable(address)?.href)));

const bringsOutsideContent = (entry: Entry): boolean =>
  (entry.type === 'result' && entry.sources.length > 0) || (entry.type === 'user' && entry.attachments.length > 0);

/** Whether a page could have had the model build this address to carry data out. A fragment can carry it too. */
export function needsConfirmation(earlier: Entry[], url: URL): boolean {
  return earlier.some(bringsOutsideContent) && !earlier.some((entry) => knownTo(entry).has(url.href));
}
