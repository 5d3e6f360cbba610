import type { Page } from 'puppeteer-core';

/**
 * Chrome forgets an extension that a debugger loaded, and its site permissions, when it quits.
 * Once reloaded from chrome://extensions, open in `settings`, it stays like one that was loaded by hand.
 */
export async function keepInstalled(settings: Page, id: string): Promise<void> {
  await settings.evaluate(`(async () => {
    await chrome.developerPrivate.updateProfileConfiguration({ inDeveloperMode: true });
    const failure = await chrome.developerPrivate.reload('${id}', { failQuietly: true, populateErrorForUnpacked: true });
    if (failure) throw new Error(failure.error);
  })()`);
  // Until its worker is registered, the extension hears no event.
  await settings.goto(`chrome-extension://${id}/manifest.json`);
  await settings.waitForFunction(
    `navigator.serviceWorker.getRegistration().then((worker) => worker?.active?.state === 'activated')`,
    { polling: 50 },
  );
}
