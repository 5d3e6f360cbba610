// Carries selected text from the context menu to the panel, which may still be opening.

import { browser } from 'wxt/browser';
import type { Attachment } from '@/schema/entries';
import { t } from '@/schema/words';
import { openPanel } from './toolbar';

type Selection = Extract<Attachment, { kind: 'selection' }>;

const MENU_ID = 'ask-about-selection';
// Session storage, which content scripts cannot read.
const slotOf = (windowId: number | undefined): string => `selection:${windowId}`;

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
    void browser.storage.session.set({ [slotOf(tab?.windowId)]: selection });
  });
}

export function onSelection(listener: (selection: Selection) => void): () => void {
  async function collect(): Promise<void> {
    const slot = slotOf((await browser.windows.getCurrent()).id);
    const { [slot]: selection } = await browser.storage.session.get<Record<string, Selection>>(slot);
    if (!selection) return;
    await browser.storage.session.remove(slot);
    listener(selection);
  }
  let collecting = collect();
  const onChanged = (): void => {
    collecting = collecting.then(collect);
  };
  browser.storage.session.onChanged.addListener(onChanged);
  return () => browser.storage.session.onChanged.removeListener(onChanged);
}
