import { expect, test } from 'vitest';
import { addGrants, removeRule } from '@/storage/grants';
import { chatGrants } from '@/storage/queries';
import { reading, rule } from '@/tests/permissions/support';
import { calls, says, together } from '@/tests/support/scripted-model';
import { harness, testTool } from './harness';

const TAB = { id: 1, url: 'https://a.test/inbox', title: 'Secret title', documentId: 'one' };
const LONG = Array.from({ length: 2500 }, (_, n) => `Paragraph ${n} is here.`).join('\n\n');
const fetches = (url: string) => calls('read_page', { url });

async function withTab(options: Parameters<typeof harness>[0]) {
  const app = await harness(options);
  app.tabs.set(1, TAB);
  return app;
}

test('a step has one card, its allowed calls do not wait for it, and Deny is a result', async () => {
  const app = await harness({
    script: [
      together(fetches('https://a.test/'), fetches('https://b.test/'), calls('echo', { text: '' })),
      says('Fine.'),
    ],
  });
  await app.send('Go');
  expect(await app.ofType('question')).toMatchObject([{ asked: [{}, {}] }]);
  expect([await app.state(), await app.outcomes()]).toEqual(['waiting', ['ok']]);

  await app.answer('deny');
  expect(await app.outcomes()).toEqual(['ok', 'denied', 'denied']);
  expect(app.fetched).toEqual([]);
});

test('before a grant the model learns the tab’s id and host, and of a blocked site nothing', async () => {
  const app = await withTab({ script: [calls('read_page'), says('Fine.'), calls('read_page'), says('Fine.')] });
  await app.send('Go', { tab: 1 });
  await app.answer('deny');
  expect(app.model.requests[1].raw).toContain('current tab 1 on a.test');
  expect(app.model.requests[1].raw).not.toMatch(/inbox|Secret/);

  await addGrants({ chat: [], rules: [rule('https://a.test', { blocked: true })] });
  await app.send('Go', { tab: 1, chatId: 'other', attachments: [{ kind: 'tab', tab: TAB }] });
  expect(app.model.requests[3].raw).not.toMatch(/a\.test|inbox|Secret/);
});

test.each([
  ['a reload', { documentId: 'two' }, 'page_changed'],
  ['another address', { url: 'https://a.test/settings' }, 'page_changed'],
  ['a new title or fragment', { title: '(1) New', url: `${TAB.url}#top` }, 'ok'],
])('%s while the card waits gives %j: %s', async (_, change, outcome) => {
  const app = await withTab({ script: [calls('read_page'), says('Fine.')] });
  await app.send('Go', { tab: 1 });
  app.tabs.set(1, { ...TAB, ...change });
  await app.answer('once');
  expect(await app.outcomes()).toEqual([outcome]);
});

test('attaching a tab is consent to that one read, of that page', async () => {
  const app = await withTab({ script: [calls('read_page'), says('Fine.')] });
  await app.send('/summarize', { tab: 1 });
  expect([await app.state(), await app.outcomes()]).toEqual(['waiting', ['ok']]);
  await app.answer('deny');

  app.tabs.set(1, { ...TAB, url: 'https://a.test/another-mail' });
  await app.send('Compare', { attachments: [{ kind: 'tab', tab: TAB }] });
  expect((await app.ofType('question')).at(-1)?.asked[0].reasons).toEqual([
    { kind: 'other_page' },
    { kind: 'site', site: 'https://a.test' },
  ]);
});

test('one approved read covers its other parts, but a revoked grant does not', async () => {
  const part = (number: number) => calls('read_page', { part: number });
  const app = await withTab({ pages: { [TAB.url]: LONG }, script: [part(1), part(2), says('Fine.'), part(2)] });
  await app.send('Go', { tab: 1 });
  await app.answer('once');
  expect(await app.outcomes()).toEqual(['ok', 'ok']);

  await app.send('More', { tab: 1 });
  expect(await app.state()).toBe('waiting');
  app.model.script(() => removeRule('https://a.test').then(() => part(3)));
  await app.answer('always');
  expect([await app.state(), await app.outcomes()]).toEqual(['waiting', ['ok', 'ok', 'ok']]);
});

test('a redirect within the site needs no card, to another site needs one, and to a private address is denied', async () => {
  const app = await harness({
    pages: {
      'http://a.test/': '->https://www.a.test/',
      'https://www.a.test/': '->https://c.test/',
      'https://c.test/': '->http://10.0.0.1/',
    },
    script: [fetches('http://a.test/'), says('Fine.')],
  });
  await app.send('Go');
  await app.answer('once');
  expect(app.fetched).toEqual(['http://a.test/', 'https://www.a.test/']);
  await app.answer('once');
  expect(app.fetched).toEqual(['http://a.test/', 'https://www.a.test/', 'https://c.test/']);
  expect(await app.outcomes()).toEqual(['denied']);
});

test('endless redirects end in an error', async () => {
  const app = await harness({ pages: { 'https://a.test/': '->https://a.test/' } });
  await app.send('/read a.test');
  expect(await app.outcomes()).toEqual(['redirect_loop']);
  expect(app.fetched).toHaveLength(11);
});

test('a card does not cover what became necessary while it waited', async () => {
  const app = await withTab({ script: [fetches('https://b.test/?q=1'), says('Fine.')] });
  await addGrants({ chat: [], rules: [reading('https://b.test')] });
  await app.send('/read', { tab: 1 });
  await app.send('Go');
  await removeRule('https://b.test');
  await app.answer('once');
  expect([await app.state(), app.fetched]).toEqual(['waiting', []]);
});

test('an acting call that died with the worker is not repeated unasked', async () => {
  let clicks = 0;
  const click = testTool('click', { replay: 'never', run: async () => ++clicks });
  const app = await harness({
    tools: [click],
    script: [calls('click', { text: '' }), calls('click', { text: '' })],
    onAppend: ([fact], moment) => fact.type === 'result' && fact.envelope.ok && moment === 'before' && app.die(),
  });
  await app.send('Go');
  await app.restart();
  expect([clicks, await app.outcomes()]).toEqual([1, ['outcome_unknown']]);
  expect((await app.ofType('question'))[0].asked[0].reasons).toEqual([{ kind: 'repeat' }]);
});

test.each(['/summarize https://news.test/a', '/translate news.test/a, into French', '/explain https://news.test/a.'])(
  '%s reads that page and not the current tab',
  async (text) => {
    const app = await withTab({ pages: { [TAB.url]: 'Private mail.' }, script: [says('Fine.')] });
    await app.send(text, { tab: 1 });
    expect(app.fetched).toEqual(['https://news.test/a']);
    expect(app.model.requests[0].raw).not.toContain('Private mail');
  },
);

test('after a browser restart, a tab that got the old id is not read in its place', async () => {
  const app = await withTab({ script: [calls('read_page'), calls('read_page'), says('Fine.')] });
  await addGrants({ chat: [], rules: [reading('https://other.test')] });
  await app.send('Go', { tab: 1 });
  await app.restart('browser');
  app.tabs.set(1, { ...TAB, url: 'https://other.test/' });
  await app.continue();
  expect(await app.outcomes()).toEqual(['stopped', 'no_tab']);
});

test('a card that is answered after a block leaves no grant', async () => {
  const app = await harness({ script: [fetches('https://b.test/'), says('Fine.')] });
  await app.send('Go');
  await addGrants({ chat: [], rules: [rule('https://b.test', { blocked: true })] });
  await app.answer('chat');
  expect([await app.outcomes(), await chatGrants()]).toEqual([['denied'], []]);
});

test('a read does not overtake an action on its tab that waits for a card', async () => {
  const pages = { [TAB.url]: 'Not sent.' };
  const submit = testTool('submit', {
    level: 'dangerous',
    writesToSites: true,
    touches: () => ({ tab: TAB.id }),
    reach: () => ({ tab: TAB }),
    run: async () => Object.assign(pages, { [TAB.url]: 'Sent.' }),
  });
  const app = await withTab({
    pages,
    tools: [submit],
    script: [together(calls('submit', { text: '' }), calls('read_page')), says('Fine.')],
  });
  await addGrants({ chat: [], rules: [reading('https://a.test')] });
  await app.send('Go', { tab: 1 });
  await app.answer('once');
  expect(app.model.requests[1].results[1].result.text).toBe('Sent.');
});

test('after an unknown outcome the tool’s next use there asks, however it is spelt, and the one after does not', async () => {
  const click = testTool('click', {
    replay: 'never',
    reach: ({ text }) => ({ sends: { to: ['https://a.test'], text } }),
  });
  let died = false;
  const app = await harness({
    tools: [click],
    script: [...['Add', 'scroll, Add', 'Next'].map((text) => calls('click', { text })), says('Fine.')],
    onAppend([fact], moment) {
      if (died || fact.type !== 'started' || moment !== 'after') return;
      died = true;
      app.die();
    },
  });
  await app.send('Go');
  await app.restart();
  expect(await app.state()).toBe('waiting');
  await app.answer('once');
  expect(await app.outcomes()).toEqual(['outcome_unknown', 'ok', 'ok']);
});

test('a read of the current tab in the same step as opening one reads the new tab', async () => {
  const app = await withTab({
    tools: [testTool('open', { touches: () => ({ tab: 'new' }), movesTo: () => 2 })],
    script: [together(calls('open', { text: '' }), calls('read_page')), says('Fine.')],
  });
  app.tabs.set(2, { ...TAB, id: 2, url: 'https://a.test/new' });
  await addGrants({ chat: [], rules: [reading('https://a.test')] });
  await app.send('Go', { tab: 1 });
  expect(app.model.requests[1].results[1].result.url).toBe('https://a.test/new');
});

test('a command about a page that cannot be read costs no model request, unless a selection came with it', async () => {
  const app = await withTab({ script: [says('It means this.')] });
  await app.send('/explain', { tab: 99 });
  expect([await app.state(), app.model.requests.length]).toEqual(['idle', 0]);
  await app.send('/explain', { attachments: [{ kind: 'selection', url: TAB.url, title: 'A', text: 'Words' }] });
  expect(app.model.requests).toHaveLength(1);
});
