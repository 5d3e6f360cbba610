import { z } from 'zod';
import { defineTool } from '@/agent/tool';
import { clip } from '@/lib/text';
import { t } from '@/lib/words';
import { TAB_LIST } from '@/schema/names';
import { Tab } from '@/schema/policy';
import { rank } from './rank';
import { countTokens } from './tokens';

const MAX_LENGTH = 150;

const shorten = ({ id, title, url }: Tab): Tab => ({ id, title: clip(title, MAX_LENGTH), url: clip(url, MAX_LENGTH) });
const isShortened = ({ url }: Tab): boolean => url.endsWith('…');

export const listTabs = defineTool({
  name: 'list_tabs',
  title: t('List open tabs'),
  description: 'List the open tabs and their ids.',
  input: z.strictObject({ query: z.string().trim().max(300).optional() }),
  output: z.object({ tabs: z.array(Tab), note: z.string().optional() }),
  argumentKinds: { query: 'keywords' },
  look: { icon: 'tabs' },
  level: 'read',
  perMinute: 30,
  replay: 'safe',
  reach: () => ({ site: TAB_LIST, source: { id: TAB_LIST, label: t('your list of tabs'), private: true } }),

  async run({ query }, { pages, resultTokens, signal }) {
    const open = await pages.tabs();
    const ranking = query
      ? await rank(
          open.map(({ title, url }) => `${title} ${url}`),
          query,
          signal,
        )
      : undefined;
    const matching = ranking?.best.map((index) => open[index] as Tab) ?? open;
    // A query in other words than the titles' is better answered with every tab than with none.
    const wanted = matching.length > 0 ? matching : open;

    let spent = 0;
    const tabs = wanted.map(shorten).filter((tab) => {
      spent += countTokens(JSON.stringify(tab));
      return spent <= resultTokens;
    });
    const note = [
      query && `${matching.length} of ${open.length} tabs match the query.`,
      tabs.length < wanted.length && `Only ${tabs.length} of ${wanted.length} tabs fit here. Find others with query.`,
      tabs.some(isShortened) && 'Addresses that end in … are shortened: read those tabs by id.',
    ]
      .filter(Boolean)
      .join(' ');
    return { tabs, ...(note && { note }) };
  },

  describe: (_input, _reach, output) => ({ lead: output ? t('Listed') : t('List'), subject: t('your open tabs') }),
  links: ({ tabs }) => tabs.filter((tab) => !isShortened(tab)).map(({ url }) => url),
});
