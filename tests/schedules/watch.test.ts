import { expect, test } from 'vitest';
import { problemWithSchedule } from '@/schema/schedules/problems';
import { findingOf } from '@/schema/schedules/watch';

const below40 = { when: 'below', value: '40', after: 'Price' } as const;
const look = (watch, text: string, before?: string) => findingOf(watch, { text }, before);

test.each([
  ['**Price:** $39.99', 'news', '39.99'],
  ['PRICE\n\n39,99 €', 'news', '39,99'],
  ['| Price | ~~35.00~~ 45.00 |', 'quiet', '45.00'],
  ['Price: 40', 'quiet', '40'],
  ['| Price | L-102 | 34.00 |', 'news', '34.00'],
  ['Price: 1 299,00 ₽', 'quiet', '1 299,00'],
  ['Price: $1,299.00. See [our price list](https://a.test/1)', 'quiet', '1,299.00'],
  ['Price: 45. Again, the price: 45', 'quiet', '45'],
  ['Price: 45. Old price: 30', 'trouble', undefined],
  ['Sign in to see more', 'trouble', undefined],
  ['', 'trouble', undefined],
])('“%s” against a limit of 40 is %s', (text, kind, value) => {
  const finding = look(below40, text);
  expect([finding.kind, finding.value]).toEqual([kind, value]);
});

test.each([
  ['1500', 'news'],
  ['1200', 'quiet'],
  ['1.3', 'news'],
  ['1.2', 'quiet'],
])('a number that can be read in two ways is of the size of the limit %s', (value, kind) => {
  expect(look({ ...below40, value }, 'Price 1,299').kind).toBe(kind);
});

test('words come and go, and a value changes only from the second look on', () => {
  const stock = { value: 'in stock', after: '' };
  const status = { when: 'changes', value: '', after: 'Status' };
  expect([
    look({ ...stock, when: 'has' }, 'Now **In\nStock**').kind,
    look({ ...stock, when: 'has' }, 'Sold out').kind,
    look({ ...stock, when: 'lacks' }, 'Sold out').kind,
    look(status, 'Status: packed\nToday').kind,
    look(status, 'Status: packed\nTomorrow', 'packed').kind,
    look(status, 'Status: sent', 'packed').text,
  ]).toEqual(['news', 'quiet', 'news', 'quiet', 'quiet', 'Status sent, and was packed']);
});

test.each([
  [{ cron: 'every morning', prompt: 'Hi' }, 'five cron fields'],
  [{ cron: '0 8 30 2 *', prompt: 'Hi' }, 'five cron fields'],
  [{ cron: '* 8 * * *', prompt: 'Hi' }, 'every five minutes'],
  [{}, 'Give a prompt'],
  [{ watch: below40 }, 'address'],
  [{ watch: { ...below40, value: '1,000' }, url: 'https://a.test' }, 'plain number'],
  [{ watch: { ...below40, after: ' ' }, url: 'https://a.test' }, 'just before'],
])('%j is refused with its cause', (plan, words) => {
  expect(problemWithSchedule({ cron: '0 8 * * *', ...plan })?.forUser).toContain(words);
});
