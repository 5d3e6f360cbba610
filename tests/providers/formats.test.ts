import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { at, block, events, message, SAMPLES } from './samples';
import { answered, assistant, inPieces, KEY, mockServer, modelAt, result, TOOLS, user } from './support';

const IMAGE = 'data:image/png;base64,AAAA';
const CITY = '{"city":"東京"}';
const OK = '{"ok":true}';

describe.each(Object.entries(SAMPLES))('%s', (_format, { settings, step, answer }) => {
  test('a stream gives its reasoning, text, call and usage, however the bytes are split', async () => {
    const server = await mockServer(() => step);
    await fc.assert(
      fc.asyncProperty(fc.array(fc.integer({ min: 1, max: 90 }), { minLength: 1 }), async (sizes) => {
        const drafts = [];
        const model = modelAt(server, settings, { fetch: inPieces(server.fetch, sizes) });
        expect((await model.ask(undefined, { onDraft: (draft) => drafts.push(draft) })).reply).toMatchObject({
          reasoning: 'plan',
          text: 'Смотрю',
          calls: [{ wireId: 'call_0', name: 'weather', arguments: CITY }],
          usage: { input: 1000, output: 10 },
        });
        expect(drafts.at(-1)).toEqual({ reasoning: 'plan', text: 'Смотрю' });
      }),
      { seed: 4, numRuns: 10, examples: [[[1]]] },
    );
  });

  test('a stream cut anywhere before its ending is never an answer', async () => {
    let length = 0;
    const server = await mockServer(() => step.slice(0, length));
    const model = modelAt(server, settings);
    const ending = step.search(/"finish_reason":"|response\.completed|stop_reason|"done":true/);
    for (; length < ending; length += 23) expect((await model.ask()).fault?.kind).toBe('interrupted');
  });

  test('each request repeats the one before it byte for byte', async () => {
    const server = await mockServer((_, count) => (count % 3 === 2 ? answer : step));
    const model = modelAt(server, settings);
    const slash = { id: 'slash0001', name: 'tabs', arguments: '{}' };
    const history = [user('/tabs'), assistant({ text: '', calls: [slash] }), result(slash), user('Look', [IMAGE])];
    for (let turn = 0; turn < 6; turn++) {
      const { reply } = await model.ask(history);
      history.push(...answered(reply));
      if (turn % 3 !== 0) history.push(user(`More ${turn}`));
    }
    expect(server.posts).toHaveLength(6);
    server.posts.slice(1).forEach(({ text }, before) => {
      const start = `${server.posts[before].text.slice(0, -']}'.length)},`;
      expect(text.slice(0, start.length)).toBe(start);
    });
  });

  test.each(Object.entries(SAMPLES).filter(([, other]) => other.step !== step))(
    'its reasoning and ids do not go to %s',
    async (_other, other) => {
      const { reply } = await modelAt(await mockServer(() => step), settings).ask();
      const next = await mockServer(() => other.answer);
      await modelAt(next, other.settings).ask([user('Hi'), ...answered(reply)]);
      expect(next.posts[0].text).not.toMatch(/plan|SEALED|call_0/);
      expect(next.posts[0].text.split(reply.calls[0].id)).toHaveLength(3);
    },
  );
});

async function secondRequest({ settings, step }) {
  const server = await mockServer(() => step);
  const model = modelAt(server, settings);
  const first = user('Hi', [IMAGE]);
  await model.ask([first, ...answered((await model.ask([first])).reply)], { tools: TOOLS.slice(0, 1) });
  return server.posts[1];
}
const closed = { ...TOOLS[0].parameters, additionalProperties: false };
const { name, description } = TOOLS[0];

test('a Chat Completions request holds nothing optional', async () => {
  const { path, headers, body } = await secondRequest(SAMPLES.chat);
  expect([path, headers.authorization]).toEqual(['/chat/completions', `Bearer ${KEY}`]);
  expect(Object.keys(headers).filter((header) => /stainless|openai/.test(header))).toEqual([]);
  expect(body).toEqual({
    model: 'm-1',
    stream: true,
    stream_options: { include_usage: true },
    tools: [{ type: 'function', function: TOOLS[0] }],
    messages: [
      { role: 'system', content: 'Be brief.' },
      {
        role: 'user',
        content: [
          { type: 'text', text: 'Hi' },
          { type: 'image_url', image_url: { url: IMAGE } },
        ],
      },
      {
        role: 'assistant',
        content: 'Смотрю',
        reasoning_content: 'plan',
        tool_calls: [{ id: 'call_0', type: 'function', function: { name, arguments: CITY } }],
      },
      { role: 'tool', tool_call_id: 'call_0', content: OK },
    ],
  });
});

test('a Responses request stores nothing and returns encrypted reasoning in its place', async () => {
  const { path, body } = await secondRequest(SAMPLES.responses);
  expect(path).toBe('/v1/responses');
  expect(body).toEqual({
    model: 'm-1',
    stream: true,
    store: false,
    include: ['reasoning.encrypted_content'],
    reasoning: { summary: 'auto' },
    tools: [{ type: 'function', name, description, parameters: closed, strict: true }],
    input: [
      { role: 'system', content: 'Be brief.' },
      {
        role: 'user',
        content: [
          { type: 'input_text', text: 'Hi' },
          { type: 'input_image', image_url: IMAGE, detail: 'auto' },
        ],
      },
      { type: 'reasoning', id: 'rs_1', summary: [{ type: 'summary_text', text: 'plan' }], encrypted_content: 'SEALED' },
      {
        type: 'message',
        id: 'msg_1',
        role: 'assistant',
        status: 'completed',
        phase: 'commentary',
        content: [{ type: 'output_text', text: 'Смотрю', annotations: [] }],
      },
      { type: 'function_call', id: 'fc_1', call_id: 'call_0', name, arguments: CITY },
      { type: 'function_call_output', call_id: 'call_0', output: OK },
    ],
  });
});

test('Azure gets Responses, with the key in its own header', async () => {
  const { path, headers } = await secondRequest({
    ...SAMPLES.responses,
    settings: { provider: 'azure', baseUrl: 'https://x.openai.azure.com/openai/v1' },
  });
  expect([path, headers['api-key'], headers.authorization]).toEqual(['/openai/v1/responses', KEY, undefined]);
});

test('a Messages request asks for caching and returns signed thinking unchanged', async () => {
  const { path, headers, body } = await secondRequest(SAMPLES.messages);
  expect([path, headers.authorization]).toEqual(['/v1/messages', undefined]);
  expect(headers).toMatchObject({
    'x-api-key': KEY,
    'anthropic-version': '2023-06-01',
    'anthropic-dangerous-direct-browser-access': 'true',
  });
  const cache_control = { type: 'ephemeral' };
  expect(body).toEqual({
    model: 'm-1',
    stream: true,
    max_tokens: 16_384,
    cache_control,
    tools: [{ name, description, input_schema: closed, strict: true }],
    system: [{ type: 'text', text: 'Be brief.', cache_control }],
    messages: [
      {
        role: 'user',
        content: [
          { type: 'image', source: { type: 'base64', media_type: 'image/png', data: 'AAAA' } },
          { type: 'text', text: 'Hi' },
        ],
      },
      {
        role: 'assistant',
        content: [
          { type: 'thinking', thinking: 'plan', signature: 'SEALED' },
          { type: 'text', text: 'Смотрю' },
          { type: 'tool_use', id: 'call_0', name, input: { city: '東京' } },
        ],
      },
      { role: 'user', content: [{ type: 'tool_result', tool_use_id: 'call_0', content: OK }] },
    ],
  });
});

test('an Ollama request asks for a larger window and forbids dropping messages', async () => {
  const { path, body } = await secondRequest(SAMPLES.ollama);
  expect(path).toBe('/api/chat');
  expect(body).toEqual({
    model: 'm-1',
    stream: true,
    truncate: false,
    shift: false,
    options: { num_ctx: 16_384 },
    tools: [{ type: 'function', function: TOOLS[0] }],
    messages: [
      { role: 'system', content: 'Be brief.' },
      { role: 'user', content: 'Hi', images: ['AAAA'] },
      {
        role: 'assistant',
        content: 'Смотрю',
        thinking: 'plan',
        tool_calls: [{ id: 'call_0', function: { name, arguments: { city: '東京' } } }],
      },
      { role: 'tool', tool_name: name, tool_call_id: 'call_0', content: OK },
    ],
  });
});

const cutCall = { reply: { calls: [{ name: 'tabs', cutOff: true }] } };
test.each([
  [
    'anthropic',
    'the limit ends a call before its arguments',
    message('max_tokens', block(0, { type: 'tool_use', id: 'a', name: 'tabs', input: {} })),
    cutCall,
  ],
  [
    'anthropic',
    'a call has no arguments',
    message('tool_use', block(0, { type: 'tool_use', id: 'a', name: 'tabs', input: {} }, { partial_json: '' })),
    { reply: { calls: [{ arguments: '{}' }] } },
  ],
  ['anthropic', 'the model refuses', message('refusal'), { fault: { kind: 'refused' } }],
  [
    'anthropic',
    'it is overloaded in mid-stream',
    events({ type: 'error', error: { type: 'overloaded_error', message: 'Overloaded' } }),
    { fault: { kind: 'server' } },
  ],
  [
    'openai',
    'the limit ends a call',
    events(
      { type: 'response.output_item.added', item: { type: 'function_call', call_id: 'a', name: 'tabs' } },
      { type: 'response.incomplete', response: { incomplete_details: { reason: 'max_output_tokens' } } },
    ),
    cutCall,
  ],
  [
    'openai',
    'the response fails',
    events({ type: 'response.failed', response: { error: { code: 'context_length_exceeded', message: 'Too long' } } }),
    { fault: { kind: 'overflow' } },
  ],
  [
    'openai',
    'credit runs out in the stream',
    events({ type: 'error', code: 'insufficient_quota', message: 'No quota' }),
    { fault: { kind: 'no_credit' } },
  ],
  [
    'ollama',
    'the runner dies',
    '{"message":{"content":"Pa"}}\n{"error":"runner stopped"}\n',
    { fault: { kind: 'server' } },
  ],
])('%s is understood when %s', async (provider, _when, wire, outcome) => {
  expect(await modelAt(await mockServer(() => wire), at(provider)).ask()).toMatchObject(outcome);
});
