// Tabs and tables are imitated by two maps, which record what each call met.
import { expect, test } from 'vitest';
import { z } from 'zod';
import type { Tool } from '@/agent/tool';
import { openQuestion } from '@/schema/journal/run-state';
import { addGrants } from '@/storage/grants';
import { rule } from '@/tests/permissions/support';
import { calls, type ModelRequest, type Step, says, together } from '@/tests/support/scripted-model';
import { actOnPage } from '@/tools/acting/act-on-page';
import { openPage } from '@/tools/acting/open-page';
import { delegate } from '@/tools/delegate';
import { queryDatabase } from '@/tools/tables/query-database';
import { saveRecords } from '@/tools/tables/save-records';
import { harness, testTool } from './harness';

const A = 'https://a.test';
const ALLOWED = rule(A, { tools: { open_page: 'allow', save_records: 'allow', act_on_page: 'allow' } });

async function shop(script: Step[], { allowed = false } = {}) {
  const saved: string[] = [];
  const typed: string[] = [];
  let documents = 0;
  const show = (id: number, url: string) => app.tabs.set(id, { id, url, title: '', documentId: `${++documents}` });
  // Each takes a turn of the event loop, in which a call that did not wait would overtake it.
  const slowly = async <Value>(work: () => Value) => new Promise(setImmediate).then(work);
  const act = testTool('act_on_page', {
    input: z.strictObject({ text: z.string() }),
    level: 'write',
    writesToSites: true,
    touches: actOnPage.touches as Tool['touches'],
    reach: async ({ text }, { reachOfTab }) => ({
      ...(await reachOfTab()),
      ...(text === 'Send' && { level: 'dangerous', holds: typed.map((value) => ({ name: 'Amount', value })) }),
    }),
    run: ({ text }) => slowly(() => (text === 'broken' ? Promise.reject(new Error('covered')) : typed.push(text))),
  });
  const app = await harness({
    script,
    tools: [openPage, saveRecords, queryDatabase, act, delegate],
    browser: { lookups: { acting: { tabToLeave: async (id) => app.tabs.get(id) } } },
    bind: ({ reach }) => ({
      acting: {
        open: () =>
          slowly(() => {
            if (reach.address?.endsWith('down')) throw new Error('no page');
            const tab = reach.tab?.id ?? app.tabs.size + 1;
            show(tab, reach.address);
            return { tab };
          }),
      },
      tables: {
        save: (name) => slowly(() => saved.push(reach.tab.url) && { name, rows: [], columns: [], notes: [] }),
        query: async () => ({ columns: ['count'], rows: [[saved.length]], total: 1 }),
      },
    }),
  });
  show(1, `${A}/2`);
  if (allowed) await addGrants({ chat: [], rules: [ALLOWED] });
  return { ...app, saved, typed, show };
}

const save = calls('save_records', { table: 'Price list' });
const count = (table: string) => calls('query_database', { sql: `SELECT count(*) FROM ${table}` });
const acts = (text: string) => calls('act_on_page', { text });

test.each([1, undefined])(
  'pages that one step opens in tab %s and saves take one card, and are each saved once',
  async (tab) => {
    const open = (page: number) => calls('open_page', { url: `${A}/${page}`, tab });
    const app = await shop([together(open(3), save, open(4), save), says('Saved.')]);
    await app.send('Go', { tab: 1 });
    await app.answer('once');
    expect([app.saved, await app.outcomes()]).toEqual([[`${A}/3`, `${A}/4`], Array(4).fill('ok')]);
    expect(await app.ofType('question')).toMatchObject([{ asked: { length: 4 } }]);
  },
);

test('an approval that the user’s own navigation voids takes the rest of the step with it', async () => {
  const app = await shop([together(calls('open_page', { url: `${A}/3`, tab: 1 }), save), says('Void.')]);
  await app.send('Go', { tab: 1 });
  app.show(1, `${A}/account`);
  await app.answer('once');
  expect([app.saved, await app.outcomes()]).toEqual([[], ['page_changed', 'skipped']]);
});

test('a query counts the rows that its step has saved', async () => {
  const app = await shop([together(acts('Next'), save, count('price_list')), says('One.')], { allowed: true });
  await app.send('Go', { tab: 1 });
  expect(app.model.requests[1].results[2].result.rows).toEqual([[1]]);
});

test.each([
  ['a click', acts('broken'), 'tool_failed'],
  ['an opening', calls('open_page', { url: `${A}/down` }), 'tool_failed'],
  ['a malformed click', calls('act_on_page', {}), 'invalid_arguments'],
])('%s that fails skips what builds on it, and nothing else', async (_, first, code) => {
  const app = await shop([together(first, save, count('price_list'), count('other')), says('No.')], { allowed: true });
  await app.send('Go', { tab: 1 });
  const results = app.model.requests[1].results.map(({ error }) => error?.code);
  expect([app.saved, results]).toEqual([[], [code, 'skipped', 'skipped', undefined]]);
});

test('a submit is asked for once the calls before it have filled the form', async () => {
  const app = await shop([together(acts('40'), acts('Send')), says('Sent.')]);
  await app.send('Go', { tab: 1 });
  await app.answer('chat');
  expect(openQuestion(await app.entries())?.asked).toMatchObject([{ reach: { holds: [{ value: '40' }] } }]);
  await app.answer('once');
  expect(app.typed).toEqual(['40', 'Send']);
});

test('a tab has one writer, also after the worker’s death, until that run ends', async () => {
  const app = await shop([acts('40'), acts('Send'), acts('99'), says('In use.')], { allowed: true });
  await app.send('Pay 40', { tab: 1 });
  await app.restart();
  await app.send('Pay 99', { tab: 1, chatId: 'other' });
  expect(app.model.requests.at(-1)?.results[0].error.code).toBe('tab_in_use');

  app.model.script(says('Sent.'), acts('99'), says('Filled.'));
  await app.answer('once');
  await app.send('Again', { tab: 1, chatId: 'other' });
  expect(app.typed).toEqual(['40', 'Send', '99']);
});

test('a run that has moved on leaves its tab to others', async () => {
  const script = [acts('40'), calls('open_page', { url: `${A}/3` }), acts('Send'), acts('99'), says('Filled.')];
  const app = await shop(script, { allowed: true });
  await app.send('Go', { tab: 1 });
  await app.send('Pay 99', { tab: 1, chatId: 'other' });
  expect(app.typed).toEqual(['40', '99']);
});

test('of two sub-agents that start on one tab together, one is told that it is in use', async () => {
  const agent = ({ messages, results }: ModelRequest) => {
    if (results.length === 0) return acts(String(messages[1].content).match(/Pay (\d+)/)?.[1] ?? '');
    return results[0].ok ? acts('Send') : says(results[0].error.code);
  };
  const tasks = ['Pay 40', 'Pay 99'].map((task) => calls('delegate', { task }));
  const app = await shop([acts('0'), together(...tasks), agent, agent, agent, agent], { allowed: true });
  await app.send('Go', { tab: 1 });
  expect(app.typed).toHaveLength(2);
  expect((await app.outcomes()).toSorted()).toEqual(['ok', 'ok', 'ok', 'tab_in_use']);
});
