import type { Browser as Extension } from 'wxt/browser';
import { hostPatternsWithTwins } from '@/permissions/sites';
import type { App } from './browser-app';

declare const chrome: typeof Extension;

/** What the tests of permissions ask of a running browser. */
export function sitesOf(app: App) {
  return {
    /** Leaves what "Always allow" on a fetch would: the rule, and the browser's permission from a real click. */
    async allowAlways(site: string) {
      const rule = { site, subdomains: false, blocked: false, public: false, tools: { read_page: 'allow' } };
      await app.panel.evaluate(
        (command, origins) => {
          void chrome.runtime.sendMessage(command);
          addEventListener('click', () => chrome.permissions.request({ origins }), { once: true });
        },
        storingRule(rule),
        hostPatternsWithTwins(site),
      );
      await app.panel.click('Message');
      const isGranted = async () =>
        (await app.grantedHosts()).includes(`${site}/*`) && (await app.rows('rules')).some((row) => row.site === site);
      await app.panel.waitUntil(`the grant for ${site}`, isGranted);
    },
    cards: async () => (await app.entries()).filter(({ type }) => type === 'question').length,
    /** The addresses that a host was asked for, apart from the browser's own look for an icon. */
    received: (host: string) =>
      app.network.requests(host).flatMap(({ url }) => (url.endsWith('/favicon.ico') ? [] : url)),
    lastResult: () => app.model.requests.at(-1)?.results[0],
  };
}

/** The command with which the settings store a site's rule. */
export const storingRule = (rule: object) => ({
  type: 'change-grants',
  rules: [rule],
  chat: [],
  removedRules: [],
  removedChat: [],
});
