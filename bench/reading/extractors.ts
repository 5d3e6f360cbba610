import { type BareBrowser, bundle } from '@/tests/support/bare-browser';
import { HEADERS } from './pages';

const OURS = `import { extractContent } from '@/page/extract';`;

/** Each is a module whose `run` is timed. The peers have their default settings. */
const SOURCES = {
  Sidehand: `${OURS} export const run = (url) => extractContent(document, url).text;`,
  'Sidehand, fetched': `${OURS}
    const inert = new DOMParser().parseFromString(document.documentElement.outerHTML, 'text/html');
    export const run = (url) => extractContent(inert, url).text;`,
  Defuddle: `import Defuddle from 'defuddle/full';
    export const run = (url) => new Defuddle(document, { url, markdown: true, useAsync: false }).parse().content;`,
  Readability: `import { Readability } from '@mozilla/readability';
    export const run = () => new Readability(document.cloneNode(true)).parse()?.textContent ?? '';`,
};

export type Extractor = keyof typeof SOURCES;
export const EXTRACTORS = Object.keys(SOURCES) as Extractor[];

const scripts = new Map<Extractor, string>();

export async function show({ network, page }: BareBrowser, html: string): Promise<void> {
  network.reset();
  network.mount({ 'pages.test': () => new Response(html, { headers: HEADERS }) });
  await page.goto('http://pages.test/', { timeout: 0 });
  await page.evaluate('document.documentElement.offsetHeight');
}

/** One run on the page that is shown, freshly injected, as it is in a tab. Timed by the page's thread, so other load matters less. */
export async function extract(
  browser: BareBrowser,
  name: Extractor,
  url: string,
): Promise<{ text: string; ms: number }> {
  const script = scripts.get(name) ?? (await bundle(SOURCES[name]));
  scripts.set(name, script);
  await browser.isolated(script);
  const session = await browser.page.createCDPSession();
  await session.send('Performance.enable', { timeDomain: 'threadTicks' });
  const threadMs = async (): Promise<number> => {
    const { metrics } = await session.send('Performance.getMetrics');
    return (metrics.find((metric) => metric.name === 'ThreadTime')?.value ?? Number.NaN) * 1000;
  };
  const start = await threadMs();
  const text = await browser.isolated<string>(`bundled.run(${JSON.stringify(url)})`);
  const ms = (await threadMs()) - start;
  await session.detach();
  return { text, ms };
}
