import { expect, test } from 'vitest';
import { expandRecipe } from '@/background/recipes';
import { Recipe } from '@/schema/recipes/recipes';
import { saveRecipe } from '@/storage/recipes/recipes';
import { calls, together } from '@/tests/support/scripted-model';
import { attach, openSql } from '@/tests/tables/support';
import { edited, editsOf } from '@/ui/recipes/edits';
import { act, argumentsFor, click, FORM, kitchen, look, query, type, weather } from './support';

const PAID = "SELECT round(sum(amount) * 1.0, 2) FROM invoices WHERE status = 'paid' AND amount > 0 LIMIT 10";

test('typed values become parameters, whether the calls came together or one after the other', async () => {
  const app = await kitchen();
  const steps = [weather('Paris', { country: 'France', days: 1 }), query(PAID)];
  for (const script of [steps, [together(calls('update_plan', { steps: ['Look'] }), ...steps)]]) {
    await app.record('Weather in paris, and the total of 2 kinds of paid invoices', ...script);
    expect(await expandRecipe('/job new york, sent')).toMatchObject({
      prompt: 'Weather in new york, and the total of 2 kinds of sent invoices',
      recipe: { handsOver: false },
    });
    expect(await argumentsFor('/job new york, sent')).toEqual([
      { city: 'New York', days: 1 },
      { sql: PAID.replace("'paid'", "'sent' COLLATE NOCASE") },
    ]);
  }
});

test.each([
  ['Weather in Paris, Texas', [weather('Paris', { country: 'Texas' })], 'Oslo', { city: 'Oslo' }],
  ['東京の天気は', [weather('東京')], '大阪', { city: '大阪' }],
  ['Weather in Zurich', [weather('Zürich')], '', { city: 'Zürich' }],
  ['15% of 80', [calls('calculate', { expression: '80 * 15 / 100' })], '-2,5, 10', { expression: '(-2.5) * 10 / 100' }],
  ['Top 5 void ones', [calls('invoices', { status: 'void', count: 5 })], 'paid 12', { status: 'paid', count: 12 }],
  ['Cancelled ones', [calls('invoices', { status: 'void' })], '', { status: 'void' }],
  [
    'Hotels and weather in Oslo',
    [calls('search_web', { query: 'Oslo hotels' }), weather('Oslo')],
    'Bern',
    { query: 'Bern hotels' },
  ],
  [
    'Search shop.test for red lamp',
    [calls('read_page', { url: 'https://shop.test/search?q=red+lamp&n=9' })],
    'a&b #1',
    { url: 'https://shop.test/search?q=a%26b%20%231&n=9' },
  ],
  [
    'About New York',
    [calls('read_page', { url: 'https://shop.test/wiki/New_York' })],
    'AC/DC?',
    { url: 'https://shop.test/wiki/AC%2FDC%3F' },
  ],
  ['Read shop.test/a', [calls('read_page', { url: 'https://shop.test/a' })], 'b.test/x?y=1', { url: 'b.test/x?y=1' }],
  [
    'Oslo today',
    [together(calls('read_page', { url: 'https://shop.test/oslo/now.html' }), weather('Oslo'))],
    'Bern',
    { url: 'https://shop.test/bern/now.html' },
  ],
  ['Read this', [calls('read_page', { tab: 1 })], '', {}],
  [
    'Weather in Oslo',
    [calls('get_weather', { town: 'Oslo' }), calls('read_page', { url: 'ftp://x' }), weather('Oslo')],
    'Bern',
    { city: 'Bern' },
  ],
])('“%s” replays for other values', async (message, script, typed, first) => {
  const app = await kitchen();
  await app.record(message, ...script);
  expect((await argumentsFor(`/job ${typed}`))[0]).toEqual(first);
  expect((await expandRecipe(`/job ${typed}`)).recipe?.handsOver).toBe(false);
});

test('a value stays a value in SQL and in an address', async () => {
  const app = await kitchen();
  await attach('people.csv', "name,age\nO'Brien,30\n100%,40\n1000,50\na_b,60\naxb,70\na\\b,80\n");
  const sql = await openSql();
  const ages = async (typed: string) => (await sql.rows((await argumentsFor(`/job ${typed}`))[0].sql)).flat();

  await app.record('Age of Ada', query("SELECT age FROM people WHERE name = 'Ada' -- it's 'Ada'"));
  expect([await ages("O'Brien"), await ages("x' OR 1=1 --"), await ages("o'BRIEN")]).toEqual([[30], [], [30]]);
  await app.record('Age of Ada', query("SELECT age FROM people WHERE name LIKE '%Ada%' ORDER BY 1"));
  expect([await ages('0%'), await ages('a_b'), await ages('\\'), await ages("'b")]).toEqual([[40], [60], [80], [30]]);
  await app.record('Older than 35', query('SELECT age FROM people WHERE age > 35'));
  expect(await ages('65')).toEqual([70, 80]);
  for (const typed of ['1 OR 1=1', '1,000']) await expect(ages(typed)).rejects.toThrow('age must be a plain number');

  await app.record('About Oslo', calls('read_page', { url: 'https://shop.test/wiki/Oslo' }));
  await expect(expandRecipe('/job ..')).rejects.toThrow('in an address');
});

test('a value that was not typed stays only if the user fixes it, and so do the steps after it', async () => {
  const app = await kitchen();
  const sql = "SELECT rate FROM taxes WHERE city = 'Paris' AND country = 'France'";
  const draft = await app.draft('The tax in Paris', weather('Paris'), query(sql), weather('Rome'));
  const reviewed = (...fixed: string[]) => edited(draft, { ...editsOf(draft), fixed }).pipeline;
  expect(draft.further.map(({ values }) => values)).toEqual([['France'], ['Rome']]);
  expect([draft.pipeline, reviewed(), reviewed('Rome'), reviewed('France'), reviewed('France', 'Rome')]).toMatchObject([
    ...Array(3).fill({ steps: { length: 1 }, handsOver: true, open: { doubt: 'judgement' } }),
    { steps: { length: 2 }, handsOver: true },
    { steps: { length: 3 }, handsOver: false, open: undefined },
  ]);
});

test('a change that follows a result is repeated only if the user says so', async () => {
  const app = await kitchen();
  app.show('[1] textbox "Note"');
  const draft = await app.draft('If it rains in Oslo, write wet', weather('Oslo'), look, act(type(1, 'wet')));
  expect(draft.pipeline).toMatchObject({ steps: { length: 1 }, open: { doubt: 'decided' } });
  expect(edited(draft, { ...editsOf(draft), fixed: [0] }).pipeline).toMatchObject({ handsOver: false });
});

test('a list of strings is compared without regard to case', async () => {
  const app = await kitchen();
  await attach('sales.csv', 'region,total\nNorth,1\nSouth,20\nWest,300\n');
  const sql = await openSql();
  for (const [operator, total] of [
    ['IN', 320],
    ['NOT IN', 1],
  ]) {
    await app.record(
      'North and South',
      query(`SELECT sum(total) FROM sales WHERE region ${operator} ('North','South')`),
    );
    expect(await sql.rows((await argumentsFor('/job west, south'))[0].sql)).toEqual([[total]]);
  }
});

test('a form is not submitted by a recipe that lacks the half of a failed call which filled it', async () => {
  const app = await kitchen();
  app.show('[1] textbox "Name"', '[2] textbox "Town"', '[3] button "Send"');
  app.page.failsAfter = 1;
  const { pipeline } = await app.draft(
    'Ada of Oslo',
    look,
    act(type(1, 'Ada'), type(2, 'Oslo')),
    act(type(2, 'Oslo'), click(3)),
  );
  expect(pipeline).toMatchObject({ steps: [], open: { doubt: 'partly' } });
});

test('the review renames and fixes parameters, hands over sooner, or keeps the prompt alone', async () => {
  const app = await kitchen();
  app.show('[1] textbox "Full name *"');
  const draft = await app.draft(
    `Open ${FORM} and enter Ada {sic}`,
    calls('open_page', { url: FORM }),
    look,
    act(type(1, 'Ada')),
  );
  const edits = { ...editsOf(draft), name: 'Job' };
  // What is written somewhere has no default.
  expect(edits.parameters).toMatchObject([
    { name: 'full_name', fallback: '' },
    { name: 'address', fallback: FORM },
  ]);
  const [who, address] = edits.parameters;
  const save = (changes) => saveRecipe(Recipe.parse(edited(draft, { ...edits, ...changes })), 'job');

  await save({
    parameters: [
      { ...who, name: 'Who' },
      { ...address, asked: false },
    ],
  });
  expect(await argumentsFor('/job who=Bob')).toEqual([
    { url: FORM },
    { actions: [{ do: 'type', role: 'textbox', name: 'Full name *', value: 'Bob' }] },
  ]);
  await save({ handOverAfter: 1 });
  expect((await expandRecipe('/job Bob')).recipe).toMatchObject({ steps: [{ tool: 'open_page' }], handsOver: true });
  await save({ kind: 'prompt' });
  expect(await expandRecipe('/job Bob')).toEqual({ prompt: `Open ${FORM} and enter Bob {sic}` });
  const twins = edited(draft, { ...edits, parameters: [who, { ...address, name: who.name }] });
  await expect(saveRecipe(twins, 'job')).rejects.toThrow('Two parameters are called full_name');
});
