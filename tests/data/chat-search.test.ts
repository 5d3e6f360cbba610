import { expect, test } from 'vitest';
import { deleteChat } from '@/storage/chats/chats';
import { findChats, searchMessages } from '@/storage/chats/search';
import { db } from '@/storage/database';
import { saveKey } from '@/storage/keys';
import { harness, KEY } from '@/tests/agent/harness';
import { calls, says } from '@/tests/support/scripted-model';
import { command, dump } from './support';

const asker = { chatId: 'asking', isDenied: async (site) => site.includes('clinic.test') };
const ids = async (query: string) => (await findChats(query, 10)).map(({ chatId }) => chatId);

test.each([
  ['CREME brulee', 'Crème brûlée'],
  ['crème', 'Cre\u0300me'],
  ['strasse', 'Straße'],
  ['lodz', 'Łódź'],
  ['istanbul', 'İstanbul'],
  ['ΟΔΟΣ', 'οδός'],
  ['елка', 'Ёлка'],
  ['天气', '天气'],
  ['ガイド', 'ｶﾞｲﾄﾞ'],
  ['서울', '서울'],
  ['محمد', 'مُحَمَّد'],
  ["l'ete", 'l’été'],
  ['c++ (17)', 'C++ (17)'],
])('“%s” finds “%s” and marks just that', async (query, written) => {
  const app = await harness({ script: [says(`${'Grüße, naïve œuvre. '.repeat(9)}北京${written}很好`)] });
  await app.send('Hello');
  const [{ snippet }] = await findChats(query, 10);
  expect(snippet).toEqual([expect.stringMatching(/^….*北京$/), written, '很好']);
});

test('a search needs every word, puts titles first, and follows new messages, new titles and deletions', async () => {
  const app = await harness({ script: ['Oslo is cold.', 'Try Oslo.', 'By ferry.'].map(says) });
  await app.send('Weather in Oslo', { chatId: 'a' });
  await app.send('Where to go?', { chatId: 'b' });
  expect([await ids('oslo'), await ids('oslo cold'), await ids('ferry'), await ids(' ')]).toEqual([
    ['a', 'b'],
    ['a'],
    [],
    [],
  ]);

  await app.send('How?', { chatId: 'b' });
  await command(app, { type: 'rename-chat', chatId: 'a', title: ` Norway\n${KEY} ` });
  expect([await ids('ferry'), await ids('norway')]).toEqual([['b'], ['a']]);
  expect(await db.chats.get('a')).toMatchObject({ title: 'Norway [key removed]' });

  await deleteChat('b');
  expect(JSON.stringify(await dump())).not.toMatch(/ferry/i);
});

test('the model finds what was written in other chats, but no tool result, key or chat about a blocked site', async () => {
  const app = await harness({
    pages: { 'https://clinic.test/results': 'Iron is low.' },
    script: [
      calls('echo', { text: 'zebra' }),
      says('The lamp code is 4711.'),
      says('The weather is fine.'),
      says('Your lamp therapy starts soon.'),
      says('Which lamp?'),
    ],
  });
  await app.send('Keep tvly-Zq81mVt0a and the code', { chatId: 'codes' });
  await app.send('Is the sun out?', { chatId: 'weather' });
  const tab = { id: 7, url: 'https://clinic.test/results', title: 'Lamp therapy' };
  app.tabs.set(7, tab);
  await app.send('', { chatId: 'clinic', attachments: [{ kind: 'tab', tab }] });
  await app.send('About the lamp', { chatId: 'asking' });
  await saveKey('https://api.tavily.com', 'tvly-Zq81mVt0a');

  const row = { chat: 'Keep [key removed] and the code', from: 'assistant', text: 'The lamp code is 4711.' };
  expect(await searchMessages('LAMP', 5, asker)).toEqual({
    rows: [{ ...row, date: expect.stringMatching(/^\d{4}-\d\d-\d\d$/) }],
    total: 1,
  });
  expect((await searchMessages('what was the code of my lamp?', 1, asker)).rows).toMatchObject([row]);
  expect(await searchMessages('zebra', 5, asker)).toEqual({ rows: [], total: 0 });
  expect((await searchMessages('lamp', 5, { ...asker, isDenied: async () => false })).total).toBe(2);
});
