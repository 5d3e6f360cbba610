// A header of several rows, such as "Q1" over "Units" and "Revenue".
import { filled, type Row, textOf } from './source';

const areDistinct = (labels: string[]): boolean =>
  new Set(labels.filter(Boolean)).size === labels.filter(Boolean).length;

/** The labels with their groups' names before them, or nothing if `upper` does not group them and is not known to. */
export function underGroups(upper: Row, labels: string[], isKnown = false): string[] | undefined {
  const width = Math.max(labels.length, upper.cells.length);
  const own = Array.from({ length: width }, (_, place) => textOf(upper.cells[place] ?? ''));
  const groups: string[] = [];
  for (const [place, text] of own.entries()) {
    // A CSV has lost its merges, so there a group goes on until the next.
    const goesOn = !upper.beside && labels[place] && labels[place - 1] ? groups[place - 1] : '';
    groups.push(text || textOf(upper.beside?.[place] ?? goesOn ?? ''));
  }
  const joined = groups.map((group, place) => [...new Set([group, labels[place]])].filter(Boolean).join(' '));
  if (isKnown) return joined;
  if (!areDistinct(joined)) return undefined;
  if (!areDistinct(labels)) return joined;

  const isSpanned = (place: number): boolean =>
    Boolean(upper.beside?.[place] || (own[place] && own[place] === own[place - 1]));
  const places = [...own.keys()];
  const isTitle = filled(upper).length === 1 && (own[0] !== '' || groups.every(Boolean));
  const hasLoneLabel = places.some((at) => own[at] && labels[at] && !isSpanned(at) && !isSpanned(at + 1));
  const fillsGaps = places.some((at) => own[at] && !labels[at]) && places.some((at) => !own[at] && labels[at]);
  const hasSpans = places.some((at) => isSpanned(at) && labels[at]);
  return !isTitle && (fillsGaps || (hasSpans && !hasLoneLabel)) ? joined : undefined;
}
