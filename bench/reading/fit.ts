// Fits page/reading/weights.ts to the tuning pages, and cross-validates the result. Run by hand.

import { mean, printTable } from '@/bench/report';
import { type Signals, WEIGHTS } from '@/page/reading/weights';
import { bundle, openBareBrowser } from '@/tests/support/bare-browser';
import { show } from './extractors';
import { type Example, fitLogistic } from './logistic';
import { htmlOf, loadScorer, pagesOf, type SavedPage } from './pages';

const FOLDS = 6;
const PENALTY = 0.06;
const RUN_WORDS = 4;
const NAMES = Object.keys(WEIGHTS) as (keyof Signals)[];

const script = await bundle(`
  import { claimsOf } from '@/page/reading/claims';
  import { liveLook } from '@/page/reading/live';
  import { toMarkdown } from '@/page/reading/markdown';
  import { outlineOf } from '@/page/reading/outline';
  import { divide } from '@/page/reading/select';
  import { signalsOf } from '@/page/reading/signals';
  import { visibleTree } from '@/page/reading/tree';
  const root = document.documentElement;
  const outlineAt = (url) => outlineOf(visibleTree(root, liveLook(root, window)), claimsOf(document, url, document.title));
  export const extract = (url, weights) => toMarkdown(divide(outlineAt(url), weights).main);
  export function describe(url) {
    const outline = outlineAt(url);
    return signalsOf(outline).map((signals, index) => ({ signals, text: outline.texts[index].text }));
  }`);
const { score, words } = await loadScorer();

const runsOf = (all: string[]): string[] =>
  all.slice(RUN_WORDS - 1).map((_, index) => all.slice(index, index + RUN_WORDS).join(' '));

function counted(runs: string[]): Map<string, number> {
  const counts = new Map<string, number>();
  for (const run of runs) counts.set(run, (counts.get(run) ?? 0) + 1);
  return counts;
}

/** Labels each text with the share of its words that the reference has. Copies of a passage share its credit. */
function examplesOf(texts: { signals: Signals; text: string }[], page: SavedPage): Example[] {
  const parts = texts.map(({ signals, text }) => ({ signals, own: words(text) }));
  const [shown, reference] = [parts.flatMap(({ own }) => own), words(page.text)];
  const runs = runsOf(shown);
  const [wanted, present] = [counted(runsOf(reference)), counted(runs)];
  const credit = runs.map((run) => Math.min(1, (wanted.get(run) ?? 0) / (present.get(run) ?? 1)));
  const covered = shown.map((_, index) => Math.max(0, ...credit.slice(Math.max(0, index - RUN_WORDS + 1), index + 1)));
  return parts.map(({ signals, own }) => ({
    inputs: NAMES.map((name) => signals[name]),
    label: mean(covered.splice(0, own.length)) || 0,
    // Every page counts about the same, however long.
    weight: own.length / Math.sqrt(shown.length * reference.length),
  }));
}

function weightsFrom(examples: Example[][]): Record<string, number> {
  const fitted = fitLogistic(examples.flat(), PENALTY);
  return Object.fromEntries(NAMES.map((name, index) => [name, Number(fitted[index]?.toFixed(2))]));
}

const browser = await openBareBrowser('chrome');
async function callOn<Result>(page: SavedPage, name: string, weights = {}): Promise<Result> {
  await show(browser, htmlOf(page));
  return browser.isolated(`${script}; bundled.${name}(${JSON.stringify(page.url)}, ${JSON.stringify(weights)})`);
}

try {
  const pages = pagesOf('tuning');
  const examples: Example[][] = [];
  for (const page of pages) examples.push(examplesOf(await callOn(page, 'describe'), page));
  console.log(weightsFrom(examples));

  const results: { type: string; f1: number; recall: number }[] = [];
  for (let fold = 0; fold < FOLDS; fold++) {
    const weights = weightsFrom(examples.filter((_, index) => index % FOLDS !== fold));
    for (const page of pages.filter((_, index) => index % FOLDS === fold))
      results.push({ type: page.type, ...score(await callOn(page, 'extract', weights), page.text) });
  }
  const row = (type: string): string[] => {
    const some = results.filter((result) => type === 'all' || result.type === type);
    return [type, mean(some.map(({ f1 }) => f1)).toFixed(3), `${some.filter(({ recall }) => recall < 0.5).length}`];
  };
  printTable(
    ['Cross-validated', 'Mean F1', 'Lose over half'],
    ['all', ...new Set(pages.map(({ type }) => type))].map(row),
  );
} finally {
  await browser.close();
}
