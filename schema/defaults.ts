// Apart from the zod schemas, so that the panel can use these without loading zod.
import type { SearchEngine, Settings } from './settings';

export const DEFAULT_SETTINGS: Settings = {
  modelId: null,
  summaryModelId: null,
  limits: { steps: 100, tokens: 500_000, dollars: 2 },
  toolsOff: [],
  perMinute: {},
  readPublicPages: false,
  search: { engine: 'default' },
  instructions: '',
};

/** The origins that search engines' keys are stored under, and sent to. */
export const SEARCH_KEY_ORIGINS = { brave: 'https://api.search.brave.com', tavily: 'https://api.tavily.com' };

/** The address of the engine that the user has set. The default one needs none. */
export function searchServer(search: SearchEngine): string | undefined {
  if (search.engine === 'searxng') return search.url;
  return search.engine === 'default' ? undefined : SEARCH_KEY_ORIGINS[search.engine];
}
