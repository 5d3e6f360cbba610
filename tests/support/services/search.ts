import { escapeUTF8 } from 'entities';
import type { Handler } from '@/tests/support/serve';

export interface SearchHit {
  title: string;
  url: string;
  snippet: string;
}
type Find = (query: string) => SearchHit[];

/** The only key that the imitations of Brave and Tavily accept. */
export const SEARCH_KEY = 'imitated-search-key';

export const html = (body: string, status = 200) =>
  new Response(`<!DOCTYPE html><html><body>${body}</body></html>`, {
    status,
    headers: { 'content-type': 'text/html; charset=utf-8' },
  });

const parameter = (request: Request, name: string) => new URL(request.url).searchParams.get(name) ?? '';
/** Escapes a snippet and marks its first word, as engines mark the words that matched. */
const marked = (text: string, open: string, close: string) => escapeUTF8(text).replace(/^\p{L}+/u, `${open}$&${close}`);

const duckResult = ({ title, url, snippet }: SearchHit, classes = 'web-result') => {
  const href = `//duckduckgo.com/l/?uddg=${encodeURIComponent(url)}&amp;rut=5f1c`;
  return `<div class="result results_links ${classes} "><div class="links_main result__body">
    <h2 class="result__title"><a rel="nofollow" class="result__a" href="${href}">${escapeUTF8(title)}</a></h2>
    <a class="result__snippet" href="${href}">${marked(snippet, '<b>', '</b>')}</a></div></div>`;
};

export const searchEngines = (find: Find) =>
  ({
    duckduckgo(request) {
      const query = parameter(request, 'q');
      if (/(^|\s)!\w/.test(query)) return new Response(null, { status: 303, headers: { location: '/bang' } });
      const hits = find(query);
      if (hits.length === 0) {
        return html('<div class="result result--no-result"><span class="no-results">No results.</span></div>', 202);
      }
      const advert = duckResult({ title: 'Advert', url: 'https://ads.test/', snippet: 'Buy' }, 'web-result result--ad');
      return html(`<div id="links" class="results">${advert}${hits.map((hit) => duckResult(hit)).join('')}</div>`);
    },

    wikipedia(request) {
      const search = find(parameter(request, 'srsearch')).map(({ title, snippet }) => ({
        ns: 0,
        title,
        snippet: marked(snippet, '<span class="searchmatch">', '</span>'),
      }));
      return Response.json({ batchcomplete: '', query: { search } });
    },

    brave(request) {
      if (request.headers.get('x-subscription-token') !== SEARCH_KEY) {
        return Response.json({ type: 'ErrorResponse', error: { code: 'SUBSCRIPTION_TOKEN_INVALID' } }, { status: 422 });
      }
      const results = find(parameter(request, 'q')).map(({ title, url, snippet }) => ({
        title,
        url,
        description: marked(snippet, '<strong>', '</strong>'),
      }));
      return Response.json({ type: 'search', web: results.length > 0 ? { results } : undefined });
    },

    async tavily(request) {
      if (request.headers.get('authorization') !== `Bearer ${SEARCH_KEY}`) {
        return Response.json({ detail: { error: 'Unauthorized: missing or invalid API key.' } }, { status: 401 });
      }
      const { query } = await request.json();
      return Response.json({ results: find(query).map(({ snippet, ...hit }) => ({ ...hit, content: snippet })) });
    },

    searxng(request) {
      if (!new URL(request.url).pathname.endsWith('/search')) return html('Page not found', 404);
      if (parameter(request, 'format') !== 'json') return html('<main id="results"></main>');
      const results = find(parameter(request, 'q')).map(({ snippet, ...hit }) => ({ ...hit, content: snippet }));
      return Response.json({ results, answers: [], unresponsive_engines: [] });
    },
  }) satisfies Record<string, Handler>;
