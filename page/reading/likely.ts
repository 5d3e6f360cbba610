import type { Outline } from '@/page/reading/outline';
import { type Part, sum, type Template } from '@/page/reading/parts';
import { signalsOf } from '@/page/reading/signals';
import type { Signals } from '@/page/reading/weights';

type Chances = Map<Part, number>;

/** What a part must gain, in expected characters, to be treated otherwise than the part around it. */
const SWITCH_CHARS = 8;

/** The parts that the signals take for content. */
export function likelyContent(outline: Outline, weights: Signals): Set<Part> {
  const names = Object.keys(weights) as (keyof Signals)[];
  const odds = signalsOf(outline).map((signals) => Math.exp(sum(names, (name) => weights[name] * signals[name])));
  const chances = pooled(new Map(outline.texts.map((part, index) => [part, 1 - 1 / (1 + (odds[index] ?? 0))])));
  const candidates = outline.parts.filter((part) => !outline.comments.has(part));
  return smoothed(candidates, chances, threshold(chances));
}

/** A text is at least as likely as those of its template, so a one-word reply stays with the long ones. */
function pooled(chances: Chances): Chances {
  const pools = new Map<Template, { expected: number; chars: number }>();
  for (const [{ template, own }, chance] of chances) {
    const { expected = 0, chars = 0 } = pools.get(template) ?? {};
    pools.set(template, { expected: expected + chance * own.chars, chars: chars + own.chars });
  }
  return new Map(
    Array.from(chances, ([part, chance]) => {
      const { expected = 0, chars = 1 } = pools.get(part.template) ?? {};
      return [part, Math.max(chance, expected / chars)];
    }),
  );
}

/** The cut that gives the best expected F1, which is half of that F1. It falls on a page where nothing is sure. */
function threshold(chances: Chances): number {
  const ranked = [...chances].sort((a, b) => b[1] - a[1]);
  const content = sum(ranked, ([{ own }, chance]) => chance * own.chars);
  let [found, taken, best] = [0, 0, 0];
  for (const [{ own }, chance] of ranked) {
    found += chance * own.chars;
    taken += own.chars;
    best = Math.max(best, found / (taken + content));
  }
  return best;
}

/** The best choice over the whole tree when each change between a part and its parent has a cost. */
function smoothed(parts: Part[], chances: Chances, cut: number): Set<Part> {
  const gains = new Map<Part | undefined, number>(
    Array.from(chances, ([part, chance]) => [part, (chance - cut) * part.own.chars]),
  );
  const gainOf = (part: Part | undefined): number => gains.get(part) ?? 0;
  for (const part of parts.toReversed()) {
    gains.set(part.parent, gainOf(part.parent) + Math.max(-SWITCH_CHARS, Math.min(SWITCH_CHARS, gainOf(part))));
  }
  const kept = new Set<Part>();
  for (const part of parts) {
    const follows = part.parent && Math.abs(gainOf(part)) <= SWITCH_CHARS;
    if (follows ? part.parent && kept.has(part.parent) : gainOf(part) > 0) kept.add(part);
  }
  return kept;
}
