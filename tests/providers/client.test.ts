import fc from 'fast-check';
import { afterEach, expect, test, vi } from 'vitest';
import { ThinkTags } from '@/providers/stream/think-tags';
import { at, SAMPLES } from './samples';
import { assistant, DONE, data, delta, http, mockServer, modelAt, raw, result, says, stream, user } from './support';

afterEach(() => vi.useRealTimers());

const slash = { id: 'slash0001', name: 'tabs', arguments: '{}' };
const HISTORY = [
  user('/tabs'),
  assistant({ text: '', calls: [slash] }),
  result(slash),
  user('Look', ['data:image/png;base64,AAAA']),
];
const has = (part) => (text) => text.includes(part);
const lacks = (part) => (text) => !text.includes(part);
const ANSWERS = { openai: SAMPLES.responses.answer, anthropic: SAMPLES.messages.answer, ollama: SAMPLES.ollama.answer };

test.each([
  ['custom', 422, 'Extra inputs are not permitted: stream_options', has('stream_options')],
  ['custom', 400, 'max_tokens is required', lacks('max_tokens')],
  ['custom', 400, 'Function call is missing a thought_signature', lacks('skip_thought')],
  ['custom', 400, 'thinking is enabled but reasoning_content is missing', lacks('reasoning_content')],
  ['custom', 400, 'Function tools with reasoning_effort are not supported for m-1', lacks('"reasoning_effort":"none"')],
  ['custom', 400, 'System role not supported', has('"system"')],
  ['custom', 500, 'Conversation roles must alternate user/assistant', lacks('"…"')],
  ['custom', 400, '"auto" tool choice requires --enable-auto-tool-choice', has('"tool')],
  ['custom', 500, 'image input is not supported', has('image_url')],
  ['deepseek', 400, "property 'reasoning_content' is unsupported", has('reasoning_content')],
  ['openrouter', 404, 'No endpoints found that support tool use', has('"tool')],
  ['ollama', 400, 'library/m-1 does not support tools', has('"tool')],
  ['openai', 400, "Invalid schema for function 'weather'", has('"strict":true')],
  ['openai', 400, "Unsupported parameter: 'reasoning.summary'", has('"summary"')],
  ['openai', 400, 'Encrypted content is not supported with this model', has('"include"')],
  ['anthropic', 400, 'm-1 does not support strict tools', has('"strict"')],
  ['anthropic', 400, 'max_tokens: 16384 > 8192, which is the maximum', has('16384')],
  ['anthropic', 400, 'cache_control: Extra inputs are not permitted', has('cache_control')],
])('%s refusing with %i "%s" is adapted to once', async (provider, status, message, refuses) => {
  const server = await mockServer(({ text }) =>
    refuses(text) ? http(status, { error: { message } }) : (ANSWERS[provider] ?? says('Warm')),
  );
  const model = modelAt(server, at(provider));
  expect((await model.ask(HISTORY)).reply?.text).toBe('Warm');
  expect((await model.ask(HISTORY)).reply?.text).toBe('Warm');
  expect(server.posts).toHaveLength(3);
});

test('a change that does not cure the refusal is neither repeated nor remembered', async () => {
  const server = await mockServer(() => http(400, { error: 'stream_options is wrong' }));
  const model = modelAt(server);
  expect((await model.ask()).fault.kind).toBe('refused');
  expect(server.posts).toHaveLength(2);
  expect(model.saved.learned.quirks).toEqual(['probed']);
});

test('a server that refuses structured output, max_tokens and temperature answers the first request, in prose', async () => {
  const server = await mockServer(({ text }) =>
    /json_schema|response_format|max_|temperature|tool_choice/.test(text) ? http(400, '') : says('Prose'),
  );
  expect((await modelAt(server).ask()).reply.text).toBe('Prose');
  expect(server.posts).toHaveLength(1);
});

test('an answer survives storage that cannot keep what was learned', async () => {
  const model = modelAt(await mockServer(() => says('Hi')), {}, { learn: () => Promise.reject(new Error('Full')) });
  expect((await model.ask()).reply.text).toBe('Hi');
});

test('Custom is probed once with a GET, and its window stays unknown even for a famous name', async () => {
  const server = await mockServer(() => says('Hi'));
  const model = modelAt(server, { model: 'gpt-4o' });
  expect(await model.facts()).toEqual({});
  await model.ask();
  await model.facts();
  expect(server.requests.map(({ method, path }) => `${method} ${path}`)).toEqual([
    'GET /api/version',
    'POST /v1/chat/completions',
  ]);
});

const ollamaRoutes = (most) => ({
  '/api/version': () => http(200, { version: '0.24.0' }),
  '/api/show': () =>
    http(200, { model_info: { 'general.architecture': 'q', 'q.context_length': most }, capabilities: ['completion'] }),
});

test.each([
  [at('ollama'), 131_072, 16_384],
  [at('ollama'), 8192, 8192],
  [{ ...at('ollama'), contextTokens: 32_768 }, 131_072, 32_768],
  [at('custom'), 131_072, 16_384],
])('Ollama set up as %j, with a model of %i tokens, is asked for %i', async (settings, most, window) => {
  const server = await mockServer(() => SAMPLES.ollama.answer, ollamaRoutes(most));
  const model = modelAt(server, settings);
  expect(await model.facts()).toEqual({ contextTokens: window });
  expect((await model.ask()).reply.usage).toEqual({ dollars: 0 });
  expect(server.posts[0].body.options).toEqual({ num_ctx: window });
});

test.each([
  [4096, 16_384],
  [32_768, 32_768],
])('Ollama that would load a model with %i tokens is asked for %i', async (own, window) => {
  const models = [{ name: 'other:latest', context_length: 65_536 }];
  const server = await mockServer(() => '', {
    ...ollamaRoutes(131_072),
    '/api/ps': () => http(200, { models }),
    '/api/generate': ({ body }) =>
      http(200, { done: models.push({ name: `${body.model}:latest`, context_length: own }) }),
  });
  expect(await modelAt(server, at('ollama')).facts()).toEqual({ contextTokens: window });
});

test('Ollama behind a proxy that passes only /v1 reports its default window', async () => {
  const server = await mockServer(({ path }) => (path === '/v1/chat/completions' ? says('Hi') : http(404, '')));
  const model = modelAt(server, at('ollama'));
  expect((await model.ask()).reply.text).toBe('Hi');
  expect(await model.facts()).toEqual({ contextTokens: 4096 });
});

test.each([
  [
    'vllm',
    '/v1/models',
    {
      data: [
        { id: 'other', max_model_len: 1 },
        { id: 'm-1', max_model_len: 9000 },
      ],
    },
  ],
  ['openrouter', '/api/v1/models', { data: [{ id: 'm-1', context_length: 9000 }] }],
  ['llamacpp', '/props', { default_generation_settings: { n_ctx: 9000 } }],
  [
    'lmstudio',
    '/api/v1/models',
    { models: [{ key: 'm-1', loaded_instances: [{ id: 'm-1', config: { context_length: 9000 } }] }] },
  ],
])('%s is asked for its window once', async (provider, path, body) => {
  const server = await mockServer(() => '', { [path]: () => http(200, body) });
  const model = modelAt(server, at(provider));
  expect([await model.facts(), await model.facts()]).toEqual([{ contextTokens: 9000 }, { contextTokens: 9000 }]);
  expect(server.requests.filter((request) => request.path === path)).toHaveLength(1);
});

test("a listed model's window needs no request", async () => {
  const server = await mockServer(() => '');
  expect(await modelAt(server, at('openai', 'gpt-4o')).facts()).toEqual({ contextTokens: 128_000 });
  expect(server.requests).toEqual([]);
});

const billed = (more = {}) =>
  delta({ content: 'Hi' }) +
  data({
    usage: { prompt_tokens: 1000, completion_tokens: 10, prompt_tokens_details: { cached_tokens: 500 }, ...more },
  }) +
  DONE;
const price = { input: 2, output: 10, cachedInput: 1 };

test.each([
  [
    'the table, with cache reads and writes',
    at('anthropic', 'claude-sonnet-4-5'),
    SAMPLES.messages.answer,
    400 * 3 + 500 * 0.3 + 100 * 3.75 + 10 * 15,
  ],
  ['the server', at('openrouter'), billed({ cost: 0.5 }), 500_000],
  ['the user, before the server', { ...at('openrouter'), price }, billed({ cost: 0.5 }), 500 * 2 + 500 * 1 + 10 * 10],
  ['a total that includes reasoning', { price }, billed({ total_tokens: 1100 }), 500 * 2 + 500 * 1 + 100 * 10],
  ['being local', at('vllm'), says('Hi'), 0],
])('cost comes from %s', async (_source, settings, wire, millionths) => {
  const { reply } = await modelAt(await mockServer(() => wire), settings).ask();
  expect(reply.usage.dollars * 1e6).toBeCloseTo(millionths);
});

test.each([
  ['an unlisted model', at('groq'), billed()],
  ['a famous name on an unknown server', { model: 'gpt-4o' }, billed()],
  ['a reply without token counts', { price }, says('Hi')],
])('cost is unknown for %s', async (_what, settings, wire) => {
  expect((await modelAt(await mockServer(() => wire), settings).ask()).reply.usage).not.toHaveProperty('dollars');
});

/** A stream that the test writes by hand, on a clock that it moves by hand. `write` ends when the client has the bytes. */
async function heldStream() {
  const { readable, writable } = new TextEncoderStream();
  const writer = writable.getWriter();
  let arrived = () => {};
  const arrival = () =>
    new Promise((resolve) => {
      arrived = resolve;
    });
  const server = await mockServer(() => {
    arrived();
    return stream(readable);
  });
  async function watched(url, init) {
    const response = await server.fetch(url, init);
    const tap = new TransformStream({
      transform(bytes, next) {
        next.enqueue(bytes);
        setImmediate(arrived);
      },
    });
    return new Response(response.body.pipeThrough(tap), response);
  }
  const stop = new AbortController();
  const asked = arrival();
  const realTimeout = setTimeout;
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] });
  // Only the client's long waits go on the test's clock: Node's own HTTP needs its short timers.
  const fakeTimeout = setTimeout;
  globalThis.setTimeout = Object.assign(
    (work, ms) => (ms >= 30_000 ? fakeTimeout : realTimeout)(work, ms),
    fakeTimeout,
  );
  const outcome = modelAt(server, { learned: { quirks: ['probed'] } }, { fetch: watched }).ask(undefined, {
    signal: stop.signal,
  });
  await asked;
  return { outcome, stop, writer, write: (text) => Promise.all([arrival(), writer.write(text)]) };
}

test('a first word may take minutes, and keep-alives carry a stream past any wait', async () => {
  const { outcome, write } = await heldStream();
  vi.advanceTimersByTime(120_000);
  await write(delta({ role: 'assistant' }));
  vi.advanceTimersByTime(120_000);
  await write(delta({ content: 'H' }));
  for (let minute = 0; minute < 12; minute++) {
    vi.advanceTimersByTime(60_000);
    await write(raw(': keep-alive'));
  }
  // The server never closes the body: [DONE] is enough.
  await write(says('i'));
  expect((await outcome).reply.text).toBe('Hi');
});

test('a stream that goes silent is interrupted', async () => {
  const { outcome, write } = await heldStream();
  await write(delta({ content: 'H' }));
  vi.advanceTimersByTime(90_000);
  expect((await outcome).fault).toEqual({ kind: 'interrupted', message: expect.stringContaining('stalled') });
});

test('a server that never answers is given up on', async () => {
  const model = modelAt(await mockServer(() => new Promise(() => {})), {}, { patience: { firstMs: 20, stallMs: 20 } });
  expect((await model.ask()).fault.kind).toBe('interrupted');
});

test('Stop in mid-stream rejects with its reason', async () => {
  const { outcome, write, stop } = await heldStream();
  await write(delta({ content: 'H' }));
  stop.abort(new Error('Stopped'));
  await expect(outcome).rejects.toThrow('Stopped');
});

test('reasoning parts from the answer in the same way wherever the text is cut', () => {
  const parted = (pieces) => {
    const draft = { text: '', reasoning: '' };
    const tags = new ThinkTags(draft);
    for (const piece of pieces) tags.add(piece);
    tags.end();
    return draft;
  };
  const words = fc.array(fc.constantFrom('<think>', '</think>', '<', '</thi', '`', '```', '\n', ' ', 'a'));
  fc.assert(
    fc.property(words, (parts) => {
      expect(parted([...parts.join('')])).toEqual(parted([parts.join('')]));
    }),
    { seed: 31, numRuns: 1000 },
  );
});
