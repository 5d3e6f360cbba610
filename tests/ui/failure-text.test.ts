// The user's words are chosen by what the tools write for the model, so these tests take that from the real tools.
import { expect, onTestFinished, test, vi } from 'vitest';
import { loadCatalogue, messageName } from '@/lib/words';
import russian from '@/locales/ru/failures.json';
import { DONE_BEFORE } from '@/schema/acting/acting';
import { harness } from '@/tests/agent/harness';
import { withServices } from '@/tests/tools/with-services';
import { calculate } from '@/tools/calculator/calculate';
import { getWeather } from '@/tools/weather/get-weather';
import { failureText } from '@/ui/panel/derive/failure-text';
import { noteText } from '@/ui/panel/derive/note-text';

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
  expect(failureText(await failure(tool, input))).toContain(shown);
});

test.each([
  ['/read', undefined, 'No web page is open'],
  ['/read', 'file:///notes.txt', 'Add it with “Attach”'],
  ['/read', 'about:config', "may not read the browser's own pages"],
  ['/read not an address', undefined, 'That address cannot be used'],
  ['/read ftp://a.test/', undefined, 'starts with https://'],
])('%s in %s says why', async (text, url, shown) => {
  const app = await harness({});
  if (url) app.tabs.set(1, { id: 1, url, title: '' });
  await app.send(text, url ? { tab: 1 } : {});
  const [{ envelope }] = await app.ofType('result');
  expect(failureText(envelope.error)).toContain(shown);
});

test('no text for the model is shown, and a step that was half done says so', () => {
  const shown = failureText({ code: 'novel', message: `Ask the user.\n${DONE_BEFORE}1: clicked`, retryable: false });
  expect(shown).toMatch(/^This did not succeed\..* earlier actions were done/);
  expect(shown).not.toMatch(/Ask the user|clicked/);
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
  const { note } = await call(tool, input);
  onTestFinished(() => speak('en', {}));
  await speak('ru', russian);
  expect(noteText(note)).toBe(shown);
});
