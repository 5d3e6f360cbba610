import fc from 'fast-check';
import { expect, test } from 'vitest';
import { z } from 'zod';
import { parseArguments, replayableArguments } from '@/agent/calls/arguments';
import { DONE, data, delta, finish, http, inPieces, mockServer, modelAt, raw, says } from './support';

const SCHEMAS = { weather: z.strictObject({ city: z.string() }), tabs: z.strictObject({}) };
const piece = (index, id, name, text) => delta({ tool_calls: [{ index, id, function: { name, arguments: text } }] });
const text = (content) => delta({ content });
const calling = (...events) => events.join('') + finish('tool_calls') + DONE;
const stopping = (...events) => events.join('') + finish('stop') + DONE;
const _ = undefined;
const OSLO = '{"city":"Oslo"}';
const LIMA = '{"city":"Lima"}';
const oslo = ['weather', { city: 'Oslo' }];
const lima = ['weather', { city: 'Lima' }];
const tabs = ['tabs', {}];
const usage = (content, out) =>
  data({ choices: [{ index: 0, delta: { content } }], usage: { prompt_tokens: 9, completion_tokens: out } });
const stopped = (content) => data({ choices: [{ index: 0, delta: { content }, finish_reason: 'stop' }] });
const fault = (kind, said = '', more = {}) => ({ fault: { kind, message: expect.stringContaining(said), ...more } });
const quota = (quotaId) => [
  {
    error: {
      code: 429,
      message: 'quota exceeded, see billing',
      details: [{ violations: [{ quotaId }] }, { retryDelay: '20s' }],
    },
  },
];
const WRITTEN = `{"name":"weather","arguments":${OSLO}}`;

const CASES = [
  [
    'calls with no index',
    calling(piece(_, 'a', 'weather', OSLO), piece(_, 'b', 'weather', LIMA)),
    { runs: [oslo, lima] },
  ],
  [
    'every call has index 0',
    calling(piece(0, 'a', 'weather', OSLO), piece(0, 'b', 'weather', LIMA)),
    { runs: [oslo, lima] },
  ],
  ['index 0 and no ids', calling(piece(0, _, 'weather', OSLO), piece(0, _, 'weather', LIMA)), { runs: [oslo, lima] }],
  [
    'interleaved calls',
    calling(
      piece(1, 'a', 'weather', '{"city":'),
      piece(3, 'b', 'weather', '{"city":'),
      piece(1, _, _, '"Oslo"}'),
      piece(3, _, _, '"Lima"}'),
    ),
    { runs: [oslo, lima] },
  ],
  [
    'id and name repeated',
    calling(piece(0, 'a', 'weather', '{"city":'), piece(0, 'a', 'weather', '"Oslo"}')),
    { runs: [oslo], wireIds: ['a'] },
  ],
  ['a name in pieces', calling(piece(0, 'a', 'wea', ''), piece(0, _, 'ther', OSLO)), { runs: [oslo] }],
  ['a late name', calling(piece(0, 'a', '', ''), piece(0, 'a', 'weather', OSLO)), { runs: [oslo] }],
  [
    'a fresh id on each fragment',
    calling(piece(0, 'a', 'weather', ''), piece(0, 'b', '', '{"city":'), piece(0, 'c', '', '"Oslo"}')),
    { runs: [oslo], wireIds: ['a'] },
  ],
  [
    'blank and missing ids',
    calling(piece(0, '', 'weather', OSLO), piece(1, _, 'tabs', '{}')),
    { runs: [oslo, tabs], wireIds: [_, _] },
  ],
  [
    'two calls share an id',
    calling(piece(0, 'a', 'weather', OSLO), piece(1, 'a', 'weather', LIMA)),
    { runs: [oslo, lima] },
  ],
  ['arguments as an object', calling(piece(0, 'a', 'weather', { city: 'Oslo' })), { runs: [oslo], replayed: [OSLO] }],
  ['empty arguments', calling(piece(0, 'a', 'tabs', '')), { runs: [tabs], replayed: ['{}'] }],
  ['absent arguments', calling(piece(0, 'a', 'tabs', _)), { runs: [tabs], replayed: ['{}'] }],
  [
    'a placeholder before the arguments',
    calling(piece(0, 'a', 'weather', '{}'), piece(0, _, _, OSLO)),
    { runs: [oslo] },
  ],
  [
    'fenced arguments',
    calling(piece(0, 'a', 'weather', `\`\`\`json\n${OSLO}\n\`\`\``)),
    { runs: [oslo], replayed: [OSLO] },
  ],
  [
    'arguments encoded twice',
    calling(piece(0, 'a', 'weather', JSON.stringify(OSLO))),
    { runs: [oslo], replayed: [OSLO] },
  ],
  [
    'arguments cut by the limit',
    piece(0, 'a', 'weather', '{"city":"Os') + finish('length') + DONE,
    { runs: ['bad_json'], replayed: ['{}'] },
  ],
  [
    'arguments cut with no limit',
    calling(piece(0, 'a', 'weather', '{"city":"Os')),
    { runs: ['bad_json'], replayed: ['{}'] },
  ],
  ['a call cut before its arguments', piece(0, 'a', 'tabs', '') + finish('length') + DONE, { runs: ['bad_json'] }],
  [
    'text cut by the limit',
    text('Part') + finish('length') + DONE,
    { text: 'Part', incomplete: expect.stringContaining('output limit') },
  ],
  ['"stop" after a call', stopping(piece(_, 'a', 'tabs', '{}')), { runs: [tabs] }],
  ['"stop" on every chunk', stopped('Hel') + stopped('lo') + DONE, { text: 'Hello' }],
  ['no [DONE]', text('Hello') + finish('stop'), { text: 'Hello' }],
  ['no finish reason', text('Hello') + DONE, { text: 'Hello' }],
  ['no blank line at the end', `${text('Hello')}data: [DONE]`, { text: 'Hello' }],
  ['[DONE] added to a cut call', piece(0, 'a', 'weather', '{"city":"Os') + DONE, { runs: ['bad_json'] }],
  ['neither end mark', text('The total is 1'), fault('interrupted')],
  ['a whole call and no end mark', piece(0, 'a', 'weather', OSLO), fault('interrupted')],
  ['a cut inside an event', stopped('Hel') + stopped('lo').slice(0, 30), fault('interrupted')],
  [
    'nothing but reasoning',
    delta({ reasoning_content: 'First I should' }) + finish('length') + DONE,
    fault('output_limit', 'output limit'),
  ],
  ['nothing at all', stopping(), fault('empty')],
  [
    'a filter',
    text('Part') + piece(0, 'a', 'tabs', '{}') + finish('content_filter') + DONE,
    { text: 'Part', incomplete: expect.stringContaining('content_filter') },
  ],
  ['a filter before any text', finish('content_filter') + DONE, fault('refused', 'content_filter')],
  ['network_error', text('Part') + finish('network_error') + DONE, fault('server')],
  ['the window filled up', text('Part') + finish('model_context_window_exceeded') + DONE, fault('overflow')],
  [
    'empty choices, a choice without delta',
    stopping(
      data({ id: '', choices: [], prompt_filter_results: [] }),
      delta({ role: 'assistant', content: null }),
      text('Hi'),
      data({ id: '', choices: [{ index: 0, finish_reason: null, content_filter_results: {} }] }),
    ),
    { text: 'Hi' },
  ],
  ['comments', stopping(raw(': OPENROUTER PROCESSING'), raw(': keep-alive'), text('Hi')), { text: 'Hi' }],
  [
    'empty events',
    stopping(text('H'), raw('data:'), raw('event: ping'), data(null), data({ type: 'ping' }), text('i')),
    { text: 'Hi' },
  ],
  ['running usage totals', stopping(usage('H', 1), usage('i', 2)), { text: 'Hi', usage: { input: 9, output: 2 } }],
  [
    'usage in the choice',
    stopping(text('Hi'), data({ choices: [{ usage: { prompt_tokens: 9, completion_tokens: 2, cached_tokens: 4 } }] })),
    { text: 'Hi', usage: { input: 9, cached: 4, output: 2 } },
  ],
  [
    'an error in the stream',
    text('Part') +
      data({
        error: { code: 502, message: 'upstream gone' },
        choices: [{ index: 0, delta: {}, finish_reason: 'error' }],
      }),
    fault('server', 'upstream gone'),
  ],
  ['an error in the choice', data({ choices: [{ error: { code: 429, message: 'slow down' } }] }), fault('rate_limit')],
  ['a 400 in the stream', data({ error: { code: 400, message: 'no good' }, choices: [] }), fault('refused', 'no good')],
  [
    "the server rejects the model's call",
    raw(
      'event: error\ndata: {"error":{"code":"tool_use_failed","message":"bad call","failed_generation":"weather{","status_code":400}}',
    ),
    fault('bad_call'),
  ],
  [
    "a 400 that rejects the model's call",
    [400, { error: { code: 'tool_use_failed', message: 'bad call' } }],
    fault('bad_call'),
  ],
  [
    'an error field',
    raw('error: {"code":400,"message":"the request exceeds the available context size"}') + DONE,
    fault('overflow'),
  ],
  [
    'a 200 with an error',
    [200, { error: 'Unexpected endpoint or method. (POST /chat/completions)' }],
    fault('wrong_address', 'base URL'),
  ],
  ['a 200 with a page', [200, '\n<!doctype html><title>App</title>'], fault('wrong_address', 'base URL')],
  ['a 200 with plain text', [200, 'Ollama is running'], fault('wrong_address', 'base URL')],
  [
    'a whole completion',
    [
      200,
      {
        choices: [
          { message: { content: 'Hi', tool_calls: [{ id: 'a', function: { name: 'weather', arguments: OSLO } }] } },
        ],
      },
    ],
    { text: 'Hi', runs: [oslo] },
  ],
  ['a stream under another type', [200, says('Hi')], { text: 'Hi' }],
  [
    'an error in an array',
    [400, [{ error: { code: 400, message: 'no signature', status: 'INVALID_ARGUMENT' } }]],
    fault('refused', '"no signature"'),
  ],
  ['a flat error', [400, { object: 'error', message: 'bad call id', code: '3280' }], fault('refused', '"bad call id"')],
  [
    'an object as the message',
    [
      422,
      {
        object: 'error',
        message: { detail: [{ type: 'extra_forbidden', loc: ['body', 'max_completion_tokens'], msg: 'not allowed' }] },
      },
    ],
    fault('refused', '"not allowed (body.max_completion_tokens)"'),
  ],
  [
    'a string as the error',
    [400, { code: 'invalid argument', error: 'bad message' }],
    fault('refused', '"bad message"'),
  ],
  [
    'a minute limit that mentions billing',
    [429, quota('GenerateRequestsPerMinutePerProjectPerModel-FreeTier')],
    fault('rate_limit', '', { retryAfterMs: 20_000 }),
  ],
  [
    'a daily limit with a short delay',
    [429, quota('GenerateRequestsPerDayPerProjectPerModel-FreeTier')],
    fault('daily_limit'),
  ],
  [
    'one request above the allowance',
    [
      413,
      {
        error: {
          code: 'rate_limit_exceeded',
          type: 'tokens',
          message: 'tokens per minute (TPM): Limit 8000, Requested 9000',
        },
      },
    ],
    fault('overflow', '', { limitTokens: 8000 }),
  ],
  [
    'think tags over chunks',
    stopping(text('<thi'), text('nk>plan</thi'), text('nk>Hi')),
    { reasoning: 'plan', text: 'Hi' },
  ],
  ['a "<" at the very end', says('1 <'), { text: '1 <' }],
  ['tags quoted in an answer', says('Use <think>x</think> here'), { text: 'Use <think>x</think> here' }],
  ['a closing tag only', stopping(text('plan'), text('</think>Hi')), { reasoning: 'plan', text: 'Hi' }],
  ['a closing tag in code marks', says('End with `</think>`.'), { text: 'End with `</think>`.' }],
  [
    'content as an array',
    stopping(text([{ type: 'thinking', thinking: [{ type: 'text', text: 'plan' }] }]), text('Hi')),
    { reasoning: 'plan', text: 'Hi' },
  ],
  [
    'reasoning under two names',
    stopping(delta({ reasoning: 'plan', reasoning_content: 'plan' }), delta({ content: 'Hi', tool_calls: [] })),
    { reasoning: 'plan', text: 'Hi' },
  ],
  [
    'a signature',
    calling(
      delta({
        tool_calls: [
          {
            id: 'a',
            function: { name: 'tabs', arguments: '{}' },
            extra_content: { google: { thought_signature: 'c2ln' } },
          },
        ],
      }),
    ),
    { runs: [tabs], kept: { extras: [{ google: { thought_signature: 'c2ln' } }] } },
  ],
  [
    'reasoning that must return',
    calling(delta({ reasoning_content: 'plan' }), piece(0, 'a', 'tabs', '{}')),
    { runs: [tabs], reasoning: 'plan', kept: { reasoning_content: 'plan' } },
  ],
  ['a call as bare JSON', says(WRITTEN), { runs: [oslo] }],
  ['a bare call that is not JSON', says('{"name": "weather", "arguments": {"city": : 1}'), fault('bad_call')],
  ['a call in tags', says(`<tool_call>${WRITTEN}</tool_call>`), { runs: [oslo] }],
  [
    'a call as XML',
    says('<tool_call><function=weather><parameter=city>Oslo</parameter></function></tool_call>'),
    { runs: [oslo] },
  ],
  [
    'a call quoted in prose',
    says(`It says <tool_call>${WRITTEN}</tool_call>`),
    { text: `It says <tool_call>${WRITTEN}</tool_call>` },
  ],
  ['a call followed by prose', says(`<tool_call>${WRITTEN}</tool_call> is on the page`), fault('bad_call')],
  ['a call in the reasoning', stopping(delta({ reasoning: `<tool_call>${WRITTEN}</tool_call>` })), fault('bad_call')],
  [
    'a tagged call to a tool not offered',
    says('<tool_call>{"name":"pay","arguments":{}}</tool_call>'),
    fault('bad_call'),
  ],
  ['JSON that names no tool', says('{"name":"Ada","arguments":{}}'), { text: '{"name":"Ada","arguments":{}}' }],
  [
    'characters of several bytes, and CRLF',
    calling(text('Привет, 北京 👩‍🚀'), piece(0, 'a', 'weather', '{"city":"東京"}')).replaceAll('\n', '\r\n'),
    { text: 'Привет, 北京 👩‍🚀', runs: [['weather', { city: '東京' }]] },
  ],
];

function seen(outcome) {
  if (!outcome.ok) return { fault: outcome.fault };
  const { calls, replay, ...rest } = outcome.reply;
  expect(new Set(calls.map(({ id }) => id).filter((id) => /^[A-Za-z0-9]{9}$/.test(id))).size).toBe(calls.length);
  const runs = calls.map((call) => {
    const parsed = parseArguments(call, SCHEMAS[call.name]);
    return parsed.ok ? [call.name, parsed.value] : parsed.error.code;
  });
  return {
    ...rest,
    runs,
    wireIds: calls.map((call) => call.wireId),
    replayed: calls.map(replayableArguments),
    kept: replay?.data ?? {},
  };
}

const any = expect.anything();
const PLAIN = { text: '', reasoning: '', runs: [], usage: {}, wireIds: any, replayed: any, kept: any };

test.each(CASES)('a reply is read rightly, however its bytes are split: %s', async (_name, wire, right) => {
  const server = await mockServer(() => (Array.isArray(wire) ? http(...wire) : wire));
  const expected = right.fault ? right : { ...PLAIN, ...right };
  expect(seen(await modelAt(server).ask())).toEqual(expected);
  expect(server.posts).toHaveLength(1);

  await fc.assert(
    fc.asyncProperty(fc.array(fc.integer({ min: 1, max: 60 }), { minLength: 1 }), async (sizes) => {
      const model = modelAt(server, { learned: { quirks: ['probed'] } }, { fetch: inPieces(server.fetch, sizes) });
      expect(seen(await model.ask())).toEqual(expected);
    }),
    { seed: 36, numRuns: 6, examples: [[[1]]] },
  );
});
