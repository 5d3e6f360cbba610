import { expect, onTestFinished, test } from 'vitest';
import { PRESETS } from '@/providers/presets';
import { tryEverything } from '@/scripts/live/try-everything';
import { serve } from '@/tests/support/serve';
import { imitatedServices, SEARCH_KEY, SEARXNG_URL } from '@/tests/support/services';
import { DONE, delta, finish, http, says, stream } from './support';

const CALL = { index: 0, id: 'a', function: { name: 'count_stock', arguments: '{"product":"lamp"}' } };

async function imitatedModel(request: Request) {
  if (request.method === 'GET') return http(404, '');
  const { model, messages } = await request.json();
  if (model === 'locked') return http(401, { error: { message: 'Invalid API key' } });
  const last = messages.at(-1);
  if (last.role === 'tool') return stream(says(model === 'deaf' ? 'Many.' : last.content));
  return stream(delta({ tool_calls: [CALL] }) + finish('tool_calls') + DONE);
}

test('test:live has a row for every preset and service, and no fallback hides a failure', async () => {
  const services = imitatedServices();
  services.fail('frankfurter');
  const server = await serve((request) => (services.hosts[request.headers.get('x-host')] ?? imitatedModel)(request));
  onTestFinished(server.close);
  const toLoopback = (address, init) => {
    const { host, pathname, search } = new URL(address);
    return fetch(server.url + pathname + search, { ...init, headers: { ...init.headers, 'x-host': host } });
  };
  const environment = {
    SIDEHAND_GROQ_MODEL: 'good',
    SIDEHAND_GROQ_KEY: 'sk-1',
    SIDEHAND_XAI_MODEL: 'locked',
    SIDEHAND_XAI_KEY: 'sk-2',
    SIDEHAND_VLLM_MODEL: 'deaf',
    SIDEHAND_BRAVE_KEY: SEARCH_KEY,
    SIDEHAND_TAVILY_KEY: SEARCH_KEY,
    SIDEHAND_SEARXNG_URL: SEARXNG_URL,
  };

  const rows = await tryEverything(environment, toLoopback);
  const named = (wanted) => rows.filter(({ verdict }) => verdict === wanted).map(({ name }) => name);
  expect(named('failed')).toEqual(['xAI', 'vLLM', 'Frankfurter']);
  expect(named('not tried')).toHaveLength(PRESETS.length - 3);
  expect(named('works')).toHaveLength(10);
  expect(rows.find(({ name }) => name === 'Azure').detail).toBe(
    'Set SIDEHAND_AZURE_MODEL, SIDEHAND_AZURE_KEY, SIDEHAND_AZURE_URL',
  );
});
