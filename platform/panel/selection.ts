// Carries selected text from the context menu to the panel.

import { browser } from 'wxt/browser';
import { t } from '@/lib/words';
import type { Attachment } from '@/schema/journal/entries';
import { leaveForPanel, onLeftForPanel } from './panel-inbox';
import { openPanel } from './toolbar';

type Selection = Extract<Attachment, { kind: 'selection' }>;

const MENU_ID = 'ask-about-selection';

export function offerSelectionMenu(): void {
  const create = async (): Promise<void> => {
    await browser.contextMenus.removeAll();
    browser.contextMenus.create({
      id: MENU_ID,
      title: t('Ask Sidehand about “{selection}”', { selection: '%s' }),
      contexts: ['selection'],
    });
  };
  browser.runtime.onInstalled.addListener(create);
  browser.runtime.onStartup.addListener(create);
  browser.contextMenus.onClicked.addListener(({ selectionText, frameUrl, pageUrl }, tab) => {
    openPanel(tab);
    const selection: Selection = {
      kind: 'selection',
      text: selectionText ?? '',
      url: frameUrl ?? pageUrl ?? '',
      title: tab?.title ?? '',
    };
    leaveForPanel('selection', tab?.windowId, selection);
  });
}

export const onSelection = (listener: (selection: Selection) => void): (() => void) =>
  onLeftForPanel('selection', listener);
