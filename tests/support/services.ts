// Imitations of the outside services that the built-in tools use. Their weather and rates are made up.
import type { Handler } from './serve';
import { erApi, frankfurter } from './services/currency';
import { COMMON_FAILURES, type FailureOf, OWN_FAILURES, type Service } from './services/failures';
import { type SearchHit, searchEngines } from './services/search';
import { forecast, geocoding, wttr } from './services/weather';

export { SEARCH_KEY } from './services/search';
export const SEARXNG_URL = 'https://searx.example.org';

const HOSTS: Record<Service, string[]> = {
  geocoding: ['geocoding-api.open-meteo.com'],
  forecast: ['api.open-meteo.com'],
  wttr: ['wttr.in'],
  frankfurter: ['api.frankfurter.dev'],
  erApi: ['open.er-api.com'],
  duckduckgo: ['html.duckduckgo.com'],
  wikipedia: ['en', 'ru', 'uk', 'zh', 'ja', 'de', 'fr', 'no'].map((language) => `${language}.wikipedia.org`),
  brave: ['api.search.brave.com'],
  tavily: ['api.tavily.com'],
  searxng: [new URL(SEARXNG_URL).hostname],
};

const fiveResults = (query: string): SearchHit[] =>
  [1, 2, 3, 4, 5].map((n) => ({ title: `Result ${n}`, url: `https://example.com/${n}`, snippet: `About ${query}.` }));

export function imitatedServices() {
  const failures = new Map();
  const requests: { service: Service; url: URL }[] = [];
  let find = fiveResults;
  const handlers = { geocoding, forecast, wttr, frankfurter, erApi, ...searchEngines((query) => find(query)) };

  const hosts: Record<string, Handler> = {};
  for (const service of Object.keys(HOSTS) as Service[]) {
    for (const host of HOSTS[service]) {
      hosts[host] = (request) => {
        const { pathname, search } = new URL(request.url);
        requests.push({ service, url: new URL(`https://${host}${pathname}${search}`) });
        const healthy = () => handlers[service](request);
        return failures.has(service) ? failures.get(service)(healthy) : healthy();
      };
    }
  }

  return {
    hosts,
    /** Every request so far, in order. */
    requests,
    /** Makes a service fail until `reset`. */
    fail<S extends Service>(service: S, how: FailureOf<S> = 'down') {
      failures.set(service, { ...COMMON_FAILURES, ...OWN_FAILURES[service] }[how]);
    },
    /** What every engine finds. Wikipedia makes its own addresses from the titles. */
    setSearchResults(results: SearchHit[] | typeof find) {
      find = Array.isArray(results) ? () => results : results;
    },
    reset() {
      failures.clear();
      requests.length = 0;
      find = fiveResults;
    },
  };
}
