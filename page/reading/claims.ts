export type Genre = 'article' | 'discussion' | 'product' | 'unknown';

/** What a page says about itself, in its address and in its data for search engines. None of it is ever output. */
export interface Claims {
  genre: Genre;
  title: string;
}

const DISCUSSION_URL = /[/.](?:comments|discuss\w*|forums?|issues|pull|merge_requests|threads?|topics?|t)[/.?]/;

export function claimsOf(document: Document, url: string, title: string): Claims {
  const all = (selector: string): Element[] => Array.from(document.querySelectorAll(selector));
  const meta = (name: string): string =>
    document.querySelector(`meta[property="${name}"], meta[name="${name}"]`)?.getAttribute('content') ?? '';
  // Matched rather than parsed, since much of this JSON is invalid.
  const data = all('script[type="application/ld+json"]')
    .map((script) => script.textContent)
    .join();
  const values = (pattern: RegExp): string[] => Array.from(data.matchAll(pattern), (match) => match[1] ?? '');
  const types = [
    ...values(/"@type"\s*:\s*\[?\s*"(\w+)"/g),
    ...all('[itemtype]').map((element) => element.getAttribute('itemtype')?.split('/').at(-1) ?? ''),
  ];
  return {
    genre: DISCUSSION_URL.test(url) ? 'discussion' : genreOf(types, meta),
    title: `${title} ${meta('og:title')}`,
  };
}

function genreOf(types: string[], meta: (name: string) => string): Genre {
  const count = (pattern: RegExp): number => types.filter((type) => pattern.test(type)).length;
  const graphType = meta('og:type');
  if (count(/^DiscussionForumPosting$/)) return 'discussion';
  if (count(/^(?:CollectionPage|SearchResultsPage)$/) || graphType === 'product.group') return 'unknown';
  const articles = count(/Article$|^BlogPosting$/);
  // Articles name products too: what they review, or the subscription that they belong to.
  if (articles > 0 && articles < 4 && !/product/i.test(graphType)) return 'article';
  const products = count(/^Product(?:Group)?$/);
  if (/product/i.test(graphType) || count(/^ProductGroup$/) === 1 || (products > 0 && products < 3)) return 'product';
  return !articles && meta('article:published_time') ? 'article' : 'unknown';
}
