import type { Parts } from './parts';
import { joinPassages, type Passage } from './passages';
import { rank } from './rank';
import { countTokens } from './tokens';

const MAX_PARTS_NAMED = 12;

/** The parts from `restFrom` on are those of the view `rest`, which counts its own from 1. */
type Searched = Parts & { restFrom?: number };

export function withRest(main: Parts, rest: Parts | undefined): Searched {
  if (!rest) return main;
  const starts = [...main.starts, ...rest.starts.map((start) => start + main.passages.length)];
  return { ...main, passages: [...main.passages, ...rest.passages], starts, restFrom: main.starts.length };
}

function partOf({ starts, restFrom = Infinity }: Searched, passage: number): string {
  const index = starts.findLastIndex((start) => start <= passage);
  return index < restFrom ? `${index + 1}` : `${index - restFrom + 1} of the view rest`;
}

function excerpt(parts: Parts, start: number, end: number): string {
  const headings = parts.passages[start]?.headings.slice(-3).join(' › ');
  const label = `[From part ${partOf(parts, start)}${headings ? `: ${headings}` : ''}]\n`;
  return joinPassages(parts.passages, start, end, label);
}

/** In document order, with neighbours joined. */
function render(parts: Parts, chosen: Set<number>): string {
  const continues = (index: number): boolean =>
    chosen.has(index) && chosen.has(index - 1) && !parts.starts.includes(index);
  const starts = [...chosen].filter((index) => !continues(index)).sort((a, b) => a - b);
  const excerpts = starts.map((start) => {
    let end = start + 1;
    while (continues(end)) end++;
    return excerpt(parts, start, end);
  });
  return excerpts.join('\n\n');
}

function whereTheRestIs(parts: Parts, rest: number[]): string {
  const numbers = new Set(rest.slice(0, MAX_PARTS_NAMED).map((index) => partOf(parts, index)));
  return `${rest.length} more match, the best of them in part ${[...numbers].join(', ')}.`;
}

const searchable = ({ headings, text }: Passage): string => `${headings.at(-1) ?? ''}\n${text}`;

/** The passages of the whole document that best match a query, within `maxTokens`. */
export async function bestExcerpts(
  parts: Parts,
  query: string,
  maxTokens: number,
  signal: AbortSignal,
  { nextFirst = false } = {},
): Promise<{ text: string; notes: string[] }> {
  const { best, missing } = await rank(parts.passages.map(searchable), query, signal);
  if (best.length === 0) {
    return {
      text: '',
      notes: [
        "Nothing in the whole page matches the query. Try other words, in the page's language, or read it by part.",
      ],
    };
  }

  const chosen = new Set<number>();
  let spent = 0;
  const take = (index: number): boolean => {
    if (chosen.has(index) || !parts.passages[index]) return true;
    const cost = countTokens(`${excerpt(parts, index, index + 1)}\n\n`);
    if (chosen.size > 0 && spent + cost > maxTokens) return false;
    chosen.add(index);
    spent += cost;
    return true;
  };
  const [first = 0] = best;
  // An answer often runs on past the words that matched, so the best passage brings its neighbours if there is room.
  // For a reader that cannot ask for more, the next one comes before all others.
  if (nextFirst) [first, first + 1].forEach(take);
  [...best, first + 1, first - 1].every(take);

  const rest = best.filter((index) => !chosen.has(index));
  const notes = ['Only the passages that best match the query, from the whole page.'];
  if (rest.length > 0) notes.push(whereTheRestIs(parts, rest));
  if (missing.length > 0) notes.push(`Nowhere in the page: ${missing.join(', ')}.`);
  return { text: render(parts, chosen), notes };
}
