import { expect, test } from 'vitest';
import { indented } from '@/lib/exact-json';
import { readAnswer } from '@/schema/structured/read-answer';
import { harness } from '@/tests/agent/harness';
import { delta, finish, stream } from '@/tests/providers/support';
import { calls, says } from '@/tests/support/scripted-model';
import { tableOf } from '@/ui/structured/answer-table';
import { readTypedFormat, typedFrom } from '@/ui/structured/typed-format';

const { format } = readTypedFormat('name, price');
const GOOD = '{"rows":[{"name":"Lamp","price":40}]}';
const BAD = '{"rows":[{"name":"Lamp"}]}';

test.each([
  'name, unit price, link',
  'name;unit price;link;',
  '\uFEFFname\r\nunit\u00A0price\r\n\r\nlink\r\n',
  'name\tunit price\tlink',
  '| name | unit  price | link |',
  '- name\n- unit price\n- link',
  '1. name\n2) unit price\n3. link',
  '["name", "unit price", \'link\']',
  'name，unit price、link',
  'name، unit price؛ link',
])('%j names the same columns', (typed) => {
  expect(readTypedFormat(typed).format.columns).toEqual(['name', 'unit price', 'link']);
});

test('quotes and brackets keep a separator in a name, also when the format is edited again', () => {
  const typed = readTypedFormat('«Цена, руб.», 价格（元，含税）, Size (w, h), 2024').format;
  expect(typed.columns).toEqual(['Цена, руб.', '价格（元，含税）', 'Size (w, h)', '2024']);
  expect(readTypedFormat(typedFrom(typed)).format).toEqual(typed);
});

test('a schema is found inside a code fence or a provider’s wrapper, and may be recursive', () => {
  const schema = { type: 'object', properties: { schema: { type: 'array', items: { $ref: '#' } } } };
  const wrapped = { type: 'json_schema', json_schema: { name: 'x', schema } };
  for (const typed of [JSON.stringify(wrapped), `\`\`\`json\n${JSON.stringify(schema, null, 2)}\n\`\`\``])
    expect(readTypedFormat(typed)).toEqual({ format: { schema } });
});

test.each([
  [' , ', /at least one column/],
  ['Name, name', /“name” is named twice/],
  [Array.from({ length: 101 }, (_, at) => `c${at}`).join(), /100 columns at most/],
  ['{"type": "object",}', /not valid JSON/],
  ['"type": "object"}', /not valid JSON/],
  ['{“type”: “object”}', /curly quotes/],
  ['[{"name": "Lamp"}]', /an example/],
  ['{"properties": {"a": "string"}}', /#\/properties\/a must be a schema/],
  ['{"items": {"type": "text"}}', /#\/items\/type is "text"/],
  ['{"properties": {"a": {"required": true}}}', /a\/required must be a list of names/],
  ['{"properties": {}, "required": ["a"], "additionalProperties": false}', /no answer could fit/],
  ['{"type": "string", "maxLength": "5"}', /must be a number/],
  ['{"type": "string", "pattern": "("}', /not a valid pattern/],
  ['{"enum": []}', /must be a list/],
  ['{"items": {"$ref": "https://schemas.test/a.json"}}', /in this schema/],
  ['{"anyOf": [{"$ref": "#"}]}', /without end/],
  [`${'{"items":'.repeat(99)}{}${'}'.repeat(99)}`, /40 levels/],
])('a broken format is refused with its cause: %#', (typed, cause) => {
  expect(readTypedFormat(typed).problem).toMatch(cause);
});

test('an answer may stand in one code fence, and named columns need no wrapper', () => {
  expect(readAnswer(`\`\`\`json\n${GOOD}\n\`\`\`\nOne is sold out.`, format)).toEqual({
    json: GOOD,
    remark: 'One is sold out.',
  });
  expect(readAnswer(`\`\`\`json ${GOOD}\`\`\``, format).json).toBe(GOOD);
  expect(readAnswer('[{"name":"Lamp","price":40}]', format).json).toBe(GOOD);
  const quoting = '{"rows":[{"name":"```js\\nx\\n```","price":null}]}';
  expect(readAnswer(`\`\`\`\n${quoting}\n\`\`\``, format).json).toBe(quoting);
  expect(readAnswer(`\`\`\`\n${GOOD}\n\`\`\`\nor\n\`\`\`\n${GOOD}\n\`\`\``, format).issues).toHaveLength(1);
});

test('a table holds all of the answer, to the last digit, or there is none', () => {
  const json = '{"items":[{"id":12345678901234567890,"tags":["a"]},{"sold":true}]}';
  expect(tableOf(json)).toEqual({
    columns: ['id', 'tags', 'sold'],
    rows: [
      ['12345678901234567890', '["a"]', null],
      [null, null, 'true'],
    ],
  });
  expect(indented(json)).toContain('"id": 12345678901234567890,');
  expect(tableOf('{"city":"Oslo","degrees":3}').rows).toEqual([['Oslo', 3]]);
  expect(tableOf('{"total":1,"items":[{"a":1}]}')).toBeUndefined();
  expect(tableOf('{"rows":[]}', ['a'])).toEqual({ columns: ['a'], rows: [] });
});

test('tools work as ever, and an answer that misses is repaired under the server’s structured output', async () => {
  const app = await harness({ script: [calls('echo', { text: 'x' }), says(BAD), says(GOOD), says('Welcome.')] });
  await app.send('List the lamps', { format });
  expect(await app.ending()).toMatchObject({ outcome: 'done' });
  await app.send('Thanks');

  const { requests } = app.model;
  expect(requests.map(({ tools, response_format }) => [Boolean(tools), response_format?.json_schema.schema])).toEqual([
    [true, undefined],
    [true, undefined],
    [false, format.schema],
    [true, undefined],
  ]);
  expect(requests[2].messages.at(-1).content).toMatch(/\/rows\/0.*price/);
  expect(await app.ending()).toMatchObject({ outcome: 'done' });
});

test('after two repairs the run fails, and Retry asks again', async () => {
  const app = await harness({ script: [says('Lamps cost 40.'), says(BAD), says(BAD)] });
  await app.send('List the lamps', { format });
  expect(await app.ending()).toMatchObject({
    outcome: 'failed',
    cause: 'format',
    message: expect.stringContaining('price'),
  });
  app.model.expectFinished();

  app.model.script(says(BAD), says(GOOD));
  await app.continue();
  expect(await app.ending()).toMatchObject({ outcome: 'done' });
  app.model.expectFinished();
});

test('an answer that the output limit cut is not shortened unasked', async () => {
  const app = await harness({ script: [stream(delta({ content: GOOD.slice(0, 20) }) + finish('length'))] });
  await app.send('List the lamps', { format });
  expect(await app.ending()).toMatchObject({ cause: 'format', message: expect.stringContaining('cut short') });
  app.model.script(says(GOOD));
  await app.continue();
  expect(await app.ending()).toMatchObject({ outcome: 'done' });
});
