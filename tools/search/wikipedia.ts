import { DomUtils, parseDocument } from 'htmlparser2';
import { z } from 'zod';
import { expectJson, jsonOf, withQuery } from '@/tools/service';
import { blocked, type Engine, isBotCheck, MAX_HITS, rateLimited } from './engine';

const NAME = 'Wikipedia';
const EDITIONS: Record<string, string> = { nb: 'no', fil: 'tl' };

const Reply = z.object({
  query: z.object({ search: z.array(z.object({ title: z.string(), snippet: z.string().default('') })) }),
});
const Throttled = z.object({ error: z.object({ code: z.literal('ratelimited') }) });

export function wikipedia(language: string): Engine {
  const origin = `https://${EDITIONS[language] ?? language}.wikipedia.org`;
  return {
    name: NAME,
    origin,

    async search(query, http) {
      const url = withQuery(`${origin}/w/api.php`, {
        action: 'query',
        list: 'search',
        format: 'json',
        srprop: 'snippet',
        srlimit: String(MAX_HITS),
        srsearch: query,
      });
      const reply = await http.request(url, { headers: { 'Api-User-Agent': 'Sidehand' }, timeoutMs: 10_000 });
      if (reply.status === 429 || jsonOf(reply, Throttled)) throw rateLimited(NAME);
      if (reply.status === 403 || isBotCheck(reply.text)) throw blocked(NAME);
      return expectJson(NAME, reply, Reply).query.search.map(({ title, snippet }) => ({
        title,
        url: `${origin}/wiki/${title.replaceAll(' ', '_').replace(/[%?#\\]/g, encodeURIComponent)}`,
        snippet: DomUtils.textContent(parseDocument(snippet)),
      }));
    },
  };
}
