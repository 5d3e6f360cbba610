import { type Browser, browser } from 'wxt/browser';
import { t } from '@/lib/words';
import { leaveForPanel, onLeftForPanel } from './panel-inbox';

type Firefox = { sidebarAction: { open(): Promise<void> } };

const USER_INPUT_LASTS_MS = 5000;
const LOOK_AGAIN_MS = 50;

/** Firefox opens a sidebar without the focus. Only a window's opener may give it that, soon after the user's input. */
async function focusSidebar(windowId: number | undefined): Promise<void> {
  for (let waited = 0; waited < USER_INPUT_LASTS_MS; waited += LOOK_AGAIN_MS) {
    // `open` resolves before the sidebar's page exists.
    const [sidebar] = browser.extension.getViews({ type: 'sidebar' as never, windowId }) as Window[];
    if (sidebar) {
      sidebar.name = `sidebar ${windowId}`;
      window.open('', sidebar.name)?.focus();
      return;
    }
    await new Promise((resolve) => setTimeout(resolve, LOOK_AGAIN_MS));
  }
}

/** Must be called directly from the user's click or shortcut. */
export function openPanel(tab: Browser.tabs.Tab | undefined): void {
  if (import.meta.env.FIREFOX)
    void (browser as unknown as Firefox).sidebarAction.open().then(() => focusSidebar(tab?.windowId));
  else if (tab) void browser.sidePanel.open({ windowId: tab.windowId });
  leaveForPanel('summons', tab?.windowId, true);
}

export const onSummons = (listener: () => void): (() => void) => onLeftForPanel('summons', () => listener());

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

export async function showBadge(approvals: number, hasFinished: boolean): Promise<void> {
  const titles = [
    ...(approvals > 0 ? [t('Sidehand is waiting for your approval')] : []),
    ...(hasFinished ? [t('Sidehand has finished a run')] : []),
  ];
  await Promise.all([
    browser.action.setBadgeText({ text: `${approvals || ''}${hasFinished ? '•' : ''}` }),
    browser.action.setBadgeBackgroundColor({ color: approvals > 0 ? '#b45309' : '#2358d0' }),
    browser.action.setTitle({ title: titles.join('\n') || 'Sidehand' }),
  ]);
}
