import { browser } from 'wxt/browser';
import type { PictureSource, Sight } from '@/schema/reading/picture';

/**
 * The browser's own picture of a tab. It takes whichever tab is in front, and what must be covered is measured apart
 * from it. So there is none unless the tab stayed in front and nothing moved, or where the browser does not permit it.
 */
export async function capture(
  tabId: number,
  before: Sight,
  measure: () => Promise<Sight | undefined>,
): Promise<PictureSource | undefined> {
  const { area, screenWidth, secrets, frames } = before;
  if (!area || !screenWidth) return undefined;
  let switched = false;
  const onSwitch = (): void => {
    switched = true;
  };
  browser.tabs.onActivated.addListener(onSwitch);
  try {
    const { active, windowId } = await browser.tabs.get(tabId);
    if (!active) return undefined;
    const dataUrl = await browser.tabs.captureVisibleTab(windowId, { format: 'png' });
    const stood = JSON.stringify(await measure()) === JSON.stringify(before);
    return stood && !switched
      ? { kind: 'capture', dataUrl, screenWidth, area, covers: [...secrets, ...frames] }
      : undefined;
  } catch {
    return undefined;
  } finally {
    browser.tabs.onActivated.removeListener(onSwitch);
  }
}
