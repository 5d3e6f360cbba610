import puppeteer, { type CDPSession, type Page, type Target } from 'puppeteer-core';
import { ALL_SITES } from '@/schema/extension';
import { buildFolder, findBrowser, SANDBOX_ARGS } from '@/scripts/browsers';
import { keepInstalled } from '@/scripts/chrome-install';
import type { Driver, LaunchOptions } from './browser-driver';
import { pageSurface, type Surface, until } from './view';

/** Fewer processes, and no animations or helpers of the browser's own. */
const FRUGAL_ARGS = [
  '--in-process-gpu',
  '--enable-features=NetworkServiceInProcess2',
  '--animation-duration-scale=0',
  '--wm-window-animations-disabled',
  '--disable-features=InitialWebUI,Glic,SegmentationPlatform,AutofillServerCommunication,LensOverlay,HistoryEmbeddings,PageContentAnnotations,TabHoverCardImages',
];

function surfaceOf(page: Page): Surface {
  return { ...pageSurface(page), insertText: (text) => page.keyboard.sendCharacter(text) };
}

async function inSession(target: Page | Target, use: (session: CDPSession) => Promise<unknown>) {
  const session = await target.createCDPSession();
  await use(session);
  await session.detach();
}

export async function launchChrome({
  profile,
  fresh,
  proxyPort,
  directPorts,
  language,
  screen,
  frugal,
}: LaunchOptions): Promise<Driver> {
  const browser = await puppeteer.launch({
    executablePath: await findBrowser('chrome'),
    userDataDir: profile,
    headless: !screen,
    pipe: true,
    // Under a test's own timeout, so that a call that hangs is named.
    protocolTimeout: frugal ? 90_000 : undefined,
    enableExtensions: true,
    defaultViewport: null,
    // A debugger that listens to the network slows every request, and the proxy logs them anyway.
    networkEnabled: false,
    issuesEnabled: false,
    // Linux takes the language from here, and Windows from --lang.
    env: { ...process.env, ...screen?.env, LANGUAGE: language.replace('-', '_') },
    args: [
      ...SANDBOX_ARGS,
      ...(frugal ? FRUGAL_ARGS : []),
      `--lang=${language}`,
      `--proxy-server=127.0.0.1:${proxyPort}`,
      `--proxy-bypass-list=${['<-loopback>', ...directPorts.map((port) => `127.0.0.1:${port}`)].join(';')}`,
      '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1',
      '--ignore-certificate-errors',
      '--disable-features=HttpsUpgrades,HttpsFirstBalancedModeAutoEnable,NetworkTimeServiceQuerying,SpareRendererForSitePerProcess',
      '--disable-component-update',
      '--disable-gpu',
      // Without a graphics card, a spinner takes a whole core.
      '--force-prefers-reduced-motion',
      '--no-pings',
      '--window-size=1280,900',
    ],
  });
  const extension = fresh
    ? await browser.installExtension(buildFolder('chrome'))
    : await until('the extension', async () =>
        [...(await browser.extensions()).values()].find(({ name }) => name === 'Sidehand'),
      );
  const { id } = extension;
  const origin = `chrome-extension://${id}`;

  async function openPage(url: string) {
    const page = await browser.newPage();
    await page.goto(url);
    return page;
  }

  return {
    browser,
    origin,
    openExtensionPage: (path) => openPage(`${origin}/${path}`),
    async finishInstall() {
      const settings = await openPage('chrome://extensions');
      // Headless Chrome cannot show its prompt. This grants nothing yet: the extension must still ask for each site.
      for (const pattern of screen ? [] : ALL_SITES) {
        await settings.evaluate(`chrome.developerPrivate.addHostPermission('${id}', '${pattern}')`);
      }
      await keepInstalled(settings, id);
      // This may be the last tab, and a real window would close with it.
      await (screen ? settings.goto('about:blank') : settings.close());
    },
    tabSurface: surfaceOf,
    async clickToolbarButton() {
      const current = await until('a current tab', async () => {
        for (const page of await browser.pages()) {
          if (await page.evaluate(`!document.hidden && location.pathname !== '/sidepanel.html'`)) return page;
        }
      });
      await extension.triggerAction(current);
    },
    // Headless Chrome has no menu, so the event is raised in the worker. That gives no access to the tab, as a click would.
    async chooseInContextMenu(page, selector, title) {
      await page.$eval(selector, (field) => (field as HTMLElement).focus());
      const target = await browser.waitForTarget(
        (each) => each.type() === 'service_worker' && each.url().startsWith(origin),
      );
      const click = JSON.stringify({ menuItemId: title, pageUrl: page.url(), frameId: 0 });
      const expression = `chrome.tabs.query({ active: true }).then(([tab]) => void chrome.contextMenus.onClicked.dispatch(${click}, tab))`;
      await inSession(target, (session) =>
        session.send('Runtime.evaluate', { expression, awaitPromise: true, userGesture: true }),
      );
    },
    async findPanel() {
      const target = await browser.waitForTarget((each) => each.url().startsWith(`${origin}/sidepanel.html`));
      const page = await target.asPage();
      return {
        ...surfaceOf(page),
        async close() {
          await page.evaluate('void setTimeout(() => window.close())');
          await until('the panel to close', () => !browser.targets().includes(target));
        },
        async setLook({ width, height = 720, scheme }) {
          await page.setViewport(width ? { width, height } : null);
          await page.emulateMediaFeatures(scheme && [{ name: 'prefers-color-scheme', value: scheme }]);
        },
        screenshot: () => page.screenshot(),
      };
    },
    async grantHosts(origins, extensionPage) {
      await extensionPage.evaluate(`chrome.permissions.request(${JSON.stringify({ origins })})`);
    },
    forgetSites: (origins, extensionPage) =>
      inSession(extensionPage, async (session) => {
        await Promise.all([
          session.send('Network.clearBrowserCookies'),
          ...origins.map((origin) => session.send('Storage.clearDataForOrigin', { origin, storageTypes: 'all' })),
        ]);
      }),
    clearCache: (extensionPage) => inSession(extensionPage, (session) => session.send('Network.clearBrowserCache')),
    killWorker: (extensionPage) =>
      inSession(extensionPage, async (session) => {
        await session.send('ServiceWorker.enable');
        await session.send('ServiceWorker.stopAllWorkers');
      }),
  };
}
