import { expect, test } from 'vitest';
import { createModelClient } from '@/providers/client';
import { presetOf } from '@/providers/presets';
import { declare } from '@/providers/schemas/tool-schemas';
import { bodySent } from '@/providers/wire';
import { http, mockServer, modelAt, says, TOOLS, user } from './support';

const object = (properties, more = {}) => ({ type: 'object', properties, ...more });
const STRING = { type: 'string' };
const CLOSED = object({ city: STRING }, { required: ['city'], additionalProperties: false });
const tool = (parameters, name = 't') => ({ name, description: '', parameters });
const names = ({ tools = [] }) => tools.map((each) => (each.function ?? each).name);

async function asking(provider, answer = (_seen) => http(401, 'no'), baseUrl = presetOf(provider).baseUrl) {
  const server = await mockServer(answer);
  const model = modelAt(server, { provider, ...(baseUrl && { baseUrl }) });
  async function ask(wishes) {
    const request = { system: 'Be brief.', messages: [user('Hi')], tools: TOOLS, ...wishes };
    const records = [];
    const listener = { signal: new AbortController().signal, onDraft() {}, onSent: (sent) => records.push(sent) };
    const outcome = await createModelClient(model.options).ask(request, listener);
    const { body, text } = server.posts.at(-1);
    expect(await bodySent(request, JSON.parse(JSON.stringify(records.at(-1))))).toBe(text);
    expect(await bodySent({ ...request, system: 'Be brieF.' }, records.at(-1))).toBeUndefined();
    return { outcome, body };
  }
  return { server, ask, quirks: () => model.saved.learned?.quirks?.filter((quirk) => quirk !== 'probed') ?? [] };
}

test.each([
  ['openai', { type: 'function', name: 'tabs' }, ['weather', 'tabs']],
  ['anthropic', { type: 'tool', name: 'tabs' }, ['weather', 'tabs']],
  ['custom', { type: 'function', function: { name: 'tabs' } }, ['weather', 'tabs']],
  ['llamacpp', 'required', ['tabs']],
  ['ollama', undefined, ['tabs']],
])('%s is made to call the forced tool', async (provider, choice, offered) => {
  const { body } = await (await asking(provider)).ask({ forceTool: 'tabs', answerSchema: CLOSED });
  expect([body.tool_choice, names(body)]).toEqual([choice, offered]);
  expect(body.text ?? body.output_config ?? body.response_format ?? body.format).toBeUndefined();
});

test.each([
  ['Thinking mode does not support this tool_choice', undefined, 'no_tool_choice'],
  ["Invalid tool_choice type: 'object'. Supported string values: none, auto, required", 'required', 'no_named_choice'],
  ['Invalid parameter', undefined, 'no_tool_choice'],
])('after "%s" only the forced tool is offered, and that is remembered', async (said, choice, quirk) => {
  const { ask, quirks, server } = await asking('custom', ({ body }) =>
    body.tool_choice && body.tool_choice !== choice ? http(400, { error: said }) : says('Yes'),
  );
  await ask({ forceTool: 'tabs' });
  const { body } = await ask({ forceTool: 'tabs' });
  expect([body.tool_choice, names(body), quirks(), server.posts.length]).toEqual([choice, ['tabs'], [quirk], 3]);
  expect(names((await ask({})).body)).toEqual(['weather', 'tabs']);
});

test.each([
  ['openai', { text: { format: { type: 'json_schema', name: 'answer', schema: CLOSED, strict: true } } }],
  ['anthropic', { output_config: { format: { type: 'json_schema', schema: CLOSED } } }],
])('%s gets the answer’s schema beside the tools', async (provider, expected) => {
  const { body } = await (await asking(provider)).ask({ answerSchema: CLOSED });
  expect(body).toMatchObject(expected);
  expect(names(body)).toEqual(['weather', 'tabs']);
});

test.each([
  ['llamacpp', 'response_format', { type: 'json_schema', json_schema: { name: 'answer', schema: CLOSED } }],
  ['deepseek', 'response_format', { type: 'json_object' }],
  ['ollama', 'format', CLOSED],
  ['openai', 'text', { format: { schema: CLOSED } }, 'http://proxy.test/v1'],
])('%s gets the answer’s schema only in place of the tools, for a repair', async (provider, field, expected, url?) => {
  const { ask } = await asking(provider, undefined, url);
  const first = await ask({ answerSchema: CLOSED });
  expect([first.body[field], names(first.body)]).toEqual([undefined, ['weather', 'tabs']]);
  const repair = await ask({ answerSchema: CLOSED, repairing: true });
  expect(repair.body[field]).toMatchObject(expected);
  expect(repair.body.tools).toBeUndefined();
});

test('OpenAI is not made to write null for an optional field, nor sent a list as the root', async () => {
  const { ask } = await asking('openai');
  const schema = object({ city: STRING });
  expect((await ask({ answerSchema: schema })).body.text.format).toMatchObject({ schema, strict: false });
  expect((await ask({ answerSchema: { type: 'array', items: STRING } })).body.text).toBeUndefined();
});

test.each([
  ['This response_format type is unavailable now', ['json_object'], ['json_mode_only']],
  ['Unknown field response_format', [], ['json_mode_only', 'no_answer_schema']],
  ["Invalid schema for response_format 'answer'", [], []],
  ['Bad request', [], []],
])('after "%s" the answer is asked for with less', async (said, accepted, learned) => {
  const { ask, quirks } = await asking('custom', ({ body }) =>
    !body.response_format || accepted.includes(body.response_format.type) ? says('{}') : http(400, { error: said }),
  );
  const { outcome } = await ask({ answerSchema: CLOSED, repairing: true });
  expect([outcome.ok, quirks()]).toEqual([true, learned]);
});

const $defs = { Id: object({ id: STRING }, { required: ['id'] }) };

test.each([
  ['no properties', { type: 'object' }, object({})],
  ['nothing at all', {}, object({})],
  ['a reference', object({ a: { $ref: '#/$defs/Id' } }, { $defs })],
  ['an open object', object({ a: { type: 'object' } })],
  ['an object with empty properties', object({ a: object({}) })],
  ['a required name that is not listed', object({ a: STRING }, { required: ['b'] })],
  ['an array of anything', object({ a: { type: 'array' } }), object({ a: { type: 'array', items: {} } })],
  ['a reference as its root', { $ref: '#/$defs/Id', $defs }, { ...$defs.Id, $defs }],
  [
    'a root that refers to itself',
    { $ref: '#/$defs/A', $defs: { A: { $ref: '#/$defs/A' } } },
    expect.objectContaining(object({})),
  ],
  [
    'a choice as its root',
    {
      type: 'object',
      $defs,
      anyOf: [{ $ref: '#/$defs/Id' }, object({ id: { type: 'integer' }, kind: STRING }, { required: ['id', 'kind'] })],
    },
    object(
      { id: { anyOf: [STRING, { type: 'integer' }] }, kind: STRING },
      { description: 'Give one of: id; id + kind.', required: [], $defs },
    ),
  ],
])('a schema with %s goes in a legal form, and not strictly', (_, parameters, sent = parameters) => {
  for (const optionals of ['nullable', 'kept']) expect(declare(tool(parameters), optionals)).toEqual(tool(sent));
});

test('a server that refuses a tool’s schema gets its odd parts as words', async () => {
  const odd = object(
    { url: { type: 'string', format: 'uri' }, $top: { type: 'int' }, n: { type: 'float' } },
    { required: ['url', '$top'] },
  );
  const { ask, quirks } = await asking('custom', ({ text }) =>
    text.includes('"format":"uri"')
      ? http(400, { error: 'tools[0].function_declarations[0]: bad format' })
      : says('Yes'),
  );
  const { outcome, body } = await ask({ tools: [tool(odd)] });
  expect([outcome.ok, quirks()]).toEqual([true, ['plain_schemas']]);
  expect(body.tools[0].function.parameters).toEqual(
    object(
      { url: { type: 'string', description: '{"format":"uri"}' }, n: { description: '{"type":"float"}' } },
      { required: ['url'], description: '{"properties":{"$top":{"type":"int"}},"required":["url","$top"]}' },
    ),
  );
});

test.each([
  ['tools', CLOSED, 20],
  ['optional arguments', object({ a: STRING, b: STRING }), 12],
  ['unions', object({ a: { type: ['string', 'null'] } }, { required: ['a'] }), 16],
])('Anthropic’s limit on strict %s is kept', async (_, parameters, most) => {
  const tools = [tool({}), ...Array.from({ length: 30 }, (_, at) => tool(parameters, `t${at}`))];
  const { body } = await (await asking('anthropic')).ask({ tools });
  expect([body.tools.length, body.tools.filter(({ strict }) => strict).length]).toEqual([31, most]);
});
