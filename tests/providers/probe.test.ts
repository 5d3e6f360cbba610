import { expect, test } from 'vitest';
import { findLocalServers, listModels, testModel } from '@/providers/probe';
import { at } from './samples';
import { DONE, delta, http, mockServer, modelAt, says, user } from './support';

const CALL =
  delta({ tool_calls: [{ id: 'a', function: { name: 'get_weather', arguments: '{"city":"Paris"}' } }] }) + DONE;
const refusal = (status, message) => () => http(status, { error: { message } });
const withoutTools = ({ body }) => (body.tools ? refusal(400, 'm-1 does not support tools')() : says('Hi'));
const down = () => Promise.reject(new TypeError('Failed to fetch'));

test.each([
  ['a tool call', () => CALL, { verdict: 'works' }],
  ['prose', () => says('Sunny'), { verdict: 'no_tools' }],
  ['a refusal of tools', withoutTools, { verdict: 'no_tools' }],
  ['a bad key', refusal(401, 'No'), { verdict: 'failed', kind: 'bad_key' }],
  ['no credit', refusal(402, 'No'), { verdict: 'failed', kind: 'no_credit' }],
  ['a wrong address', refusal(404, 'Not found'), { verdict: 'failed', kind: 'wrong_address' }],
  ['an unknown model', refusal(404, 'model "m-1" not found'), { verdict: 'failed', kind: 'unknown_model' }],
  ['a refused origin', () => http(403, ''), { verdict: 'failed', kind: 'origin_refused' }],
])('Test recognises %s', async (_what, answer, verdict) => {
  expect(await testModel(modelAt(await mockServer(answer)).options)).toMatchObject(verdict);
});

test('Test recognises a server that is down', async () => {
  expect(await testModel(modelAt({ fetch: down }).options)).toMatchObject({ verdict: 'failed', kind: 'unreachable' });
});

test('a model without tools still chats, and gets them back once Test finds the server mended', async () => {
  let answer = withoutTools;
  const server = await mockServer((request) => answer(request));
  const model = modelAt(server);
  await testModel(model.options);
  expect((await model.ask([user('Hello')])).reply.text).toBe('Hi');
  expect(server.posts).toHaveLength(3);

  answer = () => CALL;
  await testModel(model.options);
  await model.ask();
  expect(server.posts.at(-1).body.tools).toHaveLength(2);
});

const listing =
  (...ids) =>
  () =>
    http(200, { data: ids.map((id) => ({ id })) });
async function list(provider, routes) {
  return listModels({ ...modelAt(await mockServer(() => '', routes)).options, server: at(provider) });
}

test('the list holds chat models under the names that requests take', async () => {
  const routes = { '/v1beta/openai/models': listing('models/gemini-x', 'models/text-embedding-004') };
  expect(await list('gemini', routes)).toEqual(['gemini-x']);
});

test.each([
  ['is missing', {}, "type the model's name"],
  ['is a page', { '/v1/models': () => http(200, '<html>') }, "type the model's name"],
  ['needs another key', { '/v1/models': refusal(401, 'No') }, 'API key'],
])('a list that %s says what to do', async (_what, routes, advice) => {
  await expect(list('custom', routes)).rejects.toThrow(advice);
});

test('local servers are found at their own ports alone, and other apps there are passed over', async () => {
  const mocks = {
    'localhost:11434': await mockServer(() => '', { '/v1/models': () => http(200, { data: null }) }),
    'localhost:8080': await mockServer(() => '', { '/v1/models': listing('qwen.gguf') }),
    'localhost:8000': await mockServer(() => '', { '/v1/models': () => http(200, { hello: 'app' }) }),
  };
  const tried = [];
  const found = await findLocalServers((url, init) => {
    const { host } = new URL(url);
    tried.push(host);
    return (mocks[host]?.fetch ?? down)(url, init);
  });
  expect(found).toEqual([
    { provider: 'ollama', baseUrl: 'http://localhost:11434/v1', models: [] },
    { provider: 'llamacpp', baseUrl: 'http://localhost:8080/v1', models: ['qwen.gguf'] },
  ]);
  expect(tried.sort()).toEqual([11434, 1234, 8000, 8080, 9931].map((port) => `localhost:${port}`));
});
