import { median, printTable } from '@/bench/report';
import type { BareBrowser } from '@/tests/support/bare-browser';
import { type Extractor, extract, show } from './extractors';

const RUNS = 3;
const repeat = (count: number, part: (n: number) => string): string =>
  Array.from({ length: count }, (_, n) => part(n)).join('');
const paragraph = (n: number): string =>
  `<p>Paragraph ${n} runs on, with commas and <a href="/${n}">a link</a>, for long enough to be read as a sentence of prose.</p>`;

/** Made-up pages. At size 1 each has about as many elements as a saved page: one to two thousand. */
const SHAPES: Record<string, (size: number) => string> = {
  article: (size) =>
    `<article>${repeat(60 * size, (n) => `<section><h2>Part ${n}</h2>${repeat(10, paragraph)}</section>`)}</article>`,
  'wide: one parent': (size) => repeat(750 * size, paragraph),
  'wide: one paragraph': (size) => `<p>${repeat(1500 * size, (n) => `<span>word ${n}</span> `)}</p>`,
  'deep: 50 levels, then 500': (size) => repeat(50 * size, () => `<div>${repeat(15, paragraph)}`),
  'one table': (size) => `<table>${repeat(150 * size, (row) => `<tr>${repeat(10, (n) => `<td>${row * n}`)}`)}</table>`,
  'many tables': (size) =>
    repeat(100 * size, (n) => `${paragraph(n)}<table><tr><th>A<th>B${repeat(3, () => '<tr><td>1<td>2')}</table>`),
  code: (size) => `<pre>${repeat(750 * size, (n) => `<span>let</span> x = <span>${n}</span>;\n`)}</pre>`,
};

async function timeOf(browser: BareBrowser, name: Extractor): Promise<number> {
  const times: number[] = [];
  for (let run = 0; run < RUNS; run++) times.push((await extract(browser, name, 'http://pages.test/')).ms);
  return median(times);
}

/** How much longer a page of ten times the size takes. */
export async function reportGrowth(browser: BareBrowser): Promise<void> {
  const rows: string[][] = [];
  for (const [shape, html] of Object.entries(SHAPES)) {
    const times: number[] = [];
    for (const size of [1, 10]) {
      await show(browser, `<!doctype html>${html(size)}`);
      times.push(await timeOf(browser, 'Sidehand'), await timeOf(browser, 'Sidehand, fetched'));
    }
    const growth = (small = 0, large = 0): string =>
      `${(large / small).toFixed(1)}× (${small.toFixed(0)} to ${large.toFixed(0)} ms)`;
    rows.push([shape, growth(times[0], times[2]), growth(times[1], times[3])]);
  }
  printTable(['Ten times the size', 'In a tab', 'Fetched'], rows);
}
