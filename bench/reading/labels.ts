import { mean } from '@/bench/report';

const RUN_WORDS = 4;

const runsOf = (all: string[]) =>
  all.slice(RUN_WORDS - 1).map((_, index) => all.slice(index, index + RUN_WORDS).join(' '));

function counted(runs: string[]) {
  const counts = new Map<string, number>();
  for (const run of runs) counts.set(run, (counts.get(run) ?? 0) + 1);
  return counts;
}

/** Gives each text the share of its words that the reference has. Copies of a passage share its credit. */
export function labelsOf(texts: string[][], reference: string[]) {
  const shown = texts.flat();
  const runs = runsOf(shown);
  const [wanted, present] = [counted(runsOf(reference)), counted(runs)];
  const credit = runs.map((run) => Math.min(1, (wanted.get(run) ?? 0) / present.get(run)));
  const covered = shown.map((_, index) => Math.max(0, ...credit.slice(Math.max(0, index - RUN_WORDS + 1), index + 1)));
  let at = 0;
  return texts.map(({ length }) => {
    at += length;
    // Every page counts about the same, however long.
    return {
      share: mean(covered.slice(at - length, at)) || 0,
      weight: length / (Math.sqrt(shown.length * reference.length) || 1),
    };
  });
}
