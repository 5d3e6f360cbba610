import { browser } from 'wxt/browser';
import { t } from '@/lib/words';
import { grantedPatterns, returnOnly } from '@/platform/host-permissions';
import { sendCommand } from '@/platform/messaging';
import { currentTab, openTabs } from '@/platform/tabs';
import type { Host } from '@/schema/host';
import { onRewrite, onSelection } from './context-menu';
import { finishedChats, markShown } from './finished-runs';
import { watchRun } from './live-port';
import { onSummons } from './toolbar';

interface BrowserEvent {
  addListener(listener: () => void): void;
  removeListener(listener: () => void): void;
}

/** Reports `read` now and after each event, dropping an answer that a later one has overtaken. */
function watch<Value>(
  events: BrowserEvent[],
  read: () => Promise<Value>,
  listener: (value: Value) => void,
): () => void {
  let latest = 0;
  async function refresh(): Promise<void> {
    const turn = ++latest;
    const value = await read();
    if (turn === latest) listener(value);
  }
  for (const event of events) event.addListener(refresh);
  void refresh();
  return () => {
    latest++;
    for (const event of events) event.removeListener(refresh);
  };
}

async function screenshot(): Promise<string> {
  try {
    return await browser.tabs.captureVisibleTab({ format: 'png' });
  } catch {
    throw new Error(
      t(
        'The browser allows a screenshot only after a click on Sidehand’s toolbar button in that tab. Click it, then try again.',
      ),
    );
  }
}

export function createHost(): Host {
  const { permissions, tabs } = browser;
  return {
    command: sendCommand as Host['command'],
    requestAccess: async (origins) => origins.length === 0 || permissions.request({ origins }).catch(() => false),
    askToNotify: () => void permissions.request({ permissions: ['notifications'] }).catch(() => {}),
    removeAccess: returnOnly,
    watchAccess: (listener) => watch([permissions.onAdded, permissions.onRemoved], grantedPatterns, listener),
    watchTab: (listener) => watch([tabs.onActivated, tabs.onUpdated, tabs.onRemoved], currentTab, listener),
    watchRun,
    watchFinished: (listener) => watch([browser.storage.session.onChanged], finishedChats, listener),
    markShown,
    onSelection,
    onRewrite,
    onSummons,
    openTabs,
    screenshot,
    openOptions: (section) => void tabs.create({ url: browser.runtime.getURL(`/options.html#${section ?? ''}`) }),
  };
}
