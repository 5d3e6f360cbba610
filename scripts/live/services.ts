// Each service by itself: a tool would hide one that is down behind its fallback.
import type { Fetch } from '@/providers/target';
import { erApi, frankfurter, type Provider, ratesFrom } from '@/tools/calculator/rates';
import { brave } from '@/tools/search/brave';
import { duckDuckGo } from '@/tools/search/duckduckgo';
import type { Engine } from '@/tools/search/engine';
import { searxng } from '@/tools/search/searxng';
import { tavily } from '@/tools/search/tavily';
import { wikipedia } from '@/tools/search/wikipedia';
import type { Network } from '@/tools/service';
import { geocode } from '@/tools/weather/geocode';
import { askOpenMeteo } from '@/tools/weather/open-meteo';
import { parsePlace } from '@/tools/weather/place';
import { askWttr } from '@/tools/weather/wttr';
import type { Environment, Trial } from './trial';

const PATIENCE_MS = 30_000;
const OSLO = { label: 'Oslo', latitude: 59.91, longitude: 10.75, doubtful: false };
const TODAY = { unit: 'celsius', days: 1 } as const;

function networkOf(fetch: Fetch, secret = ''): Network {
  const signal = AbortSignal.timeout(PATIENCE_MS);
  return {
    signal,
    http: {
      async request(url, { key, headers, timeoutMs: _, ...rest } = {}) {
        const all = { ...headers, ...(key && { [key.header]: (key.prefix ?? '') + secret }) };
        const response = await fetch(url.href, { ...rest, headers: all, redirect: 'manual', signal });
        return { status: response.status, headers: response.headers, text: await response.text() };
      },
    },
  };
}

export function serviceTrials(environment: Environment, fetch: Fetch): Trial[] {
  const trial = (name: string, ask: (network: Network) => Promise<unknown>, key?: string): Trial => ({
    name,
    async attempt() {
      const found = await ask(networkOf(fetch, key));
      if (!found) throw new Error('It answered, but found nothing.');
      return JSON.stringify(found);
    },
  });
  const rate = (name: string, provider: Provider): Trial =>
    trial(name, async (network) => (await ratesFrom(provider, ['EUR', 'USD'], network)).quotes[0]);
  const search = (engine: Engine, key?: string): Trial =>
    trial(engine.name, async ({ http }) => (await engine.search('Oslo', http))[0]?.url, key);
  const given = (name: string, variable: string, make: (value: string) => Trial): Trial => {
    const value = environment[variable];
    return value ? make(value) : { name, needs: variable };
  };
  return [
    trial('Open-Meteo places', (network) => geocode(parsePlace('Oslo'), 'en', network)),
    trial('Open-Meteo', (network) => askOpenMeteo(OSLO, TODAY, network)),
    trial('wttr.in', (network) => askWttr('Oslo', TODAY, network)),
    rate('Frankfurter', frankfurter),
    rate('ExchangeRate-API', erApi),
    search(duckDuckGo),
    search(wikipedia('en')),
    given(brave.name, 'SIDEHAND_BRAVE_KEY', (key) => search(brave, key)),
    given(tavily.name, 'SIDEHAND_TAVILY_KEY', (key) => search(tavily, key)),
    given('SearXNG', 'SIDEHAND_SEARXNG_URL', (url) => search(searxng(url))),
  ];
}
