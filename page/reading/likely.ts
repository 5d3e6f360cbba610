import { companyOf } from '@/page/reading/company';
import { chanceOf, type Forest } from '@/page/reading/forest';
import type { Outline } from '@/page/reading/outline';
import { type Part, sum } from '@/page/reading/parts';
import { signalsOf } from '@/page/reading/signals';

/** Losing the answer costs more than a few extra lines, so the cut lies this share of the way up to the best one for F1. */
const CAUTION = 0.85;

/** For each of the outline's texts, the chance that it is content. */
export function chancesOf(outline: Outline, [first, second]: [Forest, Forest]): number[] {
  const signals = signalsOf(outline);
  const company = companyOf(
    outline,
    signals.map((own) => chanceOf(first, own)),
  );
  return signals.map((own, index) => chanceOf(second, own, company[index]));
}

/** The cut that gives the best expected F1 is half of that F1. It falls on a page where nothing is sure. */
export function likelyContent({ texts, comments }: Outline, chances: number[]): Set<Part> {
  const ranked = texts
    .map(({ own }, index) => ({ chars: own.chars, chance: chances[index] ?? 0 }))
    .sort((a, b) => b.chance - a.chance);
  const content = sum(ranked, ({ chars, chance }) => chance * chars);
  let [found, taken, best] = [0, 0, 0];
  for (const { chars, chance } of ranked) {
    found += chance * chars;
    taken += chars;
    best = Math.max(best, found / (taken + content));
  }
  return new Set(texts.filter((part, index) => !comments.has(part) && (chances[index] ?? 0) > best * CAUTION));
}
