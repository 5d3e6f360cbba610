import puppeteer, { type Browser } from 'puppeteer-core';
import { FIREFOX_ID } from '@/schema/extension';
import { buildFolder, FIREFOX_KEEPS_DATA, FIREFOX_UUID, findBrowser } from '@/scripts/browsers';
import type { Driver, LaunchOptions, PanelSurface } from './browser-driver';
import { firefoxProxy } from './network';
import { pageSurface, until } from './view';

const origin = `moz-extension://${FIREFOX_UUID}`;
const BUTTON_ID = `${FIREFOX_ID.replace(/[^\w-]/g, '_')}-BAP`;
const EXTENSION = `WebExtensionPolicy.getByID('${FIREFOX_ID}').extension`;
const SIDEBAR = `SidebarController.browser.contentDocument?.getElementById('webext-panels-browser')`;

const FRUGAL_PREFS = {
  // Each new tab would otherwise start a process.
  'dom.ipc.processCount': 1,
  // Compiles a function when it is called. Otherwise each new background compiles all of its script first.
  'dom.script_loader.delazification.strategy': 0,
  'browser.newtab.preload': false,
  'browser.sessionstore.max_tabs_undo': 0,
  'places.history.enabled': false,
  'ui.caretBlinkTime': 0,
};

/**
 * WebDriver cannot see the sidebar, so this privileged script is loaded into it.
 * Input made here takes the same path through the browser as a user's.
 */
const SIDEBAR_AGENT = `
  const keyboard = () => {
    const processor = Cc['@mozilla.org/text-input-processor;1'].createInstance(Ci.nsITextInputProcessor);
    processor.beginInputTransactionForTests(content);
    return processor;
  };
  const sandboxes = new WeakMap();
  const actions = {
    run(expression) {
      if (!sandboxes.has(content.document)) {
        sandboxes.set(content.document,
          Cu.Sandbox(content, { sandboxPrototype: content, wantXrays: false, sameZoneAs: content }));
      }
      return Cu.evalInSandbox(expression, sandboxes.get(content.document));
    },
    click([x, y]) {
      for (const type of ['mousemove', 'mousedown', 'mouseup']) {
        content.synthesizeMouseEvent(type, x, y, { button: 0, clickCount: type === 'mousemove' ? 0 : 1 });
      }
    },
    insertText: (text) => void keyboard().commitCompositionWith(text),
    press(keys) {
      const processor = keyboard();
      const events = keys.map((name) => {
        const key = name === 'Space' ? ' ' : name;
        return new content.KeyboardEvent('', { key, keyCode: key.length === 1 ? key.toUpperCase().charCodeAt(0) : 0 });
      });
      for (const event of events) processor.keydown(event);
      for (const event of events.reverse()) processor.keyup(event);
    },
  };
  addMessageListener('test:ask', async ({ data: { id, action, argument } }) => {
    try {
      sendAsyncMessage('test:' + id, { value: await actions[action](argument) });
    } catch (error) {
      sendAsyncMessage('test:' + id, { error: String(error) });
    }
  });`;

/** Gives a function that runs the body of an async function in the browser's own window. */
export async function browserWindow(browser: Browser) {
  // biome-ignore lint/suspicious/noExplicitAny: puppeteer does not publish its WebDriver BiDi connection
  const { connection } = browser as any;
  const tree = await connection.send('browsingContext.getTree', { 'moz:scope': 'chrome' });
  const target = { context: tree.result.contexts[0].context };
  return async (body: string) => {
    const expression = `(async () => JSON.stringify({ value: await (async () => { ${body} })() }))()`;
    const { result } = await connection.send('script.evaluate', { expression, target, awaitPromise: true });
    if (result.type === 'exception') throw new Error(result.exceptionDetails.text);
    return JSON.parse(result.result.value).value;
  };
}

async function findSidebar(inWindow: Awaited<ReturnType<typeof browserWindow>>): Promise<PanelSurface> {
  await until('the sidebar to open', () =>
    inWindow(`const sidebar = ${SIDEBAR};
      return SidebarController.isOpen && sidebar?.currentURI?.spec.startsWith('${origin}') &&
        !sidebar.webProgress.isLoadingDocument`),
  );
  const agentUrl = `data:,${encodeURIComponent(SIDEBAR_AGENT)}`;
  await inWindow(`${SIDEBAR}.messageManager.loadFrameScript(${JSON.stringify(agentUrl)}, false)`);

  async function ask(action: string, argument: unknown) {
    const id = crypto.randomUUID();
    const { value, error } = await inWindow(`
      const sidebar = ${SIDEBAR};
      const { messageManager } = sidebar;
      if (${action !== 'run'}) sidebar.focus();
      return new Promise((resolve) => {
        messageManager.addMessageListener('test:${id}', function reply({ data }) {
          messageManager.removeMessageListener('test:${id}', reply);
          resolve(data);
        });
        messageManager.sendAsyncMessage('test:ask', ${JSON.stringify({ id, action, argument })});
      })`);
    if (error) throw new Error(error);
    return value;
  }

  return {
    run: (expression) => ask('run', expression),
    click: (x, y) => ask('click', [x, y]),
    insertText: (text) => ask('insertText', text),
    press: (keys) => ask('press', keys),
    close: () => inWindow('SidebarController.hide()'),
    setLook: ({ width, height = 720, scheme }) =>
      inWindow(`const sidebar = ${SIDEBAR};
        sidebar.style.minWidth = sidebar.style.maxWidth = '${width ? `${width}px` : ''}';
        sidebar.style.minHeight = sidebar.style.maxHeight = '${width ? `${height}px` : ''}';
        sidebar.browsingContext.prefersColorSchemeOverride = '${scheme ?? 'none'}'`),
    async screenshot() {
      const url = await inWindow(`
        const bitmap = await ${SIDEBAR}.browsingContext.currentWindowGlobal.drawSnapshot(null, 1, 'white');
        const canvas = Object.assign(document.createElement('canvas'), { width: bitmap.width, height: bitmap.height });
        canvas.getContext('2d').drawImage(bitmap, 0, 0);
        return canvas.toDataURL()`);
      return Buffer.from(url.split(',')[1], 'base64');
    },
  };
}

export async function launchFirefox({
  profile,
  proxyPort,
  directPorts,
  language,
  screen,
  frugal,
}: LaunchOptions): Promise<Driver> {
  const browser = await puppeteer.launch({
    browser: 'firefox',
    executablePath: await findBrowser('firefox'),
    userDataDir: profile,
    headless: !screen,
    env: { ...process.env, ...screen?.env },
    acceptInsecureCerts: true,
    defaultViewport: null,
    networkEnabled: false,
    args: ['--remote-allow-system-access', '--width=1280', '--height=900'],
    extraPrefsFirefox: {
      ...FIREFOX_KEEPS_DATA,
      'extensions.webextOptionalPermissionPrompts': Boolean(screen),
      ...firefoxProxy(proxyPort),
      'network.proxy.no_proxies_on': directPorts.map((port) => `127.0.0.1:${port}`).join(','),
      'network.proxy.allow_bypass': false,
      'network.dns.forceResolve': '127.0.0.1',
      'network.trr.mode': 5,
      'security.allow_parent_unrestricted_js_loads': true,
      'security.allow_unsafe_subscript_loads': true,
      'sidebar.animation.enabled': false,
      // Spinners and spare processes would take much of a small machine.
      'ui.prefersReducedMotion': 1,
      'dom.ipc.processPrelaunch.enabled': false,
      ...(frugal && FRUGAL_PREFS),
    },
  });
  const inWindow = await browserWindow(browser);
  // An extension follows Firefox's own language, which must be an available one. That spares a language pack.
  if (language !== 'en-US') {
    await inWindow(`Services.locale.availableLocales = ['${language}', 'en-US'];
      Services.locale.requestedLocales = ['${language}']`);
  }
  await browser.installExtension(buildFolder('firefox'));

  async function clearData(...kinds: string[]) {
    const flags = kinds.map((kind) => `Ci.nsIClearDataService.${kind}`).join(' | ');
    await inWindow(`await new Promise((done) => Services.clearData.deleteData(${flags}, done))`);
  }

  return {
    browser,
    origin,
    async openExtensionPage(path) {
      const page = await browser.newPage();
      const url = `${origin}/${path}`;
      // WebDriver reports no load event for an extension's page, so `goto` would never return.
      page.goto(url, { timeout: 0 }).catch(() => {});
      await until(url, () =>
        page
          .evaluate(`location.protocol === 'moz-extension:' && document.readyState === 'complete'`)
          .catch(() => false),
      );
      return page;
    },
    // A temporary add-on is installed at each launch, and without a screen a preference answers its prompts.
    async finishInstall() {},
    tabSurface: pageSurface,
    clickToolbarButton: () =>
      until('the toolbar button', () =>
        inWindow(`const button = document.getElementById('${BUTTON_ID}'); button?.click(); return !!button`),
      ),
    async chooseInContextMenu(page, selector, title) {
      await page.click(selector, { button: 'right' });
      await until('the context menu', () =>
        inWindow(`const menu = document.getElementById('contentAreaContextMenu');
          const item = menu.state === 'open' && menu.querySelector('[label="${title}"]');
          if (item) [item.doCommand(), menu.hidePopup()];
          return !!item`),
      );
    },
    findPanel: () => findSidebar(inWindow),
    grantHosts: (origins) =>
      inWindow(`
        const { ExtensionPermissions } = ChromeUtils.importESModule('resource://gre/modules/ExtensionPermissions.sys.mjs');
        await ExtensionPermissions.add('${FIREFOX_ID}', ${JSON.stringify({ permissions: [], origins })}, ${EXTENSION})`),
    forgetSites: () => clearData('CLEAR_COOKIES', 'CLEAR_DOM_QUOTA'),
    clearCache: () => clearData('CLEAR_NETWORK_CACHE'),
    // Firefox calls a suspension off if an event reaches the background in the middle of it.
    killWorker: () =>
      until('the background to end', () =>
        inWindow(`await ${EXTENSION}.terminateBackground({ disableResetIdleForTest: true, ignoreDevToolsAttached: true });
          return ${EXTENSION}.backgroundState !== 'running'`),
      ),
  };
}
