import { expect, onTestFinished, test, vi } from 'vitest';
import { loadCatalogue, messageName } from '@/lib/words';
import russian from '@/locales/ru/failures.json';
import { ERROR_WORDS } from '@/schema/error-words';
import { harness } from '@/tests/agent/harness';
import { act, kitchen, look, type } from '@/tests/recipes/support';
import { calls, says } from '@/tests/support/scripted-model';
import { withServices } from '@/tests/tools/with-services';
import { calculate } from '@/tools/calculator/calculate';
import { getWeather } from '@/tools/weather/get-weather';
import { failureText } from '@/ui/panel/derive/failure-text';

async function speak(language: string, words: Record<string, string>) {
  const messages = Object.entries(words).map(([english, message]) => [messageName(english), { message }]);
  const fetched = vi.spyOn(globalThis, 'fetch').mockResolvedValue(Response.json(Object.fromEntries(messages)));
  await loadCatalogue(language);
  fetched.mockRestore();
}

const { call, failure } = await withServices();

test.each([
  [calculate, { expression: '1/0' }, 'Division by zero has no result'],
  [calculate, { expression: '' }, 'cannot be read as a calculation'],
  [calculate, { expression: '(1 + 2' }, 'do not pair up'],
  [calculate, { expression: '2 * apples' }, '“apples” is not a known'],
  [calculate, { expression: '1,280 + 0,5' }, '“1,280” can be read in two ways. Write 1280 or 1.2800.'],
  [calculate, { expression: '2026-03-05 + 1' }, 'Dates cannot'],
  [calculate, { expression: '5 km + 2 kg' }, 'a unit of the same kind'],
  [calculate, { expression: 'sqrt(-1)' }, 'no real value'],
  [calculate, { expression: '9^9^9' }, 'A number is too large'],
  [getWeather, { city: '' }, 'does not know where you are'],
  [getWeather, { city: 'Xyzzyville' }, 'No such place'],
])('a failure has its cause in words for the user: %#', async (tool, input, shown) => {
  const { code, forUser = ERROR_WORDS[code] } = await failure(tool, input);
  expect(forUser).toContain(shown);
});

test.each([
  ['/read', undefined, 'No web page is open'],
  ['/read', 'file:///notes.txt', 'Add it with “Attach”'],
  ['/read', 'about:config', "may not read the browser's own pages"],
  ['/read https://no address', undefined, 'That address cannot be used'],
  ['/read ftp://a.test/', undefined, 'starts with https://'],
])('%s in %s says why', async (text, url, shown) => {
  const app = await harness({});
  if (url) app.tabs.set(1, { id: 1, url, title: '' });
  await app.send(text, url ? { tab: 1 } : {});
  const [result] = await app.ofType('result');
  expect(failureText(result.envelope.error.code, result)).toContain(shown);
});

test.each([0, 1])(
  'a step that failed after %i of its actions says so, whatever the page calls its controls',
  async (done) => {
    const app = await kitchen();
    app.show('[1] textbox "Name"', '[2] textbox "Town"');
    Object.assign(app.page, { failsAfter: done, changed: 'Done before it: 1: paid' });
    await app.draft('Ada of Oslo', look, act(type(1, 'Ada'), type(2, 'Oslo')));
    const result = (await app.ofType('result', 'recorded1')).at(-1);
    const shown = failureText(result.envelope.error.code, result);
    expect(shown).toMatch(/^The page did not take a value/);
    expect(shown.includes('earlier actions were done')).toBe(done > 0);
  },
);

test('the model is sent nothing that is for the user', async () => {
  const app = await harness({ tools: [calculate] });
  app.model.script(calls('calculate', { expression: '1/0' }), calls('calculate', { expression: '1/3' }), says('No.'));
  await app.send('Divide');
  expect((await app.ofType('result')).map(({ forUser }) => forUser)).toEqual([
    'Division by zero has no result. Check the divisor.',
    'Rounded from 1/3.',
  ]);
  const { messages } = JSON.parse(app.model.requests.at(-1).raw);
  expect(messages.filter(({ role }) => role === 'tool').map(({ content }) => content)).toEqual([
    '{"ok":false,"error":{"code":"undefined_result","message":"Division by zero. Check the divisor.","retryable":false}}',
    '{"ok":true,"result":{"value":"0.333333333333333","note":"Rounded from 1/3."}}',
  ]);
});

test.each([
  [calculate, { expression: '1/3' }, 'Округлено, точное значение — 1/3.'],
  [calculate, { expression: 'sin(30)' }, 'Угол задан в радианах. Округлено.'],
  [
    calculate,
    { expression: 'log(2) + std(1, 2)' },
    'log — натуральный логарифм, log10 — десятичный. По выборке (n - 1). Округлено.',
  ],
  [calculate, { expression: '1 gal to l' }, 'В мерах США.'],
  [calculate, { expression: '-7 mod 2' }, 'Остаток имеет знак делителя.'],
  [calculate, { expression: 'max(1,280)' }, 'Запятые в max() разделяют аргументы.'],
  [calculate, { expression: '2 USD to RUB' }, '1 USD = 80 RUB на 2026-03-09, по данным Frankfurter.'],
  [getWeather, { city: 'Springfield' }, 'Есть также Springfield, Illinois, United States.'],
  [getWeather, { city: 'Barcel', days: 16 }, 'Ближайшее совпадение для «Barcel». Доступно дней прогноза: 15 из 16.'],
])('a note is in the user’s language: %#', async (tool, input, shown) => {
  onTestFinished(() => speak('en', {}));
  await speak('ru', russian);
  const tell = vi.fn();
  const { note } = await call(tool, input, { tell });
  expect(tell.mock.calls).toEqual([[shown]]);
  expect(note).not.toMatch(/\p{Script=Cyrillic}/u);
});
