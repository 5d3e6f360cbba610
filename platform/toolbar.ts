import { type Browser, browser } from 'wxt/browser';

type Firefox = { sidebarAction: { open(): Promise<void> } };

/** Must be called directly from the user's click. */
export function openPanel(tab: Browser.tabs.Tab | undefined): void {
  if (import.meta.env.FIREFOX) void (browser as unknown as Firefox).sidebarAction.open();
  else if (tab) void browser.sidePanel.open({ windowId: tab.windowId });
}

/** Chrome could open the panel by itself, but only a click that reaches us grants `activeTab` for a screenshot. */
export function openPanelOnClick(): void {
  browser.action.onClicked.addListener(openPanel);
}

/** Firefox reports an install each time that a temporary add-on is loaded, so a user who has set up is left alone. */
export function openOptionsOnInstall(isSetUp: () => Promise<boolean>): void {
  browser.runtime.onInstalled.addListener(async ({ reason }) => {
    if (reason === 'install' && !(await isSetUp())) await browser.runtime.openOptionsPage();
  });
}

export async function showWaiting(approvals: number): Promise<void> {
  await Promise.all([
    browser.action.setBadgeText({ text: approvals > 0 ? String(approvals) : '' }),
    browser.action.setBadgeBackgroundColor({ color: '#b45309' }),
    browser.action.setTitle({ title: approvals > 0 ? 'Sidehand is waiting for your approval' : 'Sidehand' }),
  ]);
}
