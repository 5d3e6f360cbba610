import { find } from 'linkifyjs';
import { clip, oneLine } from '@/lib/text';
import type { Link } from '@/schema/reading/document';
import { rank } from './rank';

const MAX_LABEL_LENGTH = 120;

function lineOf({ text, url }: Link): string {
  const label = clip(oneLine(text), MAX_LABEL_LENGTH).replace(/[\\[\]]/g, '\\$&');
  return `[${label}](${url})`;
}

/** One line for each link: all of them in the page's order, or those that match a query, the best first. */
export async function listLinks(links: Link[], query: string | undefined, signal: AbortSignal): Promise<string> {
  const lines = links.map(lineOf);
  if (!query) return lines.join('\n');
  const { best } = await rank(lines, query, signal);
  return best.map((index) => lines[index]).join('\n');
}

export function addressesInList(list: string): string[] {
  return [...list.matchAll(/^\[(?:\\.|[^\\\]])*\]\((.+)\)$/gm)].map(([, url]) => url as string);
}

export function addressesInText(text: string): string[] {
  return find(text, 'url')
    .map(({ value }) => value)
    .filter((address) => /^https?:\/\//i.test(address));
}
