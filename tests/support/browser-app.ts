import { mkdir, mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import type { Page } from 'puppeteer-core';
import type { Browser as Extension } from 'wxt/browser';
import { messageName } from '@/lib/words';
import { BUILT_IN_HOSTS } from '@/schema/extension';
import type { Entry } from '@/schema/journal/entries';
import type { BrowserName } from '@/scripts/browsers';
import { launchChrome } from './browser-chrome';
import { readTables, replaceTables, type Tables } from './browser-database';
import type { Driver, LaunchOptions, Look, PanelSurface } from './browser-driver';
import { launchFirefox } from './browser-firefox';
import { type Network, startNetwork } from './network';
import { type Panel, panel } from './panel';
import { MODEL_NAME, scriptedModel } from './scripted-model';
import { imitatedServices } from './services';
import { until, type View, view } from './view';

declare const chrome: typeof Extension;

export const MODEL_HOST = 'model.test';
export const MODEL_KEY = 'sk-test-Zq81mVt0aLx7';

const NOTHING: { tables: Tables; hosts: string[] } = { tables: {}, hosts: [] };

export type Tab = View & {
  page: Page;
  activate(): Promise<void>;
  goto(url: string): Promise<void>;
  close(): Promise<void>;
};

/** A tab that only hands an address to another program closes by itself. */
function unlessGone(error: Error) {
  if (!/No target with given id|no such frame|closed/i.test(error.message)) throw error;
}

/** Chrome forgets the request if the tab commits another page at that moment, and then it must be made again. */
async function close(page: Page) {
  const again = (): void => void page.close().catch(() => {});
  page.on('framenavigated', again);
  await page.close().catch(unlessGone);
}

/** The production build in a real browser, whose only network is `network`. */
export class App {
  network!: Network;
  model = scriptedModel();
  readonly services = imitatedServices();
  /** The address of the page that the extension opened by itself on install. */
  openedOnInstall = '';
  private driver!: Driver;
  private profile = '';
  private surface?: PanelSurface;
  /** A background tab on the extension's origin that runs none of its code. */
  private inspector!: Tab;
  private blank!: Tab;
  private baseline = NOTHING;

  constructor(
    readonly name: BrowserName,
    private readonly directPorts: number[] = [],
    private readonly language = 'en-US',
    private readonly place: Pick<LaunchOptions, 'screen' | 'frugal'> & { profilesIn?: string } = {},
  ) {}

  get browser() {
    return this.driver.browser;
  }

  get origin() {
    return this.driver.origin;
  }

  get panel(): Panel {
    if (!this.surface) throw new Error('The panel is closed. Call openPanel() first.');
    return panel(view(this.surface), (names) => readTables(this.inspector, names));
  }

  async start() {
    this.network = await startNetwork();
    this.mountDefaults();
    this.profile = await mkdtemp(join(this.place.profilesIn ?? tmpdir(), `sidehand-${this.name}-`));
    await this.launch(true);
    return this;
  }

  async stop() {
    await this.driver?.browser.close();
    await this.network.close();
    await rm(this.profile, { recursive: true, force: true, maxRetries: 3 });
  }

  /** Quits the browser and starts it on the same profile, with the panel closed. */
  async restart() {
    await this.browser.close();
    await this.launch(false);
  }

  private async launch(fresh: boolean) {
    const launch = this.name === 'chrome' ? launchChrome : launchFirefox;
    this.surface = undefined;
    this.driver = await launch({
      profile: this.profile,
      fresh,
      proxyPort: this.network.port,
      directPorts: this.directPorts,
      language: this.language,
      screen: this.place.screen,
      frugal: this.place.frugal,
    });
    if (fresh) {
      // That page takes the focus, so let it open before a test begins.
      this.openedOnInstall = await (await this.findTab(this.origin)).evaluate(() => location.href);
      await this.driver.finishInstall();
    }
    this.inspector = this.tab(await this.driver.openExtensionPage('manifest.json'));
    this.blank = this.tab(await this.browser.newPage());
  }

  /** Makes the present tables and host permissions the ones that `reset` returns to. */
  async keepAsBaseline() {
    this.baseline = { tables: await readTables(this.inspector), hosts: await this.grantedHosts() };
  }

  /** Back to the baseline: one blank tab, the panel closed, a new worker, a new script and an empty request log. */
  async reset({ asInstalled = false } = {}) {
    const { tables, hosts } = asInstalled ? NOTHING : this.baseline;
    await this.closePanel();
    const kept = [this.inspector.page, this.blank.page];
    for (const page of await this.browser.pages()) if (!kept.includes(page)) await close(page);
    await this.blank.activate();
    await this.inExtension(() => chrome.alarms.clearAll());
    const granted = await this.grantedHosts();
    await this.revokeHosts(granted.filter((host) => !hosts.includes(host)));
    await this.grantHosts(hosts.filter((host) => !granted.includes(host)));
    await this.forgetSites();
    await this.killWorker();
    await replaceTables(this.inspector, tables);
    await this.inExtension(async () => {
      localStorage.clear();
      await Promise.all([chrome.storage.local.clear(), chrome.storage.session.clear()]);
      await chrome.action.setBadgeText({ text: '' });
      // Chrome's parser page outlives a worker that is killed.
      if (await chrome.offscreen?.hasDocument()) await chrome.offscreen.closeDocument();
    });
    this.model = scriptedModel();
    this.services.reset();
    this.network.reset();
    this.mountDefaults();
  }

  private async forgetSites() {
    const origins = new Set(this.network.requests().map(({ url }) => new URL(url).origin));
    await this.driver.forgetSites([...origins], this.inspector.page);
    // Chrome has been seen never to finish this, and few tests leave anything to clear.
    if (this.network.takeCacheFilled() || this.directPorts.length) await this.driver.clearCache(this.inspector.page);
  }

  private mountDefaults() {
    this.network.mount({ ...this.services.hosts, [MODEL_HOST]: (request) => this.model.handler(request) });
  }

  private tab(page: Page): Tab {
    return {
      ...view(this.driver.tabSurface(page)),
      page,
      activate: () => page.bringToFront(),
      goto: async (url) => void (await page.goto(url)),
      close: () => page.close(),
    };
  }

  /** Opens a tab and makes it the current one. */
  async openTab(url: string) {
    const tab = this.tab(await this.browser.newPage());
    await tab.goto(url);
    return tab;
  }

  /** Waits for a tab whose address starts so, such as one that the extension opens. */
  async findTab(start: string) {
    const page = await until(`a tab at ${start}`, async () => {
      for (const page of await this.browser.pages()) {
        // Firefox does not tell puppeteer the address of an extension's page.
        const address = await page.evaluate(() => location.href).catch(() => '');
        if (address.startsWith(start)) return page;
      }
    });
    return this.tab(page);
  }

  async openOptions(hash = '') {
    return this.tab(await this.driver.openExtensionPage(`options.html${hash}`));
  }

  /** Saves a model through the options page. By default it is `model`, the scripted one. */
  async setUpModel({
    provider = 'Custom',
    baseUrl = `http://${MODEL_HOST}/v1`,
    key = MODEL_KEY,
    model = MODEL_NAME,
  } = {}) {
    const options = await this.openOptions();
    await options.select('Provider', provider);
    await options.fill('Base URL', baseUrl);
    if (key) await options.fill('API key', key);
    await options.fill('Model', model);
    await options.click('Save');
    await options.waitForText(/\bSaved\b(?! models)/);
    await options.close();
  }

  /** Clicks the toolbar button, which also gives the extension `activeTab` on the current tab. */
  async openPanel() {
    await this.driver.clickToolbarButton();
    this.surface ??= await this.driver.findPanel();
    await this.panel.waitFor(await this.translated('Message'));
    return this.panel;
  }

  async closePanel() {
    await this.surface?.close();
    this.surface = undefined;
  }

  /** Saves a picture of the panel. */
  async screenshot(path: string, look: Look = {}) {
    const { panel } = this;
    const surface = this.surface as PanelSurface;
    await surface.setLook(look);
    await panel.waitUntil(
      'the new width',
      async () => !look.width || (await panel.evaluate(() => innerWidth)) === look.width,
    );
    await mkdir(dirname(path), { recursive: true });
    await writeFile(path, await surface.screenshot());
    await surface.setLook({});
  }

  /** Sets the panel's size and colour scheme until it closes. */
  async setLook(look: Look) {
    await this.surface?.setLook(look);
  }

  killWorker() {
    return this.driver.killWorker(this.inspector.page);
  }

  /** Runs a function where `chrome.*` is the extension's own, without waking the worker. */
  inExtension: View['evaluate'] = (fn, ...args) => this.inspector.evaluate(fn, ...args);

  // biome-ignore lint/suspicious/noExplicitAny: each table has rows of its own shape
  async rows<Row = any>(table: string) {
    return ((await readTables(this.inspector, [table]))[table] ?? []) as Row[];
  }

  /** Every chat's journal entries, in order within each chat. */
  entries() {
    return this.rows<Entry>('entries');
  }

  /** A text in the browser's language, as its own i18n gives it. */
  async translated(english: string) {
    return (await this.inExtension((name) => chrome.i18n.getMessage(name), messageName(english))) || english;
  }

  chooseInContextMenu: Driver['chooseInContextMenu'] = (...args) => this.driver.chooseInContextMenu(...args);

  badge() {
    return this.inExtension(() => chrome.action.getBadgeText({}));
  }

  private async permittedHosts() {
    return (await this.inExtension(() => chrome.permissions.getAll())).origins ?? [];
  }

  /** Chrome takes these back with the permission for all sites, and only its own prompt returns them. */
  async hasBuiltInHosts() {
    const permitted = await this.permittedHosts();
    return BUILT_IN_HOSTS.every((host) => permitted.includes(host));
  }

  /** The host permissions given since the install. */
  async grantedHosts() {
    return (await this.permittedHosts()).filter((origin) => !BUILT_IN_HOSTS.includes(origin));
  }

  /** Gives host permissions with no approval in the panel, as the browser's settings do. */
  async grantHosts(origins: string[]) {
    if (origins.length) await this.driver.grantHosts(origins, this.inspector.page);
  }

  /** Takes host permissions away behind the extension's back, as the browser's settings do. */
  async revokeHosts(origins: string[]) {
    if (origins.length) await this.inExtension((origins) => chrome.permissions.remove({ origins }), origins);
  }
}
