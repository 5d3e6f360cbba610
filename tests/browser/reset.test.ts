import { expect, test } from 'vitest';
import { describeInBrowsers } from '@/tests/support/browser';
import { html } from '@/tests/support/network';

describeInBrowsers(
  'the reset between tests',
  (app) => {
    async function openSite(version: string) {
      const headers = { 'content-type': 'text/javascript', 'cache-control': 'max-age=600' };
      app.network.mount({
        'a.test': (request) => (request.url.endsWith('.js') ? new Response(version, { headers }) : html('')(request)),
      });
      const tab = await app.openTab('https://a.test/');
      const kept = () =>
        tab.evaluate(async () => [
          document.cookie,
          localStorage.length,
          (await navigator.serviceWorker.getRegistrations()).length,
          await (await fetch('/version.js')).text(),
        ]);
      return { tab, kept };
    }

    test('leaves nothing that a site stored, and the host permissions as they were', async () => {
      const before = await app.grantedHosts();
      const { tab, kept } = await openSite('1');
      await tab.evaluate(async () => {
        await cookieStore.set('seen', '1');
        localStorage.setItem('seen', '1');
        await navigator.serviceWorker.register('/worker.js');
        await navigator.serviceWorker.ready;
      });
      expect(await kept()).toEqual(['seen=1', 1, 1, '1']);
      await app.grantHosts(['https://a.test/*']);

      await app.reset();

      expect(await (await openSite('2')).kept()).toEqual(['', 0, 0, '2']);
      expect(await app.grantedHosts()).toEqual(before);
    });
  },
  { panel: false },
);
