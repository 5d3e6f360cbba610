// Fits page/reading/forests.json to the pages in a folder, and cross-validates the result. Run by hand.
import { createHash } from 'node:crypto';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { run } from '@/bench/jobs/apps/application';
import { pythonWith } from '@/bench/python';
import { mean, printTable } from '@/bench/report';
import { companyOf } from '@/page/reading/company';
import { toMarkdown } from '@/page/reading/markdown';
import { divide } from '@/page/reading/select';
import { type Signals, signalsOf } from '@/page/reading/signals';
import { ROOT } from '@/scripts/browsers';
import { command } from '@/scripts/command';
import { labelsOf } from './labels';
import { loadScorer, pagesIn } from './pages';
import { outlineOfSaved, takeTrees } from './trees';

const FOLDS = 3;
const ROUNDS = [120, 60];
const WORK = join(ROOT, '.cache', 'page-fit');

const foldOf = (url: string) =>
  createHash('sha256')
    .update(new URL(url).hostname.replace(/^www\./, ''))
    .digest()[0] % FOLDS;
const rowsOf = (all: Signals[]) => all.map((signals) => Float32Array.from(Object.values(signals)));

/** Gives the trees, and each page's chances from trees that have not seen its site. */
async function boosted(pages, names: string[], rounds: number) {
  const width = 3 + names.length;
  const rows = new Float32Array(pages.reduce((count, { labels }) => count + labels.length, 0) * width);
  let at = 0;
  for (const { labels, weight, fold, own, company } of pages) {
    for (const [index, label] of labels.entries()) {
      rows.set([label.share, label.weight * weight, fold], at);
      rows.set(own[index], at + 3);
      if (company) rows.set(company[index], at + 3 + own[index].length);
      at += width;
    }
  }
  mkdirSync(WORK, { recursive: true });
  writeFileSync(join(WORK, 'rows'), rows);
  const python = await pythonWith(['lightgbm==4.6.0']);
  const { stdout } = await run(python, [join(import.meta.dirname, 'boost.py'), WORK, `${width}`, `${rounds}`]);
  const { trees, gains } = JSON.parse(stdout);
  const chances = new Float32Array(new Uint8Array(readFileSync(join(WORK, 'chances'))).buffer);
  at = 0;
  for (const page of pages) {
    page.chances = Array.from(chances.subarray(at, at + page.labels.length));
    at += page.labels.length;
  }
  const whole = gains.reduce((sum, gain) => sum + gain);
  console.log(`Under 0.1% of the gain: ${names.filter((_, index) => gains[index] < whole / 1000).join(', ')}\n`);
  return { names, trees };
}

await command(async ([folder]) => {
  if (!folder) throw new Error('Name a folder that holds truth.json and its pages.');
  const { score, words } = await loadScorer();
  const saved = pagesIn(folder);
  await takeTrees(saved);
  let [names, more] = [[], []];
  const pages = saved.map((page) => {
    const outline = outlineOfSaved(page);
    const signals = signalsOf(outline);
    if (signals[0]) names = Object.keys(signals[0]);
    const labels = labelsOf(
      outline.texts.map(({ text }) => words(text)),
      words(page.text),
    );
    // Every type of page counts the same, however many there are of it.
    const weight = 1 / saved.filter(({ type }) => type === page.type).length;
    return { ...page, fold: foldOf(page.url), weight, labels, own: rowsOf(signals) };
  });

  const first = await boosted(pages, names, ROUNDS[0]);
  for (const page of pages) {
    const company = companyOf(outlineOfSaved(page), page.chances);
    if (company[0]) more = Object.keys(company[0]);
    page.company = rowsOf(company);
  }
  const second = await boosted(pages, [...names, ...more], ROUNDS[1]);
  writeFileSync(join(ROOT, 'page', 'reading', 'forests.json'), `${JSON.stringify([first, second])}\n`);

  const results = pages.map((page) => ({
    type: page.type,
    ...score(toMarkdown(divide(outlineOfSaved(page), () => page.chances).main), page.text),
  }));
  const rows = [...new Set(pages.map(({ type }) => type))].map((type) => {
    const some = results.filter((result) => result.type === type);
    return [type, some.length, mean(some.map(({ f1 }) => f1)), mean(some.map(({ recall }) => Number(recall < 0.5)))];
  });
  rows.push(['Mean of the types', pages.length, mean(rows.map((row) => row[2])), mean(rows.map((row) => row[3]))]);
  printTable(
    ['Cross-validated', 'Pages', 'Mean F1', 'Lose over half'],
    rows.map(([type, count, f1, lost]) => [type, `${count}`, f1.toFixed(3), `${(lost * 100).toFixed(1)}%`]),
  );
});
