import { html } from './search';

type Failure = (healthy: () => Response | Promise<Response>) => Response | Promise<Response>;

const json = (status: number, body: unknown) => () => Response.json(body, { status });
const challenge = '<form id="challenge-form"><p>Please confirm that this search was made by a human.</p></form>';

/** What can happen to any service. */
export const COMMON_FAILURES = {
  down: () => html('<h1>503 Service Unavailable</h1>', 503),
  silent: () => new Promise<Response>(() => {}),
  empty: () => new Response(''),
  rate_limited: () => new Response('Too Many Requests', { status: 429 }),
  bot_check: () => html('<title>Just a moment...</title><p>Verify that you are human.</p>'),
} satisfies Record<string, Failure>;

/** What only one service does. */
export const OWN_FAILURES = {
  geocoding: {},
  forecast: {},
  wttr: {
    over_capacity: () => new Response('Unknown location', { headers: { 'content-type': 'application/json' } }),
    nested: async (healthy) => Response.json({ data: await (await healthy()).json() }),
  },
  frankfurter: {},
  erApi: {},
  duckduckgo: { blocked: () => html(challenge, 202), blocked_with_200: () => html(challenge) },
  wikipedia: { throttled: json(200, { error: { code: 'ratelimited', info: 'You have exceeded your rate limit.' } }) },
  brave: {
    quota: json(429, { type: 'ErrorResponse', error: { code: 'QUOTA_LIMITED' } }),
    spending_limit: json(402, { type: 'ErrorResponse', error: { code: 'USAGE_LIMIT_EXCEEDED' } }),
  },
  tavily: { quota: json(432, { detail: { error: "This request exceeds your plan's usage limit." } }) },
  searxng: {
    json_off: () => html('<h1>Forbidden</h1>', 403),
    engines_blocked: json(200, { results: [], answers: [], unresponsive_engines: [['google', 'CAPTCHA']] }),
  },
} satisfies Record<string, Record<string, Failure>>;

export type Service = keyof typeof OWN_FAILURES;
export type FailureOf<S extends Service> = keyof typeof COMMON_FAILURES | keyof (typeof OWN_FAILURES)[S];
