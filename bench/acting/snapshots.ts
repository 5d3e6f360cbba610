import { chromium, type Page } from 'playwright-core';
import { tokensOf } from '@/bench/o200k';
import { FOLDER, HEADERS, htmlOf, pagesIn } from '@/bench/reading/pages';
import { median, printTable } from '@/bench/report';
import { findBrowser } from '@/scripts/browsers';
import { bundle } from '@/tests/support/bare-browser';

const OURS = `import { serveDocument } from '@/page/actions/serve';
  import { scan } from '@/page/controls/scan';
  const serve = serveDocument();
  export function read() {
    const numbers = serve({ type: 'survey' }).unnumbered.map((_, index) => index + 1);
    return serve({ type: 'list', from: 1, numbers }).lines.join('\\n');
  }
  export const listed = () => new Set(scan().filter((item) => item.kind === 'control').map((item) => item.element));`;
const INTERACTIVE =
  /^\s*- '?(?:link|button|textbox|searchbox|checkbox|radio|switch|combobox|listbox|option|slider|spinbutton|tab|menuitem\w*|treeitem)\b.*\[ref=(\w+)\]/gm;

const sum = (values: number[]): number => values.reduce((total, value) => total + value, 0);

/** The first look at a freshly loaded page, with the injection and the trips to the browser. */
async function timed(page: Page, look: () => Promise<string>): Promise<{ text: string; ms: number }> {
  await page.goto('http://pages.test/', { timeout: 0 });
  await page.evaluate('document.documentElement.offsetHeight');
  const start = performance.now();
  const text = await look();
  return { text, ms: performance.now() - start };
}

/** For each of Playwright's interactive elements, whether that very element has a line in the controls view. */
async function coverage(page: Page, snapshot: string, script: string): Promise<boolean[]> {
  await page.evaluate(`${script}; globalThis.ours = bundled.listed(); void 0`);
  const isListed = (element: Element): boolean => (globalThis as unknown as { ours: Set<Element> }).ours.has(element);
  return Promise.all(
    [...snapshot.matchAll(INTERACTIVE)].map(([, ref]) =>
      page.locator(`aria-ref=${ref}`).evaluate(isListed, undefined, { timeout: 0 }),
    ),
  );
}

export async function reportSnapshots(limit: number): Promise<void> {
  const script = await bundle(OURS);
  const browser = await chromium.launch({ executablePath: await findBrowser('chrome') });
  const results = [];
  try {
    const page = await browser.newPage({ viewport: { width: 1280, height: 800 } });
    let body = '';
    await page.route('**', (route) =>
      route.request().url() === 'http://pages.test/' ? route.fulfill({ headers: HEADERS, body }) : route.abort(),
    );
    for (const saved of pagesIn(FOLDER).slice(0, limit)) {
      body = htmlOf(saved);
      const ours = await timed(page, async () => {
        await page.evaluate(script);
        return page.evaluate<string>('bundled.read()');
      });
      const theirs = await timed(page, () => page.ariaSnapshot({ mode: 'ai', timeout: 0 }));
      const found = await coverage(page, theirs.text, script);
      // Ours reaches the model inside JSON, so it pays for its escapes.
      const tokens = [tokensOf(JSON.stringify(ours.text)), tokensOf(theirs.text)];
      results.push({ tokens, ms: [ours.ms, theirs.ms], elements: [found.filter(Boolean).length, found.length] });
    }
  } finally {
    await browser.close();
  }

  const row = (label: string, key: 'tokens' | 'ms' | 'elements', total: typeof sum): string[] => {
    const [ours = 0, theirs = 0] = [0, 1].map((side) => total(results.map((result) => result[key][side])));
    return [label, ours.toFixed(0), theirs.toFixed(0), (ours / theirs).toFixed(3)];
  };
  printTable(
    [`${results.length} pages, Chromium ${browser.version()}`, 'Sidehand', 'Playwright', 'Ratio'],
    [
      row('Median tokens', 'tokens', median),
      row("Playwright's interactive elements", 'elements', sum),
      row('Median ms', 'ms', median),
    ],
  );
}
