import { z } from 'zod';
import { SEARCH_KEY_ORIGINS } from '@/schema/defaults';
import { expectJson } from '@/tools/service';
import { badKey, blocked, type Engine, isBotCheck, MAX_HITS, quotaSpent, rateLimited } from './engine';

const NAME = 'Tavily';

const Reply = z.object({
  results: z.array(z.object({ title: z.string().nullish(), url: z.string(), content: z.string().nullish() })),
});

export const tavily: Engine = {
  name: NAME,
  origin: SEARCH_KEY_ORIGINS.tavily,

  async search(query, http) {
    const reply = await http.request(new URL('/search', SEARCH_KEY_ORIGINS.tavily), {
      method: 'POST',
      headers: { 'Content-Type': 'application/json' },
      body: JSON.stringify({ query, max_results: MAX_HITS }),
      key: { header: 'Authorization', prefix: 'Bearer ' },
      timeoutMs: 20_000,
    });
    if (isBotCheck(reply.text)) throw blocked(NAME);
    if ([401, 403].includes(reply.status)) throw badKey(NAME);
    if ([432, 433].includes(reply.status)) throw quotaSpent(NAME);
    if (reply.status === 429) throw rateLimited(NAME);
    const { results } = expectJson(NAME, reply, Reply);
    return results.map(({ title, url, content }) => ({ title: title ?? '', url, snippet: content ?? '' }));
  },
};
