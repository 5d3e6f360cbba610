import { DomUtils, parseDocument } from 'htmlparser2';
import { z } from 'zod';
import { SEARCH_KEY_ORIGINS } from '@/schema/defaults';
import { expectJson, jsonOf, withQuery } from '@/tools/service';
import { badKey, blocked, type Engine, isBotCheck, MAX_HITS, quotaSpent, rateLimited } from './engine';

const NAME = 'Brave Search';

const Web = z.object({
  results: z.array(z.object({ title: z.string(), url: z.string(), description: z.string().default('') })),
});
/** With no hits there is no `web`. */
const Reply = z.union([z.object({ web: Web }), z.object({ type: z.literal('search'), web: z.undefined().optional() })]);
const Failure = z.object({ error: z.object({ code: z.string() }) });

/** Its only markup is <strong>; any other "<" is text. */
const plain = (text: string): string => DomUtils.textContent(parseDocument(text.replace(/<(?!\/?strong>)/g, '&lt;')));

export const brave: Engine = {
  name: NAME,
  origin: SEARCH_KEY_ORIGINS.brave,

  async search(query, http) {
    const url = withQuery(`${SEARCH_KEY_ORIGINS.brave}/res/v1/web/search`, { q: query, count: String(MAX_HITS) });
    const reply = await http.request(url, {
      headers: { Accept: 'application/json' },
      key: { header: 'X-Subscription-Token' },
      timeoutMs: 20_000,
    });
    const code = jsonOf(reply, Failure)?.error.code ?? '';
    if (isBotCheck(reply.text)) throw blocked(NAME);
    if (reply.status === 402 || /QUOTA|USAGE_LIMIT/.test(code)) throw quotaSpent(NAME);
    if ([401, 403].includes(reply.status) || code.startsWith('SUBSCRIPTION')) throw badKey(NAME);
    if (reply.status === 429) throw rateLimited(NAME);
    const results = expectJson(NAME, reply, Reply).web?.results ?? [];
    return results.map(({ title, url, description }) => ({ title: plain(title), url, snippet: plain(description) }));
  },
};
