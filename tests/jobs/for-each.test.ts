import { expect, test } from 'vitest';
import { filledIn } from '@/agent/jobs/fill';
import { emptyRule } from '@/permissions/rules';
import { db } from '@/storage/database';
import { addGrants } from '@/storage/grants';
import { askToPause } from '@/storage/jobs/jobs';
import { deleteTable } from '@/storage/tables/rows';
import { fails, says } from '@/tests/support/scripted-model';
import { attach } from '@/tests/tables/support';
import { readPage } from '@/tools/reading/read-page';
import { queryDatabase } from '@/tools/tables/query-database';
import { job, office, SEND } from './support';

const people = (count: number) => Array.from({ length: count }, (_, index) => `Person ${index + 1}`);
const script = (more = {}) => ({ script: [job(more), says('Done.')] });

test('one card and two requests cover every row, past the tool’s own rate limit, and the journal does not grow with them', async () => {
  const sizes = [];
  for (const count of [3, 60]) {
    const app = await office(people(count), script());
    await app.send('Enter them');
    const [{ asked, choices }] = await app.ofType('question');
    expect(asked[0].reach.job).toMatchObject({
      sites: ['https://crm.test'],
      rows: people(count).map((name) => [name]),
    });
    expect([choices, app.sent]).toEqual([['once', 'first', 'deny'], []]);
    await app.answer('once');
    expect(app.sent).toEqual(people(count));
    expect(app.model.requests[1].results[0].result).toMatchObject({ done: count, failed: 0, table: 'job' });
    expect(await app.rows('SELECT name, job_status, job_result FROM job WHERE id = 3')).toEqual([
      ['Person 3', 'done', '{"id":3}'],
    ]);
    sizes.push((await app.entries()).length);
  }
  expect(sizes[1]).toBe(sizes[0]);
});

test('a denied job does nothing, and one whose rows change while its card waits is void', async () => {
  const app = await office(people(2), { script: [job(), says('No.'), job(), says('Changed.')] });
  await app.send('Enter them');
  await app.answer('deny');
  await app.send('Again');
  await attach('people.csv', 'name\nMallory', { replaces: (await db.userTables.get({ name: 'people' })).id });
  await app.answer('once');
  expect([await app.outcomes(), app.sent]).toEqual([['denied', 'page_changed'], []]);
});

test('a refused row is marked with its reason, and three in a row pause the job until Continue', async () => {
  const app = await office(['Bad 1', 'Ada', 'Bad 2', 'Bad 3', 'Bad 4', 'Bob'], script());
  await app.approved();
  expect(await app.ending()).toMatchObject({ outcome: 'paused', message: expect.stringContaining('Bad 4 is taken.') });
  expect(await app.statuses()).toEqual(['failed', 'done', 'failed', 'failed', 'failed', 'not tried']);
  await app.continue();
  expect((await app.outcome()).result).toMatchObject({
    done: 2,
    failed: 4,
    note: expect.stringContaining('Row 1: Bad 1 is taken.'),
  });
  expect(app.sent).toHaveLength(6);
});

test('the first row alone, Pause and an unknown outcome each pause it, and no row is done again', async () => {
  const names = ['Ada', 'Bob', 'Lost', 'Eve'];
  const app = await office(names, script());
  await app.approved('first');
  expect(app.sent).toEqual(['Ada']);
  const [{ callId }] = await app.ofType('started');
  app.hooks.onSend = (text) => text === 'Bob' && askToPause(callId);
  await app.continue();
  expect(app.sent).toEqual(['Ada', 'Bob']);
  await app.continue();
  expect(await app.ending()).toMatchObject({ cause: 'job', message: expect.stringContaining('row 3') });
  await app.continue();
  expect([app.sent, await app.statuses()]).toEqual([names, ['done', 'done', 'outcome unknown', 'done']]);
  expect((await app.outcome()).result.note).toContain('1 rows may or may not');
});

test.each([
  [
    'another site, even an allowed one',
    ['Ada', 'Elsewhere', 'Bob'],
    () => addGrants({ chat: [], rules: [{ ...emptyRule('https://other.test'), tools: { send: 'allow' } }] }),
  ],
  [
    'a site that is blocked meanwhile',
    ['Ada', 'Eve', 'Bob'],
    () => addGrants({ chat: [], rules: [{ ...emptyRule('https://crm.test'), blocked: true }] }),
  ],
  [
    'a change to its table',
    ['Ada', 'Eve', 'Bob'],
    async () => deleteTable((await db.userTables.get({ name: 'job' })).id),
  ],
])('%s stops the job', async (_, names, meanwhile) => {
  const app = await office(names, script());
  app.hooks.onSend = meanwhile;
  await app.approved();
  expect(app.sent).toEqual(['Ada']);
  expect(JSON.stringify(await app.outcome())).toContain('stopped');
  expect(await app.ofType('question')).toHaveLength(1);
});

test('after Stop the model is told where the statuses are', async () => {
  const app = await office(people(3), { script: [job()] });
  app.hooks.onSend = (text) => text === 'Person 2' && new Promise(() => void app.runner().stop());
  await app.approved();
  await app.stop();
  expect(await app.statuses()).toEqual(['done', 'outcome unknown', 'not tried']);
  expect((await app.outcome()).error.message).toContain('in the table job');
});

test.each(['worker', 'browser'] as const)(
  'killed at any write with the %s, a job does no row twice and skips none in silence',
  async (what) => {
    const answer = ({ results }) => (results.length > 0 ? says('Done.') : job());
    const seen = new Set();
    for (let deathAt = 1; ; deathAt++) {
      let left = deathAt;
      const app = await office(people(3), { script: Array(4).fill(answer), onAppend: () => --left === 0 && app.die() });
      app.hooks.onSend = () => --left === 0 && new Promise(() => app.die());
      await app.send('Enter them');
      if (!app.isDead()) await app.answer('once');
      if (!app.isDead()) break;
      await app.restart(what);
      await app.continue();
      if ((await app.state()) === 'waiting') await app.answer('once');
      expect(new Set(app.sent).size).toBe(app.sent.length);
      const outcome = await app.outcome();
      if (!outcome?.ok) expect(app.sent).toEqual([]);
      for (const [index, status] of (outcome?.ok ? await app.statuses() : []).entries()) {
        expect(status === 'outcome unknown' || (status === 'done' && app.sent.includes(`Person ${index + 1}`))).toBe(
          true,
        );
        seen.add(status);
      }
    }
    expect(seen).toEqual(new Set(['done', 'outcome unknown']));
  },
);

test('extract asks about each row alone, with no tools, and its answers become typed columns', async () => {
  const pages = Object.fromEntries(
    people(6).map((_, index) => [`https://shop.test/Person%20${index + 1}`, `Costs ${index}.5 euros.`]),
  );
  const judge = ({ messages }) =>
    says(JSON.stringify({ Price: Number(/Costs ([\d.]+)/.exec(messages[1].content)[1]) }));
  const steps = [{ tool: 'read_page', args: { url: 'https://shop.test/{name}' } }];
  const app = await office(people(6), {
    pages,
    script: [job({ steps, extract: { Price: 'in euros' }, into: 'Prices' }), ...Array(6).fill(judge), says('Done.')],
  });
  await app.approved();
  expect((await app.ofType('question'))[0].asked[0].reach.job.estimate.tokens).toBeGreaterThan(6000);
  expect(await app.rows('SELECT sum(price), count(*) FROM prices')).toEqual([[18, 6]]);
  for (const { tools, raw } of app.model.requests.slice(1, 7))
    expect([tools ?? [], raw.match(/Costs/g).length, raw.includes('Enter them')]).toEqual([[], 1, false]);
  expect((await app.ofType('result'))[0].sources.map(({ label }) => label)).toEqual(
    expect.arrayContaining(['shop.test', 'the table people']),
  );
});

test('extract is held to the budget, and neither that nor a fault of the model has a row’s steps done again', async () => {
  let refusals = 1;
  const judge = ({ tools }) => (tools?.length ? says('Done.') : refusals-- > 0 ? fails(401) : says('{"kind":"x"}'));
  const limits = { steps: 20, tokens: 1000, dollars: 2 };
  const app = await office(people(40), {
    settings: { limits },
    script: [job({ extract: { kind: 'what it is' } }), ...Array(42).fill(judge)],
  });
  await app.approved();
  const causes = new Set();
  while ((await app.ending()).outcome !== 'done') {
    causes.add((await app.ending()).cause);
    await app.continue();
  }
  expect(causes).toEqual(new Set(['model', 'tokens']));
  expect([app.sent, await app.rows("SELECT count(*) FROM job WHERE kind = 'x'")]).toEqual([people(40), [[40]]]);
});

test.each([
  [{ steps: [{ ...SEND, args: { text: '{nmae}' } }] }, 'no column nmae. It gives: name'],
  [{ steps: [{ tool: 'for_each' }] }, 'cannot be a step'],
  [{ steps: [{ ...SEND, args: { txt: '{name}' } }] }, 'Step 1: The arguments do not fit'],
  [{ steps: [] }, 'Give steps, extract or both'],
  [{ sql: 'SELECT name FROM people WHERE age > 99' }, 'no rows'],
  [
    { sql: "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n LIMIT 10001) SELECT 'x' AS name FROM n" },
    'at most 10000 rows',
  ],
])('a job that cannot work is refused before any card: %j', async (more, words) => {
  const app = await office(people(2), script(more));
  await app.send('Enter them');
  expect((await app.outcome()).error.message).toContain(words);
});

test('a value stays a value in a query and in an address', () => {
  const fill = (args, tool, value) => Object.values(filledIn(args, tool, ['Name'], [value]))[0];
  expect(fill({ sql: "SELECT 1 WHERE a = '{name}' OR b = {name}" }, queryDatabase, "O'Neil")).toBe(
    "SELECT 1 WHERE a = 'O''Neil' OR b = 'O''Neil'",
  );
  expect(fill({ url: 'https://a.test/?q={name}' }, readPage, 'a&b=/c')).toBe('https://a.test/?q=a%26b%3D%2Fc');
  expect(fill({ url: '{{Name}}' }, readPage, 'https://a.test/?q=1')).toBe('https://a.test/?q=1');
  expect(fill({ query: '{"a": "{name}"}' }, readPage, '{name} $&')).toBe('{"a": "{name} $&"}');
});
