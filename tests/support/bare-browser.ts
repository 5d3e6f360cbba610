import { build } from 'esbuild';
import puppeteer, { type Page } from 'puppeteer-core';
import { type BrowserName, findBrowser, ROOT, SANDBOX_ARGS } from '@/scripts/browsers';
import { firefoxProxy, startNetwork } from './network';

/** A module's source as one script, which puts its exports on the global `bundled`. */
export async function bundle(source: string) {
  const { outputFiles } = await build({
    stdin: { contents: source, resolveDir: ROOT, loader: 'ts' },
    alias: { '@': ROOT },
    bundle: true,
    write: false,
    globalName: 'bundled',
    footer: { js: 'globalThis.bundled = bundled; void 0' },
  });
  return outputFiles.map(({ text }) => text).join('');
}

/** A browser without the extension, for code that needs only a document. Its whole internet is `network`. */
export async function openBareBrowser(name: BrowserName) {
  const network = await startNetwork();
  const chromeArgs = [...SANDBOX_ARGS, `--proxy-server=127.0.0.1:${network.port}`, '--proxy-bypass-list=<-loopback>'];
  const browser = await puppeteer.launch({
    browser: name,
    executablePath: await findBrowser(name),
    defaultViewport: { width: 1280, height: 800 },
    networkEnabled: false,
    args: name === 'chrome' ? [...chromeArgs, '--disable-features=HttpsUpgrades', '--disable-gpu'] : [],
    extraPrefsFirefox: firefoxProxy(network.port),
  });
  const page = await browser.newPage();
  return {
    network,
    page,
    version: await browser.version(),
    /** Runs a script apart from the page's own, as a content script runs: in Firefox, behind Xrays. */
    isolated<Result>(script: string) {
      const frame = page.mainFrame() as unknown as { isolatedRealm(): Pick<Page, 'evaluate'> };
      return frame.isolatedRealm().evaluate(script) as Promise<Result>;
    },
    async close() {
      await browser.close();
      await network.close();
    },
  };
}

export type BareBrowser = Awaited<ReturnType<typeof openBareBrowser>>;
