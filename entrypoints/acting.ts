import { defineUnlistedScript } from 'wxt/utils/define-unlisted-script';
import { serveDocument } from '@/page/actions/serve';
import type { ActingWorld } from '@/schema/acting/script';

export default defineUnlistedScript(() => {
  // The first copy holds the refs, for as long as the document lives.
  (globalThis as ActingWorld).sidehandActing ??= serveDocument();
});
