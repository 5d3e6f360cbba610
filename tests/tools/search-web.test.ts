import { expect, test } from 'vitest';
import { SEARXNG_URL } from '@/tests/support/services';
import { searchWeb } from '@/tools/search/search-web';
import { withServices } from './with-services';

const { services, reach, call, failure, asked } = await withServices();
const search = (query, options) => call(searchWeb, { query }, options);
const refusal = (options) => failure(searchWeb, { query: 'otters' }, options);

const CHOICES = {
  duckduckgo: { search: { engine: 'default' } },
  brave: { search: { engine: 'brave' } },
  tavily: { search: { engine: 'tavily' } },
  searxng: { search: { engine: 'searxng', url: SEARXNG_URL } },
};
const HIT = { title: 'Vec<T> & “co”', url: 'https://example.com/a?b=1&c=%20#d', snippet: 'Use <div> & “кавычки”' };

test.each([
  ['duckduckgo', 'DuckDuckGo'],
  ['brave', 'Brave Search'],
  ['tavily', 'Tavily'],
  ['searxng', 'SearXNG'],
])('%s gives plain text and direct links, without adverts', async (service, engine) => {
  services.setSearchResults((query) => (query === 'c++ & rust #1' ? [HIT] : []));
  const output = await search('c++ & rust #1', CHOICES[service]);
  expect(output).toEqual({ engine, results: [HIT] });
  expect(searchWeb.links(output)).toEqual([HIT.url]);
  expect(asked()).toEqual([service]);
});

test.each(Object.keys(CHOICES))('no hits on %s is an empty list, not an error', async (service) => {
  services.setSearchResults([]);
  expect(await search('zzqx', CHOICES[service])).toMatchObject({
    results: [],
    note: expect.stringContaining('found nothing'),
  });
});

test('keeps eight distinct web pages with short snippets', async () => {
  const pages = Array.from({ length: 12 }, (_, n) => `https://example.com/${n}`);
  const urls = ['javascript:void(0)', 'ftp://example.com/', pages[0], ...pages];
  services.setSearchResults(urls.map((url) => ({ title: ' A\n title ', url, snippet: '😀'.repeat(999) })));
  const { results } = await search('otters');
  expect(results).toEqual(pages.slice(0, 8).map((url) => ({ title: 'A title', url, snippet: `${'😀'.repeat(299)}…` })));
});

test('a query that speaks of bot checks is not taken for one', async () => {
  expect((await search('captcha challenge-form human')).results).toHaveLength(5);
});

test('a "!bang" is searched for, not obeyed', async () => {
  expect(await search('css !important')).toMatchObject({ engine: 'DuckDuckGo' });
});

test.each([
  ['blocked', 'blocked the search'],
  ['blocked_with_200', 'blocked the search'],
  ['bot_check', 'blocked the search'],
  ['down', 'HTTP 503'],
  ['empty', 'unreadable'],
  ['silent', 'did not answer'],
])('when DuckDuckGo is %s, Wikipedia answers and the note says why', async (how, cause) => {
  services.fail('duckduckgo', how);
  services.setSearchResults([{ ...HIT, title: 'Who? 100% AC/DC' }]);
  expect(await search('otters', { timeScale: how === 'silent' ? 0.15 : 1 })).toEqual({
    engine: 'Wikipedia',
    results: [
      { title: 'Who? 100% AC/DC', url: 'https://en.wikipedia.org/wiki/Who%3F_100%25_AC/DC', snippet: HIT.snippet },
    ],
    note: expect.stringContaining(cause),
  });
});

test('a block is still a block when Wikipedia has nothing or fails', async () => {
  services.fail('duckduckgo', 'blocked_with_200');
  services.setSearchResults([]);
  expect(await refusal()).toMatchObject({ code: 'search_blocked', retryable: false });
  services.fail('wikipedia', 'throttled');
  expect(await refusal()).toMatchObject({
    code: 'search_blocked',
    message: expect.stringContaining('too many requests'),
  });
});

test.each([
  ['выдра', 'en-US', 'ru'],
  ['видра їсть', 'en-US', 'uk'],
  ['水獭', 'en-US', 'zh'],
  ['東京', 'ja', 'ja'],
  ['カワウソ', 'zh-CN', 'ja'],
  ['Otter', 'de-AT', 'de'],
  ['oter', 'nb', 'no'],
  ['otter', 'ru', 'en'],
  ['1984', 'ru', 'ru'],
])('%s in a browser set to %s falls back to the %s Wikipedia', (query, language, edition) => {
  expect(reach(searchWeb, { query }, { language })).toEqual({
    sends: { to: ['https://html.duckduckgo.com', `https://${edition}.wikipedia.org`], text: query, plain: 'if_typed' },
    source: { id: 'https://html.duckduckgo.com', label: 'DuckDuckGo results', private: false },
  });
});

test.each([
  ['brave', 'quota', 'search_quota'],
  ['brave', 'spending_limit', 'search_quota'],
  ['brave', 'rate_limited', 'search_rate_limited'],
  ['brave', 'bot_check', 'search_blocked'],
  ['brave', 'empty', 'service_unavailable'],
  ['tavily', 'quota', 'search_quota'],
  ['tavily', 'rate_limited', 'search_rate_limited'],
  ['tavily', 'down', 'service_unavailable'],
  ['searxng', 'json_off', 'search_blocked'],
  ['searxng', 'engines_blocked', 'search_blocked'],
  ['searxng', 'bot_check', 'search_blocked'],
  ['searxng', 'rate_limited', 'search_rate_limited'],
])('%s with %s is reported as %s, and no other engine is asked', async (service, how, code) => {
  services.fail(service, how);
  expect(await refusal(CHOICES[service])).toMatchObject({ code });
  expect(asked()).toEqual([service]);
});

test.each(['brave', 'tavily'])('a wrong key for %s is reported as that', async (service) => {
  expect(await refusal({ ...CHOICES[service], key: 'wrong' })).toMatchObject({ code: 'search_key', retryable: false });
});

test.each([
  ['/', '/search'],
  ['/searx/', '/searx/search'],
  ['/search?q=earlier', '/search'],
])('a SearXNG address that ends in %s is asked at %s', async (path, endpoint) => {
  await search('otters', { search: { engine: 'searxng', url: SEARXNG_URL + path } });
  expect(services.requests[0].url.href).toBe(`${SEARXNG_URL}${endpoint}?q=otters&format=json`);
});

test('a blank query is refused before anything is sent', async () => {
  expect(await failure(searchWeb, { query: ' \u200b\n' })).toMatchObject({ code: 'empty_query' });
  expect(asked()).toEqual([]);
});
