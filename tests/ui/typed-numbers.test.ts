import { expect, test } from 'vitest';
import { showCount, showDollars, typedCount, typedDollars } from '@/ui/options/typed-numbers';

test.each([
  ['500000', 500_000],
  [' 500,000 ', 500_000],
  ['500.000', 500_000],
  ['500 000', 500_000],
  ['500\u202f000', 500_000],
  ['500’000', 500_000],
  ['5,00,000', 500_000],
  ['５００，０００', 500_000],
  ['500k', 500_000],
  ['1.5M', 1_500_000],
  ['1,5 m', 1_500_000],
])('the count %j is %d', (text, count) => {
  expect(typedCount(text, 1)).toBe(count);
  expect(typedCount(showCount(count), 1)).toBe(count);
});

test.each(['', 'many', '-5', '0', '2.5', '1,5', '0.500', '1,000.500', '1e3', '0x10', '10,001'])(
  'the count %j is refused with its range',
  (text) => {
    expect(() => typedCount(text, 1, 10_000)).toThrow('Type a whole number from 1 to 10,000.');
  },
);

test.each([
  ['2', 2],
  ['$2', 2],
  ['$ 2.00', 2],
  ['2 $', 2],
  ['2 USD', 2],
  ['US$2', 2],
  ['0,50', 0.5],
  ['.5', 0.5],
  ['0,075', 0.075],
  ['1.125', 1.125],
  ['1,280.50', 1280.5],
  ['1.280,50', 1280.5],
  ['1 280,50', 1280.5],
  ['0', 0],
])('the amount %j is %d', (text, dollars) => {
  expect(typedDollars(text)).toBe(dollars);
  expect(typedDollars(showDollars(dollars))).toBe(dollars);
});

test.each(['', '.', '$', '-1', '€2', '1.2.3', 'two'])('the amount %j is refused with an example', (text) => {
  expect(() => typedDollars(text)).toThrow('such as 2 or 0.50');
});

test('an amount with two readings names both', () => {
  expect(() => typedDollars('$1,500')).toThrow('could mean 1500 or 1.5');
});
