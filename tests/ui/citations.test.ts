import { expect, test } from 'vitest';
import { checkCitation } from '@/ui/panel/derive/citations';
import { assistant, journal, pageRead, result, user } from './journal';

const PAGE = 'https://shop.test/lamp';
const check = (text: string, quote: string) => checkCitation(journal(pageRead(PAGE, text)), PAGE, quote);

test.each([
  ['The lamp\ncosts\u00a0 40 euros.', 'the LAMP costs 40 euros'],
  ['She said “it’s fine” and left', `said "it's fine" and left`],
  ['Он сказал «да» сразу', 'он сказал "да"'],
  ['It is **very** _bright_ in `dark` rooms', 'very bright in dark rooms'],
  ['## Prices\n\n- Lamp: 40\n- Desk: 90', 'Prices Lamp: 40 Desk: 90'],
  ['| Plan | Price |\n| --- | ---: |\n| Pro | $12 |', 'Plan Price Pro $12'],
  ['A 5\\* hotel, \\[sic\\]', 'a 5* hotel, [sic]'],
  ['It rose by 10 %, then fell', 'rose by 10%.'],
  ['It costs 18\u202f999 roubles', '18999 roubles'],
  ['From 1990–1995 only', '1990-1995'],
  ['北京是中国的首都，人口众多。', '中国的 首都,人口'],
  ['The ﬁnal hyphen-\nation rule', 'final hyphenation rule'],
  ['A well-\nknown rule', 'well-known rule'],
  ['Made in Apple’s plant', 'made in Apple'],
  ['It is cheap—and fast', 'and fast'],
  ['The bridge opened in 1932.[4] It is steel^2 and stone', 'opened in 1932. It is steel and stone'],
  ['The lamp, which is made in Oslo, costs 40 euros', 'The lamp … costs 40 euros'],
])('%j holds the quotation %j', (text, quote) => {
  expect(check(text, quote)).toBe(PAGE);
});

test.each([
  ['It costs 40 euros', 'It costs 45 euros'],
  ['It costs 140 euros', '40 euros'],
  ['It costs 400', 'costs 40'],
  ['It costs 40 euros, says the shop', 'the shop … costs 40 euros'],
  ['About 10^2 cases', 'About 10 cases'],
  ['It costs 40.50', 'costs 40.'],
  ['It costs 1.5 million', 'costs 15 million'],
  ['It costs 1,500 euros', '500 euros'],
  ['It costs 18 999 roubles', '999 roubles'],
  ['A dose of .5 mg', '5 mg'],
  ['It was −5 degrees', '5 degrees'],
  ['A balance of -$5 today', '$5 today'],
  ['It costs $40', 'costs €40'],
  ['About 10² cases', '102 cases'],
  ['Take 2*3 steps', '23 steps'],
  ['Rooms 1 2 and 3', 'rooms 12'],
  ['When p < 5', 'p > 5'],
  ['This is illegal here', 'legal here'],
  ['A non-toxic paint', 'toxic paint'],
  ['We can’t ship', 'we can'],
  ['It is now here', 'it is nowhere'],
  ['It is not safe', 'It is … safe'],
  ['Anything at all.', ''],
  ['Anything at all.', ' . '],
  ['Anything - **at** all', '** -'],
])('%j does not hold the quotation %j', (text, quote) => {
  expect(check(text, quote)).toBeUndefined();
});

test('words count only for the source that they were read from', () => {
  const entries = journal(user('red words'), pageRead(PAGE, 'green words'), assistant({ text: 'blue words' }));
  expect(checkCitation(entries, 'https://other.test/', 'green words')).toBeUndefined();
  expect(checkCitation(entries, `${PAGE}?more`, 'green words')).toBeUndefined();
  expect(checkCitation(entries, PAGE, 'red words')).toBeUndefined();
  expect(checkCitation(entries, PAGE, 'blue words')).toBeUndefined();
});

test('a fragment that the model added is ignored, and never opened', () => {
  expect(checkCitation(journal(pageRead(PAGE, 'green words')), `${PAGE}#secret`, 'green words')).toBe(PAGE);
});

test('search results and selections are sources', () => {
  const entries = journal(
    user('', [{ kind: 'selection', url: 'https://a.test/', title: '', text: 'chosen words' }]),
    result('search_web', { results: [{ url: 'https://b.test/', title: 'Big title', snippet: 'small print' }] }),
  );
  expect(checkCitation(entries, 'https://a.test', 'chosen words')).toBe('https://a.test/');
  expect(checkCitation(entries, 'https://b.test/', 'big title')).toBe('https://b.test/');
  expect(checkCitation(entries, 'https://b.test/', 'small print')).toBe('https://b.test/');
});

test('a PDF opens on the page where the words really are', () => {
  const text = '[Page 3]\nFirst fact. It runs\n\n[Page 4]\non here. Then\n\n[Page 70]\nlate fact.';
  const entries = journal(pageRead('attachment:abc', text));
  expect(checkCitation(entries, 'attachment:abc#page=2', 'late fact')).toBe('attachment:abc#page=70');
  expect(checkCitation(entries, 'attachment:abc', 'it runs on here')).toBe('attachment:abc#page=3');
  expect(checkCitation(entries, 'attachment:abc', 'on here')).toBe('attachment:abc#page=4');
  expect(checkCitation(entries, 'attachment:abc', 'then late fact')).toBeUndefined();
});

test('words that stand on several pages are shown on the one that is cited', () => {
  const entries = journal(pageRead(PAGE, '[Page 3]\nPay in time.\n\n[Page 111]\nPay in time.'));
  expect(checkCitation(entries, `${PAGE}#page=111`, 'Pay in time')).toBe(`${PAGE}#page=111`);
  expect(checkCitation(entries, `${PAGE}#page=7`, 'Pay in time')).toBe(`${PAGE}#page=3`);
});
