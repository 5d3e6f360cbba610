import { browser } from 'wxt/browser';
import { defineUnlistedScript } from 'wxt/utils/define-unlisted-script';
import { holdPage } from '@/page/actions/hold';
import type { HoldWorld, ToHeldPage } from '@/schema/acting/hold';

export default defineUnlistedScript(() => {
  // It is registered once for each tab that is being opened on this site.
  const world = globalThis as HoldWorld;
  if (world.sidehandHolds) return;
  world.sidehandHolds = true;
  const hear = holdPage((message) => browser.runtime.sendMessage(message).catch(() => undefined));
  browser.runtime.onMessage.addListener((message: ToHeldPage, _sender, respond) => void respond(hear(message)));
});
