import { expect, test } from 'vitest';
import { commandsFor } from '@/ui/panel/composer/command-list';
import { ideasFor, kindOfPage, WITHOUT_MODEL } from '@/ui/panel/page-ideas';

test.each([
  ['https://en.wikipedia.org/wiki/Lamp', 'article'],
  ['https://paper.test/2026/05/lamps', 'article'],
  ['https://paper.test/why-old-lamps-last-longer?s=newsletter', 'article'],
  ['https://arxiv.org/pdf/2401.00001', 'pdf'],
  ['https://shop.test/terms.PDF?v=2#page=3', 'pdf'],
  ['https://www.amazon.de/Desk-Lamp-With-Arm/dp/B000', 'shop'],
  ['https://lamps.test/products/arc', 'shop'],
  ['https://www.google.com/search?q=lamp', 'search'],
  ['https://duckduckgo.com/?q=lamp', 'search'],
  ['https://www.baidu.com/s?wd=灯', 'search'],
  ['https://workshop.test/', 'other'],
  ['chrome://settings/', 'none'],
  ['about:blank', 'none'],
])('%s is taken for: %s', (url, kind) => {
  expect(kindOfPage({ id: 1, url, title: '' }, [])).toBe(kind);
});

test('nothing offers to read a blocked site, or a page that is not there', () => {
  const rule = { site: 'https://bank.test', subdomains: false, blocked: true, public: false, tools: {} };
  expect(kindOfPage({ id: 1, url: 'https://bank.test/news/a', title: '' }, [rule])).toBe('none');
  expect(ideasFor(kindOfPage(undefined, []), []).filter(({ text }) => text.startsWith('/summarize'))).toEqual([]);
});

test("the user's own ideas come before the general ones", () => {
  const own = WITHOUT_MODEL.map((idea, index) => ({ ...idea, label: `own ${index}` }));
  expect(ideasFor('article', own).slice(3)).toEqual(own);
});

test.each([
  ['/ИТ', ['итоги']],
  ['／周', ['周报']],
  ['/cafe\u0301', ['café']],
  ['/read', ['read', 'read-later']],
  ['/wea', ['wea', 'weather']],
  ['/read ', []],
  ['a /read', []],
])('"%s" lists %j', (typed, names) => {
  const recipes = ['итоги', '周报', 'café', 'read-later', 'wea'].map((name) => ({ name, argument: '', summary: '' }));
  expect(commandsFor(typed, recipes).map(({ name }) => name)).toEqual(names);
});
