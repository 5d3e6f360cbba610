import { type Hit, MAX_HITS } from './engine';

function oneLine(text: string, limit: number): string {
  const characters = [...text.replace(/[\s\p{Cc}]+/gu, ' ').trim()];
  return characters.length > limit ? `${characters.slice(0, limit - 1).join('')}…` : characters.join('');
}

/** The first few distinct web pages, each on a small budget of tokens. */
export function tidy(hits: Hit[]): Hit[] {
  const pages = new Map<string, Hit>();
  for (const hit of hits) {
    if (!URL.canParse(hit.url)) continue;
    const { href, protocol, hostname } = new URL(hit.url);
    if (!/^https?:$/.test(protocol) || href.length > 2000 || pages.has(href)) continue;
    pages.set(href, { title: oneLine(hit.title, 150) || hostname, url: href, snippet: oneLine(hit.snippet, 300) });
    if (pages.size === MAX_HITS) break;
  }
  return [...pages.values()];
}
