import { z } from 'zod';
import { defineTool, type ReachContext } from '@/agent/tool';
import { languagesOf } from '@/lib/language';
import { t } from '@/lib/words';
import { ERROR_WORDS } from '@/schema/error-words';
import { SearchResults } from '@/schema/results';
import { ToolError } from '@/schema/tool-error';
import { attempt } from '@/tools/service';
import { brave } from './brave';
import { duckDuckGo } from './duckduckgo';
import type { Engine } from './engine';
import { searxng } from './searxng';
import { tavily } from './tavily';
import { tidy } from './tidy';
import { wikipedia } from './wikipedia';

/** An engine that the user chose has no fallback: their words go nowhere else. */
function enginesFor(
  query: string,
  { settings: { search }, language }: Pick<ReachContext, 'settings' | 'language'>,
): [Engine, ...Engine[]] {
  if (search.engine === 'searxng') return [searxng(search.url)];
  if (search.engine === 'default') return [duckDuckGo, wikipedia(languagesOf(query, language)[0])];
  return [{ brave, tavily }[search.engine]];
}

export const searchWeb = defineTool({
  name: 'search_web',
  title: t('Search the web'),
  description: 'Search the web for news and facts that you lack.',
  input: z.strictObject({ query: z.string().max(400) }),
  output: SearchResults,
  argumentKinds: { query: 'keywords' },
  look: { icon: 'search', card: 'hits' },
  level: 'read',
  perMinute: 20,
  replay: 'safe',

  reach({ query }, context) {
    if (!/[^\s\p{C}]/u.test(query)) throw new ToolError('empty_query', 'The query is empty. Give words to search for.');
    const engines = enginesFor(query, context);
    return {
      sends: { to: engines.map(({ origin }) => origin), text: query, plain: 'if_typed' },
      source: { id: engines[0].origin, label: t('{engine} results', { engine: engines[0].name }), private: false },
    };
  },

  async run({ query }, context) {
    const engines = enginesFor(query, context);
    const notes: string[] = [];
    let firstFailure: ToolError | undefined;
    for (const engine of engines) {
      const hits = await attempt(engine.search(query.trim(), context.http), context);
      if (hits instanceof ToolError) {
        if (engine === engines[0]) firstFailure = hits;
        notes.push(hits.message);
        continue;
      }
      const results = tidy(hits);
      if (results.length > 0)
        return { engine: engine.name, results, ...(notes.length > 0 && { note: notes.join(' ') }) };
      notes.push(`${engine.name} found nothing.`);
    }
    // An encyclopedia's empty list says nothing about the web.
    if (!firstFailure) return { engine: engines[0].name, results: [], note: `${notes.join(' ')} Try other words.` };
    const { code, retryable } = firstFailure.failure;
    const next = retryable ? 'Try once more, or tell the user' : 'Do not retry. Tell the user';
    const message = `${notes.join(' ')} ${next}; the options offer other search engines.`;
    throw new ToolError(code, message, { retryable, forUser: ERROR_WORDS.search_blocked });
  },

  describe: ({ query }, _reach, output) => ({
    lead: output ? t('Searched for') : t('Search for'),
    subject: query,
    tail: output && t('on {site}', { site: output.engine }),
  }),

  links: ({ results }) => results.map(({ url }) => url),
});
