import { expect, test } from 'vitest';
import { serve } from '@/tests/support/serve';
import { at } from './samples';
import { http, KEY, mockServer, modelAt, says } from './support';

const error = (message, more = {}) => ({ error: { message, ...more } });
const faultFrom = async (provider, status, body, headers?) =>
  (await modelAt(await mockServer(() => http(status, body, headers)), at(provider)).ask()).fault;

test.each([
  ['openai', 401, error('Incorrect API key provided'), 'bad_key'],
  ['openai', 429, error('You exceeded your current quota', { code: 'insufficient_quota' }), 'no_credit'],
  [
    'openai',
    429,
    error('Rate limit reached on tokens per min (TPM): Limit 30000, Used 29000, Requested 2000. Reduce the length.'),
    'rate_limit',
  ],
  ['openai', 429, error('Request too large on tokens per min (TPM): Limit 30000, Requested 41000.'), 'overflow'],
  ['openai', 404, error('The model `m-1` does not exist', { code: 'model_not_found' }), 'unknown_model'],
  ['openai', 403, error('Country, region, or territory not supported'), 'refused'],
  ['qwen', 429, error('Allocated quota exceeded', { code: 'insufficient_quota' }), 'rate_limit'],
  ['qwen', 400, error('Access denied', { code: 'Arrearage' }), 'no_credit'],
  ['gemini', 400, [error('API key not valid. Please pass a valid API key.')], 'bad_key'],
  ['gemini', 404, [error('models/m-1 is not found for API version v1main')], 'unknown_model'],
  ['anthropic', 400, error('Your credit balance is too low to access the API'), 'no_credit'],
  ['anthropic', 404, error('model: m-1', { type: 'not_found_error' }), 'unknown_model'],
  ['anthropic', 529, error('Overloaded'), 'server'],
  ['deepseek', 402, error('Insufficient Balance'), 'no_credit'],
  ['deepseek', 400, error('Model Not Exist'), 'unknown_model'],
  ['deepseek', 503, error('Server overloaded'), 'server'],
  ['zhipu', 429, error('余额不足或无可用资源包', { code: '1113' }), 'no_credit'],
  ['zhipu', 429, error('已达到上限', { code: '1308' }), 'daily_limit'],
  ['moonshot', 429, error('Account suspended', { type: 'exceeded_current_quota_error' }), 'no_credit'],
  ['moonshot', 403, error('Your account has insufficient balance'), 'no_credit'],
  ['groq', 429, error('Rate limit reached on tokens per day (TPD)'), 'daily_limit'],
  ['xai', 400, { code: 'invalid argument', error: 'Incorrect API key provided: sk***ef' }, 'bad_key'],
  ['openrouter', 402, error('Insufficient credits'), 'no_credit'],
  ['openrouter', 403, error('Your input was flagged by moderation'), 'refused'],
  ['ollama', 404, { error: "model 'm-1' not found" }, 'unknown_model'],
  ['llamacpp', 503, error('Loading model'), 'server'],
  ['custom', 404, '<html><h1>Not Found</h1></html>', 'wrong_address'],
  ['custom', 405, '', 'wrong_address'],
  ['custom', 408, '', 'server'],
  ['custom', 502, '<html>Bad Gateway</html>', 'server'],
])('%s answering %i %j is %s', async (provider, status, body, kind) => {
  expect((await faultFrom(provider, status, body)).kind).toBe(kind);
});

test.each([
  ['Your input exceeds the context window of this model', undefined],
  ['context_length_exceeded', undefined],
  ["This model's maximum context length is 131072 tokens. However, you requested 140000 tokens", 131_072],
  ['prompt is too long: 213462 tokens > 200000 maximum', 200_000],
  ['Prompt exceeds max length', undefined],
  ['The input token count (1196265) exceeds the maximum number of tokens allowed (1048575)', 1_048_575],
  ['Range of input length should be [1, 30720]', 30_720],
  ['Your request exceeded model token limit: 8192', 8192],
  ['Prompt contains 40000 tokens, too large for model with 32768 maximum context length', 32_768],
  ['Please reduce the length of the messages or completion', undefined],
  ["This model's maximum prompt length is 131072 but the request contains 537812 tokens", 131_072],
  ['request (5000 tokens) exceeds the available context size (4096 tokens)', 4096],
  ['The number of tokens to keep from the initial prompt is greater than the context length', undefined],
  ['the prompt is longer than the context length', undefined],
  ['the input length exceeds the context length', undefined],
])('"%s" is an overflow', async (message, limitTokens) => {
  expect(await faultFrom('custom', 400, error(message))).toEqual({
    kind: 'overflow',
    message: expect.any(String),
    limitTokens,
  });
});

test.each([
  [429, { 'retry-after': '7' }, 7000],
  [429, { 'retry-after-ms': '250', 'retry-after': '1' }, 250],
  [503, { 'retry-after': 'Thu, 01 Jan 2015 00:00:00 GMT' }, 0],
  [402, { 'retry-after': '3' }, 3000],
  [429, { 'retry-after': 'soon' }, undefined],
])('%i with %j waits %s ms', async (status, headers, ms) => {
  expect((await faultFrom('openrouter', status, error('Wait'), headers)).retryAfterMs).toBe(ms);
});

test.each(['chrome-extension://abc', 'moz-extension://1234'])(
  'a refused origin gets the fix for %s',
  async (extensionOrigin) => {
    for (const provider of ['ollama', 'custom']) {
      const server = await mockServer(() => http(403, ''));
      const { fault } = await modelAt(server, at(provider), { extensionOrigin }).ask();
      expect(fault).toEqual({
        kind: 'origin_refused',
        message: expect.stringContaining(`OLLAMA_ORIGINS=${extensionOrigin}`),
      });
      expect(server.posts).toHaveLength(1);
    }
  },
);

test.each([0, 380])('a key that the server echoes after %i characters is not shown, even in part', async (padding) => {
  const { message } = await faultFrom('custom', 401, error(`${'x'.repeat(padding)} Bad key ${KEY}`));
  expect(message).toContain('Bad key [key]');
  expect(message).not.toContain(KEY.slice(0, 7));
});

test('a key does not follow a redirect', async () => {
  const elsewhere = await mockServer(() => says('Hi'));
  const fault = await faultFrom('anthropic', 307, '', { location: `${elsewhere.url}/v1/messages` });
  expect(fault).toEqual({ kind: 'wrong_address', message: expect.stringContaining('redirects') });
  expect(elsewhere.requests).toEqual([]);
});

test('a server that is down is unreachable, and is asked about itself again later', async () => {
  const closed = await serve(() => http(200, ''));
  await closed.close();
  const model = modelAt({ fetch }, { baseUrl: `${closed.url}/v1` });
  expect((await model.ask()).fault.kind).toBe('unreachable');
  expect(model.saved.learned).toBeUndefined();
});
