// A text is judged a second time, by what the first judgement made of its company.
import type { Outline } from '@/page/reading/outline';
import type { Part, Template } from '@/page/reading/parts';
import type { Signals } from '@/page/reading/signals';

const NEAR_CHARS = [100, 500, 2000, 8000];
const WINDOWS = [1, 4, 15];

interface Pool {
  expected: number;
  chars: number;
}

const meanOf = ({ expected, chars }: Pool = { expected: 0, chars: 0 }): number => expected / (chars || 1);

function add<Key>(pools: Map<Key, Pool>, key: Key, { expected, chars }: Pool): void {
  const pool = pools.get(key);
  pools.set(key, { expected: expected + (pool?.expected ?? 0), chars: chars + (pool?.chars ?? 0) });
}

/** `chances` and the result have one item for each of the outline's texts. */
export function companyOf({ parts, texts }: Outline, chances: number[]): Signals[] {
  const inside = new Map<Part | undefined, Pool>();
  const alike = new Map<Template | undefined, Pool>();
  const running: Pool[] = [{ expected: 0, chars: 0 }];
  for (const [index, part] of texts.entries()) {
    const { chars } = part.own;
    const [own, before] = [{ expected: chars * (chances[index] ?? 0), chars }, running[index] as Pool];
    add(inside, part, own);
    running.push({ expected: before.expected + own.expected, chars: before.chars + chars });
  }
  for (const part of parts.toReversed()) {
    const pool = inside.get(part) as Pool;
    add(inside, part.parent, pool);
    add(alike, part.template, pool);
  }
  const nearest = new Map<Part | undefined, Part[]>();
  for (const part of parts) {
    const outer = nearest.get(part.parent);
    nearest.set(
      part,
      NEAR_CHARS.map((chars, index) => (part.all.chars < chars && outer?.[index]) || part),
    );
  }
  const all = running.at(-1) as Pool;
  function between(from: number, to: number): number {
    const [first = all, last = all] = [running[Math.max(0, from)], running[to]];
    return meanOf({ expected: last.expected - first.expected, chars: last.chars - first.chars });
  }

  return texts.map((part, index) => {
    const signals: Signals = {
      chance: chances[index] ?? 0,
      kinChance: meanOf(alike.get(part.template)),
      parentChance: meanOf(inside.get(part.parent)),
      cousinChance: meanOf(alike.get(part.parent?.template)),
      expected: all.expected,
      expectedBefore: (running[index]?.expected ?? 0) / (all.expected || 1),
    };
    for (const [place, near] of (nearest.get(part) ?? []).entries()) {
      signals[`nearChance${place}`] = meanOf(inside.get(near));
      signals[`nearExpected${place}`] = (inside.get(near)?.expected ?? 0) / (all.expected || 1);
    }
    for (const size of WINDOWS) {
      signals[`before${size}`] = between(index - size, index);
      signals[`after${size}`] = between(index + 1, index + 1 + size);
    }
    return signals;
  });
}
