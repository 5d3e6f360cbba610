// Hands something from the background to one window's panel, which may still be opening.
// It lies in session storage, which content scripts cannot read.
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
  let collecting = collect();
  const onChanged = (): void => {
    collecting = collecting.then(collect);
  };
  browser.storage.session.onChanged.addListener(onChanged);
  return () => browser.storage.session.onChanged.removeListener(onChanged);
}
