import { browser } from 'wxt/browser';
import { siteOf } from '@/permissions/sites';
import type { Reach } from '@/schema/policy';
import { type Frame, targetOf } from './script';
import type { Traffic } from './traffic';

/** Does for a clicked link what the browser does only for a person's click. */
export async function followLink(address: string, frame: Frame, traffic: Traffic, reach: Reach): Promise<void> {
  if (/^javascript:/i.test(address)) {
    await browser.scripting
      .executeScript({
        target: targetOf(frame),
        world: 'MAIN',
        // The code is one site's own, and must not run in another that the frame has gone to since.
        func: (code: string, site: string) => void (window.origin === site && location.assign(code)),
        args: [address, reach.site ?? ''],
        injectImmediately: true,
      })
      .catch(() => {});
  } else if (reach.sends?.to.includes(siteOf(address) ?? '')) {
    const { windowId } = await browser.tabs.get(frame.tabId);
    const { id } = await browser.tabs.create({ url: address, openerTabId: frame.tabId, windowId, active: false });
    if (id !== undefined) traffic.opened.push(id);
  }
}
