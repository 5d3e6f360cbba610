import type { Browser, Page } from 'puppeteer-core';
import type { Screen } from './screen';
import type { Surface } from './view';

export interface LaunchOptions {
  profile: string;
  /** The profile is new. */
  fresh: boolean;
  proxyPort: number;
  /** Loopback ports of the test's own servers, reached without the proxy. */
  directPorts: number[];
  /** The browser's own language, such as `zh-CN`. */
  language: string;
  /** Where to open a real window, whose permission prompts wait for an answer. Without it the browser is headless. */
  screen?: Screen;
  /** Spares the processor with settings that no user has, so no benchmark may use it. */
  frugal?: boolean;
}

export interface Look {
  width?: number;
  height?: number;
  scheme?: 'light' | 'dark';
}

export interface PanelSurface extends Surface {
  close(): Promise<void>;
  setLook(look: Look): Promise<void>;
  screenshot(): Promise<Uint8Array>;
}

/** All that differs between the two browsers. */
export interface Driver {
  browser: Browser;
  /** `chrome-extension://<id>` or `moz-extension://<uuid>`. */
  origin: string;
  openExtensionPage(path: string): Promise<Page>;
  /** Once for a new profile. It may close the extension's pages. */
  finishInstall(): Promise<void>;
  tabSurface(page: Page): Surface;
  clickToolbarButton(): Promise<void>;
  /** Right-clicks in the current tab, and chooses our item of this title. */
  chooseInContextMenu(page: Page, selector: string, title: string): Promise<void>;
  /** Waits for the panel that a toolbar click opens. */
  findPanel(): Promise<PanelSurface>;
  grantHosts(origins: string[], extensionPage: Page): Promise<void>;
  /** Drops the cookies, storage and service workers that web pages at these origins have left. */
  forgetSites(origins: string[], extensionPage: Page): Promise<void>;
  clearCache(extensionPage: Page): Promise<void>;
  killWorker(extensionPage: Page): Promise<void>;
}
