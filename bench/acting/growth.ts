import { median, printTable } from '@/bench/report';
import { chosenBrowsers } from '@/scripts/browsers';
import { showPage } from '@/tests/acting/support';
import { type BareBrowser, openBareBrowser } from '@/tests/support/bare-browser';

const SIZES = [1500, 15_000];
const RUNS = 3;
const row = (n: number): string =>
  `<tr><td><input type="checkbox" id="c${n}"><label for="c${n}">Pick</label><td><a href="/${n}">Order ${n}</a><td>Oslo<td><button>Edit</button>`;

async function firstListing(browser: BareBrowser, rows: number): Promise<number> {
  const page = await showPage(browser, '<table></table>');
  const html = Array.from({ length: rows }, (_, n) => row(n)).join('');
  await page.state(`(document.querySelector('table').innerHTML = ${JSON.stringify(html)}, document.body.offsetHeight)`);
  const start = performance.now();
  await page.changes();
  return performance.now() - start;
}

/** How much longer the controls of a table of ten times the rows take. */
export async function reportGrowth(): Promise<void> {
  const lines: string[][] = [];
  for (const name of chosenBrowsers()) {
    const browser = await openBareBrowser(name);
    const times = SIZES.map((): number[] => []);
    for (let run = 0; run < RUNS; run++)
      for (const [index, size] of SIZES.entries()) times[index].push(await firstListing(browser, size));
    await browser.close();
    const [small, large] = times.map(median);
    lines.push([name, `${(large / small).toFixed(1)}× (${small.toFixed(0)} to ${large.toFixed(0)} ms)`]);
  }
  printTable(['Controls of a table', 'From 1,500 rows to 15,000'], lines);
}
