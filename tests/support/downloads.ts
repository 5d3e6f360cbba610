import { mkdtemp, readdir, readFile, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { onTestFinished } from 'vitest';
import type { App } from './browser-app';
import { browserWindow } from './browser-firefox';
import type { View } from './view';

/** Clicks, and returns the file that the page then hands to the browser, which is kept from saving it. */
export async function downloadBy(view: View, button: string) {
  await view.evaluate(() => {
    const offered = new Promise((resolve) => {
      HTMLAnchorElement.prototype.click = async function () {
        const bytes = new Uint8Array(await (await fetch(this.href)).arrayBuffer());
        resolve({ name: this.download, bytes: [...bytes] });
      };
    });
    Object.assign(window, { offered });
  });
  await view.click(button);
  const { name, bytes } = await view.evaluate(() => Reflect.get(window, 'offered'));
  return { name, content: Buffer.from(bytes) };
}

/** Has the browser save its downloads in a folder that ends with the test. Gives what is there, by name. */
export async function savedDownloads({ name, browser }: App) {
  const folder = await mkdtemp(join(tmpdir(), 'sidehand-downloads-'));
  onTestFinished(() => rm(folder, { recursive: true, force: true }));
  if (name === 'chrome') {
    const session = await browser.target().createCDPSession();
    await session.send('Browser.setDownloadBehavior', { behavior: 'allow', downloadPath: folder });
  } else {
    const inWindow = await browserWindow(browser);
    await inWindow(`Services.prefs.setIntPref('browser.download.folderList', 2);
      Services.prefs.setStringPref('browser.download.dir', ${JSON.stringify(folder)});
      Services.prefs.setBoolPref('browser.download.alwaysOpenPanel', false);`);
  }
  const read = async (file: string) => [file, await readFile(join(folder, file), 'utf8').catch(() => '')];
  return async () => Object.fromEntries(await Promise.all((await readdir(folder)).map(read)));
}
