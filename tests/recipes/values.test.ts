import fc from 'fast-check';
import { expect, test } from 'vitest';
import { expandRecipe } from '@/background/recipes';
import { fillRecipe } from '@/recipes/fill';
import { readValues } from '@/recipes/values';
import { escapeHoles, tidyName } from '@/schema/recipes/text';
import { recipeCommands } from '@/storage/recipes/queries';
import { saveRecipe } from '@/storage/recipes/recipes';
import { CHAT, harness } from '@/tests/agent/harness';
import { says } from '@/tests/support/scripted-model';

const city = { name: 'city', example: 'Paris' };
const status = { name: 'status', example: 'paid', default: 'paid' };
const days = { name: 'days', default: '3' };
const [person, mail] = [
  { name: 'name', example: 'Ada Lovelace' },
  { name: 'mail', example: 'ada@x.org' },
];

test.each([
  ['Oslo', [city], ['Oslo']],
  ['New York', [city], ['New York']],
  ['Paris, Texas', [city], ['Paris, Texas']],
  ['“New York”', [city], ['New York']],
  ["'s-Hertogenbosch", [city], ["'s-Hertogenbosch"]],
  ['City = New York', [city], ['New York']],
  ['solve x=1', [city], ['solve x=1']],
  ['https://a.test/?city=Oslo&b=1', [city], ['https://a.test/?city=Oslo&b=1']],
  ['New York', [city, status], ['New York', 'paid']],
  ['Rio de Janeiro', [city, status], ['Rio de Janeiro', 'paid']],
  ['New York sent', [city, status], ['New York', 'sent']],
  ['new york, sent', [city, status], ['new york', 'sent']],
  ['"new york" sent', [city, status], ['new york', 'sent']],
  ['"Paris, Texas", "a, b"', [city, status], ['Paris, Texas', 'a, b']],
  ['東京、送信済', [city, status], ['東京', '送信済']],
  ['new york status=not sent', [city, status], ['new york', 'not sent']],
  ['status="city=x", city=Oslo', [city, status], ['Oslo', 'city=x']],
  ['Oslo; sent', [city, status], ['Oslo', 'sent']],
  ['go(); stop();', [city], ['go(); stop();']],
  ['Oslo, "a few"', [city, days], ['Oslo', 'a few']],
  ['Oslo,', [city, status], ['Oslo', 'paid']],
  ['Oslo, 1,000, or so', [city, status], ['Oslo', '1,000, or so']],
  ['New York 5', [{ name: 'city' }, days], ['New York', '5']],
  ['new york', [{ name: 'city' }, days], ['new york', '3']],
  ['Grace B. Hopper grace@navy.mil', [person, mail], ['Grace B. Hopper', 'grace@navy.mil']],
  ['', [status, days], ['paid', '3']],
])('%j is read as it was meant', (typed, parameters, expected) => {
  const values = readValues(typed, parameters);
  expect(parameters.map(({ name }) => values.get(name))).toEqual(expected);
});

test.each([
  ['', [city], 'needs a value for city'],
  ['city=', [city], 'needs a value for city'],
  ['Grace', [person, mail], 'needs a value for mail'],
  ['Grace Hopper', [person, mail], 'not clear'],
  ['new york', [city, status], 'not clear'],
  ['a b c', [{ name: 'x' }, { name: 'y' }], 'not clear'],
  ['Paris, Texas', [city, days], 'not clear'],
  ['15,80', [{ name: 'rate', default: '10' }, days], 'not clear'],
  ['citty=Oslo', [city], 'no parameter citty'],
  ['city=Oslo city=Bern', [city], 'given twice'],
  ['Oslo city=Bern', [city], 'no parameter left for “Oslo”'],
  ['word '.repeat(50_000), [city, status], 'not clear'],
])('values that can be misread are refused (%#)', (typed, parameters, message) => {
  expect(() => readValues(typed, parameters)).toThrow(message);
});

test('a prompt takes its values and defaults, and keeps every other brace', () => {
  const prompt = 'Plan {days=3} days in {City}, as {"city": "{{ city }}"} and \\{not}';
  expect(fillRecipe({ name: 'trip', prompt }, '$& {days}, 5')).toEqual({
    prompt: 'Plan 5 days in $& {days}, as {"city": "$& {days}"} and {not}',
  });
  expect(() => fillRecipe({ name: 'trip', prompt }, '')).toThrow('Type it as: /trip city, [days]');
  expect(fillRecipe({ name: 'fix', prompt: 'Fix my English.' }, 'a=b').prompt).toBe('Fix my English.\n\na=b');

  const text = fc.string({ unit: fc.constantFrom('{', '}', 'a', '=', '\\', ' ') });
  const survives = (each: string) => fillRecipe({ name: 'x', prompt: escapeHoles(each) }, '').prompt === each;
  fc.assert(fc.property(text, survives), { seed: 1, numRuns: 2000 });
});

test('a name may be in any script, and takes neither a built-in command’s place nor another recipe’s', async () => {
  const app = await harness({ script: [says('Готово.')] });
  await saveRecipe({ name: tidyName('/Моя Поездка'), prompt: 'Спланируй {дни=3} дня в городе {город}' });
  await saveRecipe({ name: '旅行', prompt: '{城市}' });
  expect(await recipeCommands()).toMatchObject([{ name: 'моя-поездка', argument: 'город, [дни]' }, { name: '旅行' }]);
  expect(await expandRecipe('／旅行　東京')).toEqual({ prompt: '東京' });
  expect(await expandRecipe('/usr/bin is where?')).toEqual({});

  const text = '/МОЯ-поездка Нижний Новгород';
  await app.send(text, { chatId: CHAT, ...(await expandRecipe(text)) });
  expect(app.model.requests[0].raw).toContain('Спланируй 3 дня в городе Нижний Новгород');

  const refused = { weather: 'built-in', 旅行: 'already have', 'a/b': 'letters, digits', '': 'Give the recipe a name' };
  for (const [name, why] of Object.entries(refused))
    await expect(saveRecipe({ name, prompt: 'x' })).rejects.toThrow(why);
  await expect(saveRecipe({ name: '旅行', prompt: 'x' }, 'моя-поездка')).rejects.toThrow('already have');
  await saveRecipe({ name: 'trip', prompt: 'x' }, '旅行');
  expect((await recipeCommands()).map(({ name }) => name)).toEqual(['trip', 'моя-поездка']);
});
