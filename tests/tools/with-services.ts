import { afterAll, beforeEach } from 'vitest';
import { DEFAULT_SETTINGS } from '@/schema/defaults';
import { ToolError } from '@/schema/tool-error';
import type { Http } from '@/schema/tool-ports';
import { serve } from '@/tests/support/serve';
import { imitatedServices, SEARCH_KEY } from '@/tests/support/services';

/** Runs tools against the imitated services, over real HTTP on loopback and only within their declared reach. */
export async function withServices() {
  const services = imitatedServices();
  const server = await serve((request) => services.hosts[request.headers.get('x-host') ?? ''](request));
  beforeEach(services.reset);
  afterAll(server.close);

  const httpTo = (origins: string[], secret: string, signal: AbortSignal, timeScale: number): Http => ({
    async request(url, { key, headers, timeoutMs, ...rest } = {}) {
      if (!origins.includes(url.origin)) throw new Error(`${url.origin} is outside the declared reach`);
      const response = await fetch(server.url + url.pathname + url.search, {
        ...rest,
        redirect: 'manual',
        headers: { ...headers, 'x-host': url.host, ...(key && { [key.header]: (key.prefix ?? '') + secret }) },
        signal: timeoutMs ? AbortSignal.any([signal, AbortSignal.timeout(timeoutMs * timeScale)]) : signal,
      }).catch(() => {
        throw new ToolError('network', `${url.host} did not answer.`, { retryable: true });
      });
      return { status: response.status, headers: response.headers, text: await response.text() };
    },
  });

  const context = ({ language = 'en-US', search = DEFAULT_SETTINGS.search }) => ({
    language,
    settings: { ...DEFAULT_SETTINGS, search },
  });
  const reach = (tool, input, options = {}) => tool.reach(tool.input.parse(input), context(options));

  async function call(tool, input, options = {}) {
    const { key = SEARCH_KEY, signal = new AbortController().signal, timeScale = 1, tell = () => {} } = options;
    const http = httpTo(reach(tool, input, options).sends?.to ?? [], key, signal, timeScale);
    return tool.output.parse(await tool.run(input, { ...context(options), http, signal, tell }));
  }

  /** What the model is told of a call that must fail. */
  async function failure(tool, input, options = {}) {
    const outcome = await call(tool, input, options).catch((error) => error);
    if (outcome instanceof ToolError) return outcome.failure;
    throw new Error(`Expected a ToolError, got ${outcome.stack ?? JSON.stringify(outcome)}`);
  }

  return { services, reach, call, failure, asked: () => services.requests.map(({ service }) => service) };
}
