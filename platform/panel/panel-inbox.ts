// Hands something from the background to one window's panel, which may still be opening.
// It lies in session storage, which content scripts cannot read.

import pLimit from 'p-limit';
import { browser } from 'wxt/browser';

export function leaveForPanel(name: string, windowId: number | undefined, value: unknown): void {
  void browser.storage.session.set({ [`${name}:${windowId}`]: value });
}

export function onLeftForPanel<Value>(name: string, listener: (value: Value) => void): () => void {
  async function collect(): Promise<void> {
    const slot = `${name}:${(await browser.windows.getCurrent()).id}`;
    const { [slot]: value } = await browser.storage.session.get<Record<string, Value>>(slot);
    if (!value) return;
    await browser.storage.session.remove(slot);
    listener(value);
  }
  const inTurn = pLimit(1);
  const onChanged = (): void => void inTurn(collect);
  onChanged();
  browser.storage.session.onChanged.addListener(onChanged);
  return () => browser.storage.session.onChanged.removeListener(onChanged);
}
