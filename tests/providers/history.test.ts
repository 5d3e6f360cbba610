import { expect, test } from 'vitest';
import { z } from 'zod';
import { declare } from '@/providers/schemas/tool-schemas';
import { at, SAMPLES } from './samples';
import { answered, assistant, DONE, delta, mockServer, modelAt, result, says, TOOLS, user } from './support';

const slash = { id: 'slash0001', name: 'tabs', arguments: '{}' };
const SLASH_HISTORY = [user('/tabs'), assistant({ text: '', calls: [slash] }), result(slash), user('And?')];
const calls = (fields) =>
  delta({ tool_calls: [{ id: 'call_0', function: { name: 'tabs', arguments: '{}' }, ...fields }] }) + DONE;

async function sent(settings, history, { wire = says('Hi'), tools = TOOLS } = {}) {
  const server = await mockServer(() => wire);
  await modelAt(server, settings).ask(history, { tools });
  return server.posts[0].body;
}
const replyTo = async (settings, wire) => (await modelAt(await mockServer(() => wire), settings).ask()).reply;

test.each([
  [
    'gemini',
    { tool_calls: [{ extra_content: { google: { thought_signature: 'skip_thought_signature_validator' } } }] },
  ],
  ['deepseek', { reasoning_content: '' }],
  ['moonshot', { reasoning_content: '', tool_calls: [{ id: 'functions.tabs:0' }] }],
  ['mistral', { tool_calls: [{ id: 'slash0001' }] }],
])('%s gets what it needs for a call that it did not make, also as Custom', async (provider, needed) => {
  for (const settings of [at(provider), { ...at(provider), provider: 'custom' }]) {
    const { messages } = await sent(settings, SLASH_HISTORY);
    expect(messages[2]).toMatchObject(needed);
    expect(messages[3].tool_call_id).toBe(messages[2].tool_calls[0].id);
  }
});

test('a signature returns to the server and model that made it, and to no other', async () => {
  const extra_content = { google: { thought_signature: 'c2ln' } };
  const history = [
    user('Hi'),
    ...answered(await replyTo({}, delta({ reasoning_content: 'plan' }) + calls({ extra_content }))),
  ];
  expect((await sent({}, history)).messages[2]).toMatchObject({
    reasoning_content: 'plan',
    tool_calls: [{ extra_content }],
  });
  for (const other of [{ model: 'm-2' }, { baseUrl: 'https://other.test/v1' }, at('groq'), at('mistral')]) {
    expect(JSON.stringify(await sent(other, history))).not.toMatch(/c2ln|extra_content|reasoning/);
  }
});

test("OpenRouter's reasoning details return whole and in order", async () => {
  const piece = (detail) => delta({ reasoning: detail.text, reasoning_details: [detail] });
  const text = { type: 'reasoning.text', index: 0 };
  const sealed = { type: 'reasoning.encrypted', data: 'x' };
  const wire =
    piece({ ...text, text: 'pl' }) +
    piece({ ...text, text: 'an' }) +
    piece({ ...text, signature: 's' }) +
    piece(sealed) +
    calls();
  const { messages } = await sent(at('openrouter'), [user('Hi'), ...answered(await replyTo(at('openrouter'), wire))]);
  expect(messages[2].reasoning_details).toEqual([{ ...text, text: 'plan', signature: 's' }, sealed]);
});

test("OpenRouter is asked to cache for Anthropic's models alone", async () => {
  expect((await sent(at('openrouter', 'anthropic/claude-x'), [user('Hi')])).cache_control).toEqual({
    type: 'ephemeral',
  });
  expect(await sent(at('openrouter', 'qwen/qwen-x'), [user('Hi')])).not.toHaveProperty('cache_control');
});

test('ids are unique across a request when the server uses one again', async () => {
  const [first, second] = [await replyTo({}, calls()), await replyTo({}, calls())];
  const { messages } = await sent({}, [user('Hi'), ...answered(first), ...answered(second)]);
  const { id } = second.calls[0];
  expect(messages.slice(2).map((turn) => turn.tool_call_id ?? turn.tool_calls[0].id)).toEqual([
    'call_0',
    'call_0',
    id,
    id,
  ]);
});

test('Mistral gets no usage option, and roles that alternate', async () => {
  const body = await sent(at('mistral'), [...SLASH_HISTORY, assistant({ text: '', calls: [] }), user('Hello?')]);
  expect(body).not.toHaveProperty('stream_options');
  expect(body.messages.map(({ role }) => role).join(' ')).toBe(
    'system user assistant tool assistant user assistant user',
  );
});

test('Anthropic gets no blank text, no illegal name, and the results of a step in one message', async () => {
  const invented = { id: 'other0002', name: 'web.search now', arguments: '{}' };
  const history = [
    user(' '),
    assistant({ text: '', calls: [] }),
    user('Go'),
    assistant({ text: '\n', calls: [slash, invented] }),
    result(slash),
    result(invented, false),
  ];
  const { messages } = await sent(at('anthropic'), history, { wire: SAMPLES.messages.answer });
  expect(messages.map(({ content }) => content)).toMatchObject([
    [{ text: '(empty)' }],
    [{ text: 'Go' }],
    [{ name: 'tabs' }, { name: 'web_search_now' }],
    [{ tool_use_id: slash.id }, { tool_use_id: invented.id, is_error: true }],
  ]);
});

test('a request that offers no tools carries earlier calls as text', async () => {
  const body = await sent({}, SLASH_HISTORY, { tools: [] });
  expect(JSON.stringify(body)).not.toMatch(/"tools"|tool_call|"role":"tool"/);
  expect(body.messages[3].content).toContain('{"ok":true}');
});

const toolOf = (shape) => ({
  name: 't',
  description: '',
  parameters: z.toJSONSchema(z.object(shape), { io: 'input' }),
});

test('a strict schema makes optional arguments nullable at every depth, and tells the limits in words', () => {
  const tool = toolOf({
    unit: z.enum(['c', 'f']).optional(),
    steps: z.array(z.object({ ref: z.number().min(1).optional() })),
  });
  const step = {
    type: 'object',
    properties: { ref: { type: ['number', 'null'], description: '(minimum 1)' } },
    required: ['ref'],
    additionalProperties: false,
  };
  expect(declare(tool, 'nullable').parameters).toEqual({
    type: 'object',
    properties: { unit: { type: ['string', 'null'], enum: ['c', 'f', null] }, steps: { type: 'array', items: step } },
    required: ['unit', 'steps'],
    additionalProperties: false,
  });
  expect(declare(tool, 'kept').parameters.required).toEqual(['steps']);
});

test.each([z.record(z.string(), z.string()), z.unknown(), z.array(z.unknown())])(
  'a tool with an open argument is not strict',
  (rows) => {
    const tool = toolOf({ rows });
    expect(declare(tool, 'nullable')).toEqual({ ...tool, parameters: { ...tool.parameters, $schema: undefined } });
  },
);
