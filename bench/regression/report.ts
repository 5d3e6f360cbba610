import { writeFile } from 'node:fs/promises';
import type { Score } from './run-set';

function summary(scores: Score[]) {
  const passed = scores.filter(({ misses }) => misses.length === 0).length;
  const mean = (field: 'steps' | 'input' | 'output') =>
    scores.reduce((sum, score) => sum + score[field], 0) / scores.length;
  return {
    passed: `${passed} of ${scores.length}`,
    '%': Math.round((100 * passed) / scores.length),
    'steps a task': Number(mean('steps').toFixed(1)),
    'tokens in': Math.round(mean('input')),
    'tokens out': Math.round(mean('output')),
  };
}

function printTotals(scores: Score[]) {
  const groups = (['half', 'language', 'kind'] as const).flatMap((field) =>
    [...new Set(scores.map((score) => score[field]))].map((name) => [
      name,
      summary(scores.filter((score) => score[field] === name)),
    ]),
  );
  console.table({ all: summary(scores), ...Object.fromEntries(groups) });
  console.log('Tokens are means for a task, as the endpoint counted them. Every other host was imitated.');
}

/** Prints each score as it comes, then the totals. What a run that breaks off has scored is kept. */
export async function report(coming: AsyncIterable<Score>, file?: string) {
  const scores: Score[] = [];
  try {
    for await (const score of coming) {
      scores.push(score);
      console.log(score.misses.length === 0 ? `pass ${score.id}` : `FAIL ${score.id}: ${score.misses.join('; ')}`);
      if (file) await writeFile(file, JSON.stringify(scores, null, 2));
    }
  } finally {
    if (scores.length > 0) printTotals(scores);
  }
}
