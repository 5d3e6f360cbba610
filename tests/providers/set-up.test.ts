import { expect, test } from 'vitest';
import { parseArguments } from '@/agent/calls/arguments';
import { specOf } from '@/agent/model/setup';
import { normaliseBaseUrl } from '@/providers/address';
import { listModels } from '@/providers/probe';
import { saveRecords } from '@/tools/tables/save-records';
import { at, block, events, SAMPLES } from './samples';
import { answered, DONE, delta, finish, http, mockServer, modelAt, says, user } from './support';

const ANSWERS = { openai: SAMPLES.responses.answer, anthropic: SAMPLES.messages.answer, ollama: SAMPLES.ollama.answer };
const answerOf = (provider) => ANSWERS[provider] ?? says('Warm');
const refusal = (status, message) => http(status, { error: { message } });

test.each([
  ['vllm', { max_tokens: 700, reasoning_effort: 'low' }],
  ['openai', { max_output_tokens: 700, reasoning: { effort: 'low', summary: 'auto' } }],
  ['anthropic', { max_tokens: 700, output_config: { effort: 'low' } }],
  ['ollama', { options: { num_predict: 700 }, think: 'low' }],
])('an output limit and an effort reach %s in its own words', async (provider, fields) => {
  const server = await mockServer(() => answerOf(provider));
  await modelAt(server, { ...at(provider), outputTokens: 700, effort: 'low' }).ask();
  expect(server.posts[0].body).toMatchObject(fields);
});

test.each([
  ['openrouter', 402, 'You requested up to 16384 tokens, but can only afford 3000.', [16_384, 3000, 16_384, 3000]],
  ['groq', 429, 'output tokens per minute (OTPM): Limit 1000, Requested 1582', [4096, 1000, 4096, 1000]],
  ['groq', 413, 'tokens per minute (TPM): Limit 6000, Requested 7096', [4096, 3000, 4096, 3000]],
  [
    'openrouter',
    400,
    'maximum context length is 8000 tokens. However, you requested about 18384 tokens',
    [16_384, 6000, 16_384, 6000],
  ],
  [
    'anthropic',
    400,
    'input length and `max_tokens` exceed context limit: 190000 + 16384 > 200000',
    [16_384, 10_000, 16_384, 10_000],
  ],
  ['anthropic', 400, 'max_tokens: 16384 > 8192, which is the maximum', [16_384, 8192, 8192]],
  ['groq', 400, '`max_tokens` must be less than or equal to `1024`', [4096, 1024, 1024]],
  ['mistral', 400, 'No.', [16_384, undefined, undefined]],
])('%s saying %i "%s" is asked for %j tokens in two steps', async (provider, status, message, limits) => {
  const server = await mockServer(({ body }) =>
    body.max_tokens === limits[0] ? refusal(status, message) : answerOf(provider),
  );
  const model = modelAt(server, at(provider));
  expect([(await model.ask()).ok, (await model.ask()).ok]).toEqual([true, true]);
  expect(server.posts.map(({ body }) => body.max_tokens)).toEqual(limits);
});

test('a balance too low for a useful reply is reported', async () => {
  const server = await mockServer(() => refusal(402, 'This request requires more credits. You can only afford 40.'));
  expect((await modelAt(server, at('openrouter')).ask()).fault.kind).toBe('no_credit');
  expect(server.posts).toHaveLength(1);
});

test('the limit goes by its newer name where the server asks for that', async () => {
  const words =
    "Unsupported parameter: 'max_tokens' is not supported with this model. Use 'max_completion_tokens' instead.";
  const server = await mockServer(({ body }) => (body.max_tokens ? refusal(400, words) : says('Hi')));
  await modelAt(server, { outputTokens: 700 }).ask();
  expect(server.posts[1].body.max_completion_tokens).toBe(700);
});

test.each([
  [
    'gemini',
    429,
    'Quota exceeded for metric: requests, limit: 0. Please retry in 20s.',
    'no_credit',
    'does not include this model',
  ],
  ['gemini', 429, 'Your prepayment credits are depleted.', 'no_credit', 'out of credit'],
  ['gemini', 429, 'Quota exceeded for metric: requests, limit: 10.', 'rate_limit', 'Wait a moment'],
  ['anthropic', 400, 'anthropic-workspace-id is required for this key', 'refused', 'Extra headers'],
])('%s saying %i "%s" is %s', async (provider, status, message, kind, advice) => {
  const { fault } = await modelAt(await mockServer(() => refusal(status, message)), at(provider)).ask();
  expect(fault).toMatchObject({ kind, message: expect.stringContaining(advice) });
});

test.each([
  ['gw.test/llm/chat/completions?api-version=2&team=a%20b', 'https://gw.test/llm?api-version=2&team=a%20b'],
  ['gw.test?team=a&api_key=hunter2', 'https://gw.test/v1?team=a'],
  ['https://api.openai.com/v1?team=a', 'https://api.openai.com/v1'],
])('%s keeps the query that a gateway needs, and no key', (typed, baseUrl) => {
  expect(normaliseBaseUrl(typed, 'custom')).toEqual({ ok: true, baseUrl });
});

test('every request carries the query and the extra headers, and an echoed header is masked', async () => {
  const server = await mockServer(() => refusal(400, 'Team t-Zq81xw is closed'), { '/v1/models': () => http(200, []) });
  const urls = [];
  const fetch = (url, init) => urls.push(url) && server.fetch(url, init);
  const model = modelAt(server, { baseUrl: 'https://gw.test/v1?v=2' }, { fetch, headers: { 'x-team': 't-Zq81xw' } });
  expect((await model.ask()).fault.message).toContain('Team [key] is closed');
  await listModels({ ...model.options, server: model.saved });
  expect(urls).toEqual(
    ['api/version', 'v1/chat/completions', 'v1/models'].map((path) => `https://gw.test/${path}?v=2`),
  );
  expect(server.requests.map(({ headers }) => headers['x-team'])).toEqual(urls.map(() => 't-Zq81xw'));
});

test.each(['vllm', 'lmstudio', 'openai', 'anthropic'])(
  'Ollama behind the preset %s is given no more than it holds',
  async (provider) => {
    const server = await mockServer(() => '', { '/api/version': () => http(200, { version: '0.24.0' }) });
    const model = modelAt(server, { provider, baseUrl: 'http://localhost:11434/v1', model: 'gpt-4o' });
    expect(await model.facts()).toEqual({ contextTokens: 4096 });
  },
);

test('a server that was too slow to say what it is, is asked again', async () => {
  const answers = [new Promise(() => {}), http(200, { version: '0.24.0' })];
  const model = modelAt(await mockServer(() => '', { '/api/version': () => answers.shift() }));
  expect([await model.facts(), await model.facts()]).toEqual([{}, { contextTokens: 16_384 }]);
});

test('Gemini is asked for a free-form object as text, which the tool then takes as an object', async () => {
  const server = await mockServer(() => says('Hi'));
  await modelAt(server, at('gemini')).ask([user('Hi')], { tools: [specOf(saveRecords)] });
  const { properties } = server.posts[0].body.tools[0].function.parameters;
  expect(properties.rows).toEqual({ type: 'array', items: { type: 'string', description: 'A JSON object, as text.' } });
  const written = JSON.stringify({ table: 'lamps', rows: ['{"name":"Arc","price":137}'] });
  expect(parseArguments({ id: 'a', name: 'save_records', arguments: written }, saveRecords.input)).toEqual({
    ok: true,
    value: { table: 'lamps', rows: [{ name: 'Arc', price: 137 }] },
  });
});

test('a llama.cpp model whose template has no tools is told them in the prompt, and its written call runs', async () => {
  const written = '<tool_call>[{"name": "weather", "arguments": {"city": "Oslo"}}]</tool_call>';
  const server = await mockServer(() => says(written), {
    '/props': () =>
      http(200, { default_generation_settings: { n_ctx: 8192 }, chat_template_caps: { supports_tools: false } }),
    '/v1/models': () => http(200, { data: [{ id: 'file.gguf', meta: { n_params: 1.7e9 } }] }),
  });
  const model = modelAt(server, at('llamacpp'));
  expect(await model.facts()).toEqual({ contextTokens: 8192, parameters: 1.7e9 });
  const { reply } = await model.ask();
  expect(reply.calls).toMatchObject([{ name: 'weather', arguments: '{"city":"Oslo"}' }]);
  await model.ask([user('Hi'), ...answered(reply)]);
  const { tools, messages } = server.posts[1].body;
  expect(tools).toBeUndefined();
  expect(messages.map(({ role }) => role)).toEqual(['system', 'user', 'assistant', 'user']);
  expect(messages[0].content).toContain('Weather in a city.');
  expect(messages[2].content).toMatch(/^<tool_call>.*Oslo/);
});

test('Zhipu is asked to stream its calls', async () => {
  const server = await mockServer(() => says('Hi'));
  await modelAt(server, at('zhipu')).ask();
  expect(server.posts[0].body.tool_stream).toBe(true);
});

const CALL =
  delta({ tool_calls: [{ index: 0, id: 'a', function: { name: 'tabs', arguments: '{}' } }] }) +
  finish('tool_calls') +
  DONE;
const THOUGHT = [{ type: 'thinking', thinking: [{ type: 'text', text: 'Hm' }] }];
const PHASED = { type: 'message', id: 'm', phase: 'commentary', content: [{ type: 'output_text', text: 'Wait' }] };

test.each([
  ['vllm', delta({ reasoning: 'Hm' }) + CALL, { reasoning: 'Hm' }],
  ['mistral', delta({ content: THOUGHT }) + CALL, { content: THOUGHT }],
  ['openai', events({ type: 'response.completed', response: { output: [PHASED] } }), { phase: 'commentary' }],
])('%s gets back what its reply said beside the text', async (provider, wire, fields) => {
  const server = await mockServer(() => wire);
  const model = modelAt(server, at(provider));
  await model.ask([user('Hi'), ...answered((await model.ask()).reply)]);
  const { messages, input } = server.posts[1].body;
  expect((messages ?? input)[2]).toMatchObject(fields);
});

const signedReply = (signature, reason = 'tool_use') =>
  events(
    ...block(0, { type: 'thinking', thinking: 'Hm', signature }),
    ...block(1, { type: 'tool_use', id: signature, name: 'tabs', input: {} }),
    { type: 'message_delta', delta: { stop_reason: reason } },
    { type: 'message_stop' },
  );

test('thinking that is bound to an older history is dropped once, and later thinking is kept', async () => {
  const server = await mockServer(({ text }, turn) =>
    text.includes('"signature":"s0"')
      ? refusal(400, 'Invalid `signature` in `thinking` block.')
      : signedReply(`s${turn}`),
  );
  const model = modelAt(server, at('anthropic'));
  const history = [user('Hi')];
  for (let step = 0; step < 4; step++) history.push(...answered((await model.ask(history)).reply));
  const sent = server.posts.map(({ text }) => [...text.matchAll(/"signature":"(\w+)"/g)].map(([, each]) => each));
  expect(sent).toEqual([[], ['s0'], [], ['s2'], ['s2', 's3']]);
});

test('a reply that missed its enforced schema is discarded and asked for again', async () => {
  const server = await mockServer(() => signedReply('s', 'schema_enforcement_failed'));
  expect((await modelAt(server, at('anthropic')).ask()).fault.kind).toBe('bad_call');
});
