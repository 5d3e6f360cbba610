import { expect, test } from 'vitest';
import { listTabs } from '@/tools/reading/list-tabs';

const list = (tabs, input = {}) =>
  listTabs.run(input, { resultTokens: 1000, signal: new AbortController().signal, pages: { tabs: async () => tabs } });

const news = Array.from({ length: 500 }, (_, id) => ({ id, title: `News ${id}`, url: `https://news.test/${id}` }));

test('a few tabs are listed as they are', async () => {
  expect(await list(news.slice(0, 3))).toEqual({ tabs: news.slice(0, 3) });
});

test('a long address is shortened, with a note, and is not offered as a link', async () => {
  const output = await list([news[0], { id: 9, title: 'Map', url: `https://maps.test/?at=${'1'.repeat(5000)}` }]);
  expect(output.tabs[1].url).toMatch(/^https:\/\/maps.test\/.{1,150}…$/);
  expect(output.note).toContain('shortened');
  expect(listTabs.links(output, {})).toEqual([news[0].url]);
});

test('tabs that do not fit are counted, and a query finds them', async () => {
  const recipe = { id: 900, title: 'Рецепты пирогов', url: 'https://food.test/' };
  const { tabs, note } = await list([...news, recipe]);
  expect(note).toContain(`Only ${tabs.length} of 501 tabs`);
  expect((await list([...news, recipe], { query: 'рецепт пирога' })).tabs).toEqual([recipe]);
});
