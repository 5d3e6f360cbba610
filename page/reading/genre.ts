export type Genre = 'article' | 'discussion' | 'product' | 'unknown';

const DISCUSSION_URL = /[/.](?:comments|discuss\w*|forums?|issues|pull|merge_requests|threads?|topics?|t)[/.?]/;

/** What a page says that it is, in its address and in its data for search engines. */
export function genreOf(document: Document, url: string): Genre {
  const all = (selector: string): Element[] => Array.from(document.querySelectorAll(selector));
  // Matched rather than parsed, since much of this JSON is invalid.
  const data = all('script[type="application/ld+json"]')
    .map((script) => script.textContent)
    .join();
  const types = [
    ...Array.from(data.matchAll(/"@type"\s*:\s*\[?\s*"(\w+)"/g), (match) => match[1]),
    ...all('[itemtype]').map((element) => element.getAttribute('itemtype')?.split('/').at(-1)),
  ];
  const count = (pattern: RegExp): number => types.filter((type) => pattern.test(type ?? '')).length;
  const graphType = document.querySelector('meta[property="og:type"]')?.getAttribute('content') ?? '';

  if (DISCUSSION_URL.test(url) || count(/^DiscussionForumPosting$/)) return 'discussion';
  if (count(/^(?:CollectionPage|SearchResultsPage)$/) || graphType === 'product.group') return 'unknown';
  const articles = count(/Article$|^BlogPosting$/);
  // Articles name products too: what they review, or the subscription that they belong to.
  if (articles > 0 && articles < 4 && !/product/i.test(graphType)) return 'article';
  const products = count(/^Product(?:Group)?$/);
  if (/product/i.test(graphType) || count(/^ProductGroup$/) === 1 || (products > 0 && products < 3)) return 'product';

  return !articles && document.querySelector('meta[property="article:published_time"]') ? 'article' : 'unknown';
}
