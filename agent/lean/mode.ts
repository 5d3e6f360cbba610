import type { Leanness, ModelFacts, SavedModel } from '@/schema/model';

const SMALL_PARAMETERS = 4e9;
const TINY_PARAMETERS = 1e9;
/** The full prompt and tools would take about half of such a window. */
const SMALL_WINDOW = 4096;

/** The largest size in a name, so that "30B-A3B" is 30 billion. No model has under 50 million: "1M" is a window. */
function sizeIn(name: string): number | undefined {
  const sizes = [...name.matchAll(/(?<![a-z\d.])(\d+(?:\.\d+)?)([bm])(?![a-z\d])/gi)].map(
    ([, figure, unit]) => Number(figure) * (unit?.toLowerCase() === 'b' ? 1e9 : 1e6),
  );
  const largest = Math.max(...sizes);
  return largest >= 5e7 ? largest : undefined;
}

/** Nothing for a model that gets the full prompt and every tool. */
export function leannessOf({ lean, model }: SavedModel, facts: ModelFacts): Leanness | undefined {
  // The name comes first, as the size that users know: a "4B" may count 3.9 billion.
  const size = sizeIn(model) ?? facts.parameters ?? Infinity;
  if (!(lean ?? (size < SMALL_PARAMETERS || (facts.contextTokens ?? Infinity) <= SMALL_WINDOW))) return undefined;
  return size < TINY_PARAMETERS ? 'tiny' : 'small';
}
