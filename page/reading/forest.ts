import type { Signals } from '@/page/reading/signals';

/** A leaf's log odds, or a signal's place in `names`, a limit, and where to go at or below it and above it. */
type Tree = number | [signal: number, limit: number, below: Tree, above: Tree];

/** Gradient-boosted trees, as `bench/reading/fit.ts` writes them. */
export interface Forest {
  names: string[];
  trees: Tree[];
}

export function chanceOf({ names, trees }: Forest, own: Signals, more: Signals = {}): number {
  const values = names.map((name) => own[name] ?? more[name] ?? 0);
  let odds = 0;
  for (let tree of trees) {
    while (typeof tree !== 'number') tree = (values[tree[0]] as number) <= tree[1] ? tree[2] : tree[3];
    odds += tree;
  }
  return 1 / (1 + Math.exp(-odds));
}
