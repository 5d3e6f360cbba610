// Real PDFs, read by our code in Node and by pdfplumber.
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { createServer } from 'vite';
import { run } from '@/bench/jobs/apps/application';
import { pythonWith } from '@/bench/python';
import { printTable } from '@/bench/report';
import { pipeTablesIn } from '@/lib/pipe-table';
import { ROOT } from '@/scripts/browsers';

const FOLDER = join(ROOT, '..', 'shared', 'data', 'files');

// pdf.js needs it, and Node 20 lacks it.
Promise.withResolvers ??= () => {
  const settlers = {};
  return { promise: new Promise((resolve, reject) => Object.assign(settlers, { resolve, reject })), ...settlers };
};

/** Digits count one by one, since pdfplumber spaces those of some files out. */
const wordsOf = (text: string) =>
  text
    .normalize('NFKC')
    .toLowerCase()
    .match(/\p{sc=Han}|[^\P{L}\p{sc=Han}]+|\p{N}/gu) ?? [];
const keyOf = (row: string[]) =>
  row
    .map((cell) => wordsOf(cell).join(''))
    .filter(Boolean)
    .join('|');

/** How many of `wanted` are among `found`, each counted as often as it is there. */
function shared(wanted: string[], found: string[]) {
  const left = new Map<string, number>();
  for (const item of found) left.set(item, (left.get(item) ?? 0) + 1);
  return wanted.filter((item) => left.set(item, (left.get(item) ?? 0) - 1).get(item) >= 0).length;
}

export async function reportPdfs() {
  if (!existsSync(FOLDER)) return console.log(`Skipped the PDFs: they are not in ${FOLDER}.\n`);
  const names = readdirSync(FOLDER).filter((name) => name.endsWith('.pdf'));
  const script = join(import.meta.dirname, 'plumber.py');
  const paths = names.map((name) => join(FOLDER, name));
  const { stdout } = await run(await pythonWith(['pdfplumber==0.11.7']), [script, ...paths], { maxBuffer: 2 ** 28 });
  // Our reader takes pdf.js's data files through Vite.
  const vite = await createServer({
    configFile: false,
    resolve: { alias: { '@': ROOT } },
    server: { middlewareMode: true, watch: null, ws: false },
    optimizeDeps: { noDiscovery: true },
  });
  const { readPdf } = await vite.ssrLoadModule('/parsers/pdf/read.ts');
  const counts: number[][] = [];
  for (const [index, theirs] of JSON.parse(stdout).entries()) {
    const { text } = await readPdf({ blob: new Blob([readFileSync(paths[index])]) });
    const [wanted, found] = [wordsOf(theirs.text), wordsOf(text)];
    const rows = theirs.rows.map(keyOf).filter((key) => key.includes('|'));
    counts.push([
      wanted.length,
      shared(wanted, found),
      found.length,
      rows.length,
      shared(rows, pipeTablesIn(text).flat().map(keyOf)),
    ]);
  }
  await vite.close();
  const all = counts.reduce((sums, each) => sums.map((sum, place) => sum + each[place]));
  const percent = (part: number, whole: number) => `${((part / whole) * 100).toFixed(1)}%`;
  printTable(
    [
      'Against pdfplumber',
      'Its words that we have',
      'Our words that it has',
      'Its table rows that we have, cell for cell',
    ],
    [...counts, all].map(([wanted, both, found, rows, same], index) => [
      names[index] ?? 'All',
      percent(both, wanted),
      percent(both, found),
      rows ? `${same} of ${rows}` : '',
    ]),
  );
}
