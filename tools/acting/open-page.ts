import { z } from 'zod';
import { defineTool } from '@/agent/tool';
import { withoutFragment } from '@/lib/fragment';
import { t } from '@/lib/words';
import { Opened } from '@/schema/acting/acting';
import { ToolError } from '@/schema/tool-error';

export const openPage = defineTool({
  name: 'open_page',
  title: t('Open pages'),
  description: "Open url in a new tab, or in tab, with the user's logins. It becomes the current tab.",
  input: z.strictObject({ url: z.string().trim().min(1), tab: z.int().optional() }),
  output: Opened,
  argumentKinds: { url: 'destination' },
  look: { icon: 'open', card: 'none' },
  level: 'write',
  perMinute: 20,
  timeoutMs: 90_000,
  replay: 'never',
  touchesSites: true,
  writesToSites: true,
  touches: ({ tab }) => ({ tab: tab ?? 'new' }),

  async reach({ url, tab: given }, { reachOfAddress, acting, hop, backgroundTab }) {
    const { site, address: fetched, sends } = await reachOfAddress(url);
    if (!fetched) throw new ToolError('bad_address', 'An attachment cannot be opened in a tab. Use read_page.');
    const { pathname, search } = new URL(fetched);
    // A page's scripts can read the fragment, so it counts as sent.
    const { hash } = new URL((hop?.address ?? url).match(/#.*/s)?.[0] ?? '', 'https://fragment.invalid');
    // The host as the site spells it: on `example.com.` the browser's permission, and so the hold, would not apply.
    const address = site ? site + pathname + search + hash : fetched;
    const reach = { site, address, sends: sends && { ...sends, text: address } };
    const id = hop?.tabId ?? given ?? backgroundTab;
    if (id === undefined) return reach;
    const tab = await acting.tabToLeave(id);
    if (!hop) return { ...reach, tab, shows: [{ name: t('Tab'), was: withoutFragment(tab.url), value: address }] };
    return { ...reach, tab, detail: { first: url } };
  },

  run: (_input, { acting }) => acting.open(),

  describe: ({ tab }, { site }, output) => ({
    lead: output ? t('Opened') : t('Open'),
    subject: site ? new URL(site).host : t('an address'),
    tail: tab === undefined ? t('in a new tab') : t('in place of another page'),
  }),

  movesTo: ({ tab }) => tab,
});
