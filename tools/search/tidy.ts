import { clip, oneLine } from '@/lib/text';
import { type Hit, MAX_HITS } from './engine';

const line = (text: string, length: number): string => clip(oneLine(text.replace(/\p{Cc}/gu, ' ')), length);

/** The first few distinct web pages, each on a small budget of tokens. */
export function tidy(hits: Hit[]): Hit[] {
  const pages = new Map<string, Hit>();
  for (const hit of hits) {
    if (!URL.canParse(hit.url)) continue;
    const { href, protocol, hostname } = new URL(hit.url);
    if (!/^https?:$/.test(protocol) || href.length > 2000 || pages.has(href)) continue;
    pages.set(href, { title: line(hit.title, 150) || hostname, url: href, snippet: line(hit.snippet, 300) });
    if (pages.size === MAX_HITS) break;
  }
  return [...pages.values()];
}
