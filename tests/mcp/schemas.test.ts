import fc from 'fast-check';
import { expect, test } from 'vitest';
import { issuesAgainst, schemaFault } from '@/schema/structured/json-schema';
import { catalogueOf } from '@/tools/connections/mcp/catalogue';
import { offeredName, serverName } from '@/tools/connections/mcp/names';

const object = (properties: object, more = {}) => ({ type: 'object', properties, ...more });
const text = { type: 'string' };
const shape = (kind: string, field: string) =>
  object({ kind: { const: kind }, [field]: text }, { required: ['kind', field] });
const DRAFT_7 = 'http://json-schema.org/draft-07/schema#';
const beside = { definitions: { text }, ...object({ a: { $ref: '#/definitions/text', minLength: 3 } }) };
/** The browser's own engine would not finish this pair. */
const WORDS = '^(\\w+\\s?)*$';
const NO_WORDS = `${'a'.repeat(60)}!`;
const fanningOut = Object.fromEntries(
  Array.from({ length: 60 }, (_, level) => [
    level,
    level < 59 ? { allOf: Array(2).fill({ $ref: `#/$defs/${level + 1}` }) } : {},
  ]),
);

test.each([
  [
    'a nested miss',
    object({ rows: { items: object({ n: text }, { required: ['m'] }) } }),
    { rows: [{ m: 1 }, { n: 1 }] },
    ['/rows/1/m required', '/rows/1/n type'],
  ],
  [
    'odd names',
    object({ 'é #/~%': text }, { required: ['a/"b'] }),
    { 'é #/~%': 1 },
    ['/a~1"b required', '/é #~1~0% type'],
  ],
  [
    'an extra field',
    object({ a: text }, { additionalProperties: false }),
    { a: 1, b: 1 },
    ['/a type', '/b additionalProperties'],
  ],
  ['an inherited name', { required: ['constructor'] }, {}, ['/constructor required']],
  [
    'a recursive reference',
    object({ next: { $ref: '#' }, a: text }),
    { next: { next: { a: 1 } } },
    ['/next/next/a type'],
  ],
  ['a keyword beside $ref', beside, { a: 'x' }, ['/a minLength']],
  ['the same in draft 7', { ...beside, $schema: DRAFT_7 }, { a: 'x' }, []],
  ['a tuple of 2019', { items: [text], additionalItems: false }, [1, 2], ['/0 type', '/1 additionalItems']],
  ['a tuple of 2020', { prefixItems: [text], items: false }, [1, 2], ['/0 type', '/1 items']],
  ['an optional value', { anyOf: [{ enum: ['a'], ...text }, { type: 'null' }] }, 'b', [' enum']],
  ['a tagged union', { oneOf: [shape('dot', 'at'), shape('line', 'to')] }, { kind: 'line' }, ['/to required']],
  ['a union that is missed altogether', { anyOf: [text, { type: 'null' }] }, 1, [' anyOf']],
  ['a union that is met twice', { oneOf: [text, {}, { type: 'null' }] }, 'a', [' oneOf']],
  [
    'a dependency',
    { dependentRequired: { a: ['b'] }, dependencies: { a: { required: ['c'] } } },
    { a: 1 },
    ['/b required', '/c required'],
  ],
  ['contains', { contains: text }, [1, 2], [' contains']],
  ['a date', { format: 'date' }, '2026-02-30', [' format']],
  [
    'OpenAPI’s habits',
    object({ a: { ...text, nullable: true, required: true, enum: null }, b: { minimum: 1, exclusiveMinimum: true } }),
    { a: null, b: 1 },
    ['/b exclusiveMinimum'],
  ],
  ['Python’s escapes', { items: { pattern: '^(?P<a>\\w)\\-\\_$' } }, ['a-_', 'a'], ['/1 pattern']],
  ['a pattern that backtracks', { items: { pattern: WORDS } }, ['two words', NO_WORDS], ['/1 pattern']],
  ['the same in a name', { propertyNames: { pattern: WORDS } }, { [NO_WORDS]: 1 }, [' propertyNames']],
  [
    'the same under an unknown keyword',
    { $ref: '#/components/a', components: { a: { pattern: WORDS } } },
    NO_WORDS,
    [' pattern'],
  ],
  [
    'the same for fields',
    object({ c: { minimum: 2 } }, { patternProperties: { [WORDS]: text }, additionalProperties: false }),
    { a: 'x', b: 1, c: 1, [NO_WORDS]: 'x' },
    ['/c minimum', '/c type', '/b type', `/${NO_WORDS} additionalProperties`],
  ],
  ['a pattern that is no text', { pattern: [WORDS] }, NO_WORDS, []],
  ['a pattern beside a format', { pattern: '^1', format: 'date' }, '2', [' pattern', ' format']],
  ['a pattern with a lookahead', { pattern: `(?=a)${WORDS}` }, NO_WORDS, []],
  ['the same for fields', { patternProperties: { '(?=a)': text }, additionalProperties: false }, { a: 'x' }, []],
  ['a pattern too large for its text', { pattern: 'a[ab]{999}c' }, 'ab'.repeat(500_000), []],
  ['a pattern of another language', { pattern: '(?i)\\Aa++' }, 'b', []],
  ['a long list that is wrong throughout', { items: text }, Array(200_000).fill(1), ['/0 type']],
])('%s is reported at its value', (_, schema, value, expected) => {
  expect(issuesAgainst(schema, value).map(({ path, keyword }) => `${path} ${keyword}`)).toEqual(expected);
});

test.each([
  [object({ a: { $ref: 'https://elsewhere.test/a.json' } }), 'leads to nothing'],
  [object({ a: { type: 'str' } }), '"str" is not a type'],
  [{ required: 'a' }, '"required" must be a list'],
  [{ $ref: '#' }, 'without end'],
])('nothing fits the broken schema %j', (schema, fault) => {
  expect(schemaFault(schema)).toContain(fault);
  expect(issuesAgainst(schema, {})).toMatchObject([{ keyword: '$schema' }]);
});

test('references that fan out are given up on', () => {
  const schema = { $ref: '#/$defs/0', $defs: fanningOut };
  expect(schemaFault(schema)).toContain('too long');
  expect(issuesAgainst(schema, {})).toMatchObject([{ keyword: '$schema' }]);
});

test('one bad tool is left out, and the order of a definition’s fields is no change', async () => {
  const { tools, leftOut } = await catalogueOf([
    { name: 'good', inputSchema: object({ a: text, b: text }) },
    { name: 'broken', inputSchema: { $ref: '#/nowhere' } },
    { name: 'bare' },
    null,
  ]);
  expect(leftOut.map(({ name }) => name)).toEqual(['broken', 'bare', '?']);
  expect((await catalogueOf([{ inputSchema: object({ b: text, a: text }), name: 'good' }])).tools).toEqual(tools);
});

test('offered names are legal and unique, and end with the tool’s own', () => {
  const name = fc.oneof(
    fc.string({ minLength: 1, maxLength: 128, size: 'max' }),
    fc.constantFrom('a.b', 'a_b', 'a b', '名', 'x'.repeat(64)),
  );
  fc.assert(
    fc.property(fc.string({ unit: 'grapheme' }), fc.array(name), (title, names) => {
      const taken = new Set<string>();
      for (const own of names) {
        const offered = offeredName(serverName('http://127.0.0.1/', title, new Set()), own, taken);
        const legal = own.replace(/[^\w-]/gu, '_');
        expect([offered, taken.has(offered)]).toEqual([expect.stringMatching(/^[a-z][\w-]{0,63}$/i), false]);
        expect(offered.endsWith(legal.slice(-60))).toBe(true);
        taken.add(offered);
      }
    }),
    { seed: 8 },
  );
  expect(serverName('https://mcp.linear.app/mcp', undefined, new Set(['linear']))).toBe('linear2');
});
