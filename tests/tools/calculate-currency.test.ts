import { expect, test } from 'vitest';
import { calculate } from '@/tools/calculator/calculate';
import { withServices } from './with-services';

const { services, reach, call, failure, asked } = await withServices();
const calc = (expression, options) => call(calculate, { expression }, options);

test('a conversion names its rate, date and source, and sends only the codes', async () => {
  const expression = '1234 USD to RUB';
  expect(reach(calculate, { expression }).sends).toMatchObject({ text: 'USD/RUB', plain: 'always' });
  expect(await calc(expression)).toEqual({
    value: '98720 RUB',
    note: '1 USD = 80 RUB on 2026-03-09, from Frankfurter.',
  });
  expect(services.requests.map(({ url }) => url.href)).toEqual([
    'https://api.frankfurter.dev/v2/rates?base=USD&quotes=RUB',
  ]);
});

test.each([
  ['100 usd in eur', '80 EUR'],
  ['$20 + €5 to GBP', '19.69 GBP'],
  ['100 долларов в руб', '8000 RUB'],
  ['$200 - 10% in €', '144 EUR'],
  ['100 USD / 40 EUR', '2'],
  ['2 EUR/kg to USD/g', '0.0025 USD/g'],
  ['JPY to USD', '0.006667 USD'],
  ['26 000 000 VND to USD', '1000 USD'],
])('%s is %s', async (expression, value) => {
  expect((await calc(expression)).value).toBe(value);
});

test.each([
  ['100 USD * 1.2', '120 USD'],
  ['$20 + 5 usd to USD', '25 USD'],
  ['100 USD * 0.9 EUR/USD', '90 EUR'],
  ['2 cup to cup', '2 cup'],
])('%s needs no rate and declares no network', async (expression, value) => {
  expect(reach(calculate, { expression })).toEqual({});
  expect((await calc(expression)).value).toBe(value);
  expect(asked()).toEqual([]);
});

test.each(['down', 'empty', 'bot_check', 'silent'])('when Frankfurter is %s, ExchangeRate-API answers', async (how) => {
  services.fail('frankfurter', how);
  expect(await calc('100 USD to RUB', { timeScale: how === 'silent' ? 0.25 : 1 })).toEqual({
    value: '8000 RUB',
    note: '1 USD = 80 RUB on 2026-03-10, from ExchangeRate-API (exchangerate-api.com).',
  });
});

test('a currency that Frankfurter lacks comes from ExchangeRate-API', async () => {
  expect((await calc('2 USD to MNT')).value).toBe('7000 MNT');
});

test('a currency without a rate is told from an outage', async () => {
  expect(await failure(calculate, { expression: '5 KPW to USD' })).toMatchObject({ code: 'unknown_currency' });
  services.fail('frankfurter');
  services.fail('erApi');
  expect(await failure(calculate, { expression: '5 EUR to USD' })).toMatchObject({
    code: 'service_unavailable',
    retryable: true,
  });
});

test('a rate does not carry over to the next call', async () => {
  await calc('1 USD to EUR');
  await calc('1 USD to EUR');
  expect(asked()).toEqual(['frankfurter', 'frankfurter']);
});

test('a long list of currencies is refused before anything is sent', async () => {
  const expression = 'USD + EUR + GBP + RUB + CNY + JPY + CHF + SEK + NOK';
  expect(await failure(calculate, { expression })).toMatchObject({ code: 'too_large' });
  expect(asked()).toEqual([]);
});
