import { z } from 'zod';
import { ToolError } from '@/schema/tool-error';
import { expectJson, withQuery } from '@/tools/service';
import { blocked, type Engine, isBotCheck, rateLimited } from './engine';

const NAME = 'SearXNG';

const Reply = z.object({
  results: z.array(z.object({ title: z.string().nullish(), url: z.string().nullish(), content: z.string().nullish() })),
  /** Each is an engine's name and what went wrong. */
  unresponsive_engines: z.array(z.array(z.string())).default([]),
});

export function searxng(address: string): Engine {
  // People paste the front page, which may be under a path, or a page of results.
  const { origin, pathname } = new URL(address);
  const endpoint = `${origin}${pathname.replace(/(\/search)?\/*$/, '')}/search`;
  return {
    name: NAME,
    origin,

    async search(query, http) {
      const reply = await http.request(withQuery(endpoint, { q: query, format: 'json' }), { timeoutMs: 20_000 });
      if (reply.status === 429) throw rateLimited(NAME);
      if (isBotCheck(reply.text)) throw blocked(NAME);
      if (reply.status === 403) {
        throw new ToolError(
          'search_blocked',
          `${NAME} refuses JSON: add "json" to search.formats in its settings.yml.`,
        );
      }
      const { results, unresponsive_engines: silent } = expectJson(NAME, reply, Reply);
      if (results.length === 0 && silent.length > 0) {
        const causes = silent.map((each) => each.join(': ')).join('; ');
        throw new ToolError('search_blocked', `${NAME}'s engines did not answer (${causes.slice(0, 200)}).`);
      }
      return results.map(({ title, url, content }) => ({ title: title ?? '', url: url ?? '', snippet: content ?? '' }));
    },
  };
}
