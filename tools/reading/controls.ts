import { rank } from './rank';
import { countTokens } from './tokens';

const isControl = (line: string): boolean => /^\[\d+\]/.test(line);
const isHeading = (line: string): boolean => line.startsWith('#');
const MOST_AFTER_A_MATCH = 6;

/** What is kept of a listing once its refs are out of date. */
export function withoutControls(listing: string): string {
  const lines = listing.split('\n');
  const rest = lines.filter((line) => !isControl(line));
  return rest.length === lines.length ? listing : [...rest, '(Outdated controls left out.)'].join('\n');
}

/** Whole lines only, so that no part can begin in the middle of a page's text. Even no lines make one part. */
export function partsOfLines(lines: string[], maxTokens: number): string[][] {
  let part: string[] = [];
  const parts = [part];
  let tokens = 0;
  for (const line of lines) {
    const cost = countTokens(`${line}\n`);
    if (tokens + cost > maxTokens && part.length > 0) {
      part = [];
      parts.push(part);
      tokens = 0;
    }
    part.push(line);
    tokens += cost;
  }
  return parts;
}

/** In the page's order: each control that matches with what introduces it, and each text with the controls after it. */
export async function matchingControls(lines: string[], query: string, signal: AbortSignal): Promise<string[]> {
  const { best } = await rank(lines, query, signal);
  const matches = new Set(best);
  const chosen = new Set<number>();
  let heading = -1;
  for (const [index, line] of lines.entries()) {
    if (isHeading(line)) heading = index;
    if (!matches.has(index)) continue;
    chosen.add(heading).add(index);
    if (isControl(line) && !isControl(lines[index - 1] ?? line)) chosen.add(index - 1);
    const after = isControl(line) ? [] : lines.slice(index + 1, index + 1 + MOST_AFTER_A_MATCH);
    after.every((next, offset) => !isHeading(next) && chosen.add(index + 1 + offset));
  }
  return lines.filter((_, index) => chosen.has(index));
}
