import fc from 'fast-check';
import { expect, test } from 'vitest';
import { z } from 'zod';
import { parseArguments, replayableArguments } from '@/agent/calls/arguments';

const Input = z.strictObject({
  city: z.string().max(10),
  unit: z.enum(['celsius', 'fahrenheit']).optional(),
  days: z.int().min(1).max(16).optional(),
  hourly: z.boolean().optional(),
  note: z.string().nullable().optional(),
  steps: z
    .array(z.strictObject({ ref: z.number().positive().optional() }))
    .max(2)
    .optional(),
  pick: z.union([z.object({ id: z.number() }), z.literal(false)]).optional(),
});
const call = (text, cutOff?) => ({ id: 'abcdefghi', name: 'weather', arguments: text, cutOff });
const parse = (text, cutOff?) => parseArguments(call(text, cutOff), Input);

test.each([
  ['```json\n{"city":"Oslo"}\n```', {}],
  ['"{\\"city\\":\\"Oslo\\"}"', {}],
  ["{'city': 'Oslo',}", {}],
  ['{city: “Oslo”, hourly: True, unit: None}', { hourly: true }],
  ['{"city":"Oslo"}}', {}],
  ['{"city":"Oslo","note":"it\'s\n{x} y"}', { note: "it's\n{x} y" }],
  ['{"city":"Oslo","note":"\\d+ C:\\users"}', { note: '\\d+ C:\\users' }],
  ['{"city":"Oslo","days":"3","hourly":"False"}', { days: 3, hourly: false }],
  ['{"city":"Oslo","unit":null,"days":null,"note":null,"steps":[{"ref":null}]}', { note: null, steps: [{}] }],
  ['{"city":"Oslo","steps":"[{\\"ref\\":\\"2\\"}]"}', { steps: [{ ref: 2 }] }],
  ['{"city":"Oslo","unit":"","days":"","note":"","tab":null,"time":""}', { note: '' }],
  ['{"city":"Oslo","pick":{"id":"7"}}', { pick: { id: 7 } }],
  ['{"city":"Oslo","note":"12","days":"2"}', { note: '12', days: 2 }],
])('%s is mended', (text, rest) => {
  expect(parse(text)).toEqual({ ok: true, value: { city: 'Oslo', ...rest } });
});

test.each([
  'Oslo',
  '["Oslo"]',
  '{"city":"Oslo","days":}',
  '{"city":"Oslo","days":1.}',
  '{"city":"Oslo","steps":[{},...]}',
  '{"city":"Oslo"}{"city":"Lima"}',
])('%s is not guessed at', (text) => {
  expect(parse(text).error.code).toBe('bad_json');
  expect(replayableArguments(call(text))).toBe('{}');
});

test('a call that the output limit ended does not run, and is told so', () => {
  expect(parse('', true).error).toMatchObject({ code: 'bad_json', message: expect.stringContaining('cut off') });
});

test('no beginning of valid arguments is ever completed', () => {
  fc.assert(
    fc.property(
      fc.dictionary(fc.string(), fc.jsonValue({ maxDepth: 2 }), { maxKeys: 3 }),
      fc.boolean(),
      (value, twice) => {
        const json = twice ? JSON.stringify(JSON.stringify(value)) : JSON.stringify(value);
        for (let length = 1; length < json.length; length++) {
          expect(parseArguments(call(json.slice(0, length)), z.unknown()).ok).toBe(false);
        }
      },
    ),
    { seed: 14, numRuns: 60 },
  );
});

test.each([
  [{ city: undefined }, '/city', 'required'],
  [{ city: null }, '/city', 'type'],
  [{ city: 7 }, '/city', 'type'],
  [{ city: 'Llanfairpwllgwyngyll' }, '/city', 'maxLength'],
  [{ unit: 'kelvin' }, '/unit', 'enum'],
  [{ days: '0' }, '/days', 'minimum'],
  [{ days: 17 }, '/days', 'maximum'],
  [{ days: 1.5 }, '/days', 'type'],
  [{ days: '1,000' }, '/days', 'type'],
  [{ hourly: 'yes' }, '/hourly', 'type'],
  [{ steps: [{}, {}, {}] }, '/steps', 'maxItems'],
  [{ steps: [{ ref: 0 }] }, '/steps/0/ref', 'exclusiveMinimum'],
  [{ steps: [{ ref: '12345678901234567890' }] }, '/steps/0/ref', 'type'],
  [{ 'a/b': 1 }, '/a~1b', 'additionalProperties'],
])('%j is an issue at %s: %s', (change, path, keyword) => {
  const { error } = parse(JSON.stringify({ city: 'Oslo', ...change }));
  expect(error).toMatchObject({ code: 'invalid_arguments', issues: [{ path, keyword }] });
});

test('whatever the model wrote, history gets a JSON object', () => {
  const scraps = fc.array(fc.constantFrom(...'{}[]"\':,\\ a1', '```', 'null')).map((parts) => parts.join(''));
  fc.assert(
    fc.property(fc.oneof(scraps, fc.json()), (text) => {
      expect(JSON.stringify(JSON.parse(replayableArguments(call(text))))).toMatch(/^\{/);
    }),
    { seed: 11, numRuns: 1000 },
  );
});

test('a refusal says which arguments a working call has', () => {
  expect(parse('{"town":"Oslo"}').error.message).toContain('Required: city. Only if needed: unit, days, hourly,');
});
