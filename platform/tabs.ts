import { type Browser, browser } from 'wxt/browser';
import type { Reach, Tab } from '@/schema/policy';

export const isOwnPage = (url = ''): boolean => url.startsWith(browser.runtime.getURL('/'));

const toTab = ({ id, url = '', title = '' }: Browser.tabs.Tab): Tab | undefined =>
  id === undefined || isOwnPage(url) ? undefined : { id, url, title };

export const openTabs = async (): Promise<Tab[]> => (await browser.tabs.query({})).flatMap((tab) => toTab(tab) ?? []);

/** With the id of its document, which tells a reload or a new page at the same address from the one that was approved. */
export async function tabWithDocument(tabId: number): Promise<Reach['tab']> {
  // Both reject if the tab is gone.
  const [found, frame] = await Promise.all([
    (async () => browser.tabs.get(tabId))().catch(() => undefined),
    (async () => browser.webNavigation.getFrame({ tabId, frameId: 0 }))().catch(() => undefined),
  ]);
  const tab = found && toTab(found);
  return tab && { ...tab, documentId: frame?.documentId };
}

/** The tab that a panel stands beside. A panel that is itself open in a tab has the one that was used last. */
export async function currentTab(): Promise<Tab | undefined> {
  const [own, tabs] = await Promise.all([browser.tabs.getCurrent(), browser.tabs.query({ currentWindow: true })]);
  const active = tabs.find((tab) => tab.active);
  if (active && active.id !== own?.id) return toTab(active);
  return tabs
    .toSorted((a, b) => (b.lastAccessed ?? 0) - (a.lastAccessed ?? 0))
    .map(toTab)
    .find(Boolean);
}

/** It may have been closed already. */
export const closeUnlessShown = (id: number): Promise<void> =>
  browser.tabs
    .get(id)
    .then(({ active }) => (active ? undefined : browser.tabs.remove(id)))
    .catch(() => {});

export async function spareTab(signal: AbortSignal): Promise<number> {
  const { id = -1 } = await browser.tabs.create({ url: 'about:blank', active: false });
  signal.addEventListener('abort', () => closeUnlessShown(id));
  return id;
}
