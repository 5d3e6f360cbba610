import { tokensOf } from '@/bench/o200k';
import { mean, median, printTable, standardError } from '@/bench/report';
import type { BareBrowser } from '@/tests/support/bare-browser';
import { EXTRACTORS, type Extractor, extract, show } from './extractors';
import { FOLDER, htmlOf, loadScorer, pagesIn } from './pages';

interface Result {
  extractor: Extractor;
  type: string;
  f1: number;
  lost: number;
  tokens: number;
  ms: number;
}

const percent = (share: number): string => `${(share * 100).toFixed(1)}%`;

/** Runs every extractor on the saved pages, and prints aggregates only. */
export async function reportQuality(browser: BareBrowser): Promise<void> {
  const { score } = await loadScorer();
  const pages = pagesIn(FOLDER);
  const results: Result[] = [];
  for (const page of pages) {
    await show(browser, htmlOf(page));
    // Ours goes first, so it pays for whatever the browser had left undone.
    for (const extractor of EXTRACTORS) {
      const { text, ms } = await extract(browser, extractor, page.url);
      const { f1, recall } = score(text, page.text);
      results.push({ extractor, type: page.type, f1, lost: Number(recall < 0.5), tokens: tokensOf(text), ms });
    }
  }

  const column = (name: Extractor, key: 'f1' | 'lost' | 'tokens' | 'ms', type?: string): number[] =>
    results
      .filter((result) => result.extractor === name && (!type || result.type === type))
      .map((result) => result[key]);
  const lead = (type?: string): string => {
    const theirs = column('Defuddle', 'f1', type);
    const gaps = column('Sidehand', 'f1', type).map((f1, index) => f1 - (theirs[index] ?? 0));
    return `${mean(gaps) < 0 ? '' : '+'}${mean(gaps).toFixed(3)} ± ${standardError(gaps).toFixed(3)}`;
  };
  const f1Row = (label: string, type?: string): string[] => [
    label,
    ...EXTRACTORS.map((name) => mean(column(name, 'f1', type)).toFixed(3)),
    lead(type),
  ];
  const medianRow = (label: string, key: 'tokens' | 'ms'): string[] => [
    label,
    ...EXTRACTORS.map((name) => median(column(name, key)).toFixed(0)),
    `${(median(column('Sidehand', key)) / median(column('Defuddle', key))).toFixed(2)}×`,
  ];

  printTable(
    [`${pages.length} pages`, ...EXTRACTORS, 'Sidehand against Defuddle'],
    [
      f1Row('Mean F1'),
      ['Lose over half', ...EXTRACTORS.map((name) => percent(mean(column(name, 'lost')))), ''],
      medianRow('Median tokens', 'tokens'),
      medianRow('Median ms', 'ms'),
      ...[...new Set(pages.map(({ type }) => type))].map((type) => f1Row(`F1, ${type}`, type)),
    ],
  );
  console.log(`The reference texts have a median of ${median(pages.map(({ text }) => tokensOf(text)))} tokens.\n`);
}
