import { Dexie } from 'dexie';
import { expect, test, vi } from 'vitest';
import { deleteChat } from '@/storage/chats/chats';
import { db } from '@/storage/database';
import { removeModel, saveModel } from '@/storage/models';
import { calls, cut, fails, held, says, scriptedModel, together } from '@/tests/support/scripted-model';
import { CHAT, harness, KEY, MAIN, testTool } from './harness';

const never = () => new Promise<never>(() => {});

test('passing faults are retried with backoff and Retry-After, and a cut answer is replaced', async () => {
  const app = await harness({
    script: [
      fails(503),
      fails(429, 'Slow down', { 'retry-after': '7' }),
      cut(says('The total is 1')),
      says('The total is 12.'),
    ],
  });
  await app.send('Go');
  expect(app.waits).toEqual([1000, 7000, 4000]);
  expect(await app.ofType('assistant')).toMatchObject([{ text: 'The total is 12.' }]);
});

test('after three retries the run fails, and Retry starts again with the same request', async () => {
  const app = await harness({ script: [fails(500), fails(500), fails(500), fails(500)] });
  await app.send('Go');
  expect(await app.ending()).toMatchObject({ outcome: 'failed', fault: 'server' });
  app.model.expectFinished();

  app.model.script(fails(500), says('Back.'));
  await app.continue();
  expect(await app.ending()).toMatchObject({ outcome: 'done' });
  expect(new Set(app.model.requests.map(({ raw }) => raw)).size).toBe(1);
});

test.each([
  [401, 'bad_key', {}],
  [402, 'no_credit', {}],
  [429, 'rate_limit', { 'retry-after': '3600' }],
])('HTTP %i (%s) is not retried', async (status, fault, headers) => {
  const app = await harness({ script: [fails(status, 'No', headers)] });
  await app.send('Go');
  expect(await app.ending()).toMatchObject({ outcome: 'failed', fault });
  app.model.expectFinished();
});

test('an empty reply is retried once', async () => {
  const app = await harness({ script: [says(''), says('')] });
  await app.send('Go');
  expect(await app.ending()).toMatchObject({ outcome: 'failed', fault: 'empty' });
  app.model.expectFinished();
});

test('a worker that dies in every request gives up instead of running up a bill', async () => {
  const app = await harness({});
  const dies = () => app.die() ?? never();
  app.model.script(dies, dies, dies, dies);
  await app.send('Go');
  while (app.isDead()) await app.restart();
  expect(await app.ending()).toMatchObject({ outcome: 'failed' });
  app.model.expectFinished();
});

test('Stop keeps the text so far, marked as cut, and runs no call of that stream', async () => {
  const reply = held(together(says('Once upon a'), calls('echo', { text: 'x' })));
  const app = await harness({ script: [reply] });
  await app.post('Go');
  await vi.waitFor(() => expect(app.runner().live.draft?.text).toBe('Once upon a'));
  await app.stop();

  expect((await app.entries()).slice(-2)).toMatchObject([
    { text: 'Once upon a', calls: [], incomplete: expect.any(String) },
    { outcome: 'stopped' },
  ]);
});

test('Stop gives every open call a result, and an acting call an unknown one', async () => {
  const app = await harness({
    tools: [
      testTool('reads', { run: never }),
      testTool('acts', { replay: 'never', run: never }),
      testTool('risky', { level: 'dangerous' }),
    ],
    script: [together(...['reads', 'acts', 'risky'].map((name) => calls(name, { text: '' }))), says('Next.')],
  });
  await app.post('Go');
  await vi.waitFor(async () => expect(await app.ofType('started')).toHaveLength(2));
  await app.stop();
  expect(await app.outcomes()).toEqual(['stopped', 'outcome_unknown', 'stopped']);

  await app.answer('once');
  await app.send('And now?');
  expect(await app.ofType('started')).toHaveLength(2);
  app.model.expectFinished();
});

test('after a browser restart a run waits for Continue, and so does its queue', async () => {
  const app = await harness({ script: [held(), says('First.'), says('Second.')] });
  await app.post('One');
  await vi.waitFor(() => expect(app.model.requests).toHaveLength(1));
  await app.post('Two');
  await app.restart('browser');
  await app.restart();
  expect(await app.ending()).toMatchObject({ outcome: 'paused', cause: 'restart' });
  expect(app.model.requests).toHaveLength(1);

  await app.continue();
  expect((await app.entries()).flatMap((entry) => ('text' in entry ? entry.text : []))).toEqual([
    'One',
    'First.',
    'Two',
    'Second.',
  ]);
});

test('a message waits its turn in its chat while another chat runs', async () => {
  const slow = held();
  const app = await harness({ script: [slow, says('Other chat.'), says('Second.')] });
  await app.post('One');
  await slow.arrived;
  await app.post('Two');
  await app.post('Elsewhere', { chatId: 'other' });
  await vi.waitFor(async () => expect(await app.ofType('end', 'other')).toHaveLength(1));
  expect(await app.ofType('user')).toHaveLength(1);

  slow.release(says('First.'));
  await app.settled();
  expect((await app.ofType('assistant')).map(({ text }) => text)).toEqual(['First.', 'Second.']);
});

test('two windows that answer one card, or continue one run, act once', async () => {
  const run = vi.fn(async () => 'done');
  const app = await harness({
    tools: [testTool('risky', { level: 'dangerous', run })],
    script: [calls('risky', { text: '' }), fails(401), says('Done.')],
  });
  await app.send('Go');
  await Promise.all([app.answer('once'), app.answer('once')]);
  await Promise.all([app.continue(), app.continue()]);
  expect(run).toHaveBeenCalledOnce();
  expect(await app.ofType('continue')).toHaveLength(1);
  app.model.expectFinished();
});

test('full storage stops the run before anything acts, says so, and loses nothing', async () => {
  let full = false;
  const run = vi.fn(async () => 'done');
  const app = await harness({
    tools: [testTool('acts', { replay: 'never', run })],
    script: [calls('acts', { text: '' }), says('Done.')],
    onAppend([{ type }], moment) {
      if (full) throw new Dexie.QuotaExceededError();
      full = type === 'assistant' && moment === 'after' && app.model.requests.length === 1;
    },
  });
  await app.send('Go');
  expect(app.runner().live.halted).toMatch(/Free some disk space/);
  expect(run).not.toHaveBeenCalled();

  full = false;
  await app.continue();
  expect(run).toHaveBeenCalledOnce();
  expect(await app.ending()).toMatchObject({ outcome: 'done' });
});

test('a Stop that cannot be stored leaves the run halted, with the cause', async () => {
  const reply = held(says('Let me'));
  const app = await harness({
    script: [reply],
    onAppend(facts) {
      if (facts.some(({ type }) => type === 'end')) throw new Dexie.QuotaExceededError();
    },
  });
  const sent = app.send('Go');
  await reply.arrived;
  await Promise.all([app.stop(), sent]);
  expect(app.runner().live.halted).toMatch(/Free some disk space/);
});

test('a result too large to store ends the run with the cause', async () => {
  const app = await harness({
    script: [calls('echo', { text: 'large' })],
    onAppend([fact]) {
      if (fact.type === 'result' && fact.envelope.ok) throw new Dexie.QuotaExceededError();
    },
  });
  await app.send('Go');
  expect(await app.ending()).toMatchObject({
    outcome: 'failed',
    cause: 'storage',
    message: expect.stringMatching(/full/),
  });
});

test('a chat never moves to another provider by itself', async () => {
  const other = scriptedModel();
  const app = await harness({ script: [says('One.'), says('Two.')] });
  app.servers['other.test'] = other.handler;
  await app.send('Hello');
  await saveModel({ ...MAIN, id: 'other', baseUrl: 'https://other.test/v1' }, 'sk-other-key-1');
  await app.send('Again');
  await removeModel(MAIN.id);
  await app.send('Once more');

  expect(await app.ending()).toMatchObject({ fault: 'no_model' });
  expect(other.requests).toEqual([]);
  expect(await db.keys.toArray()).toEqual([{ server: 'model other https://other.test/v1', key: 'sk-other-key-1' }]);
});

test('a key that is typed, shown on a page or echoed in an error is stored nowhere but its own table', async () => {
  const app = await harness({
    pages: { 'https://a.test/': `Your key: ${KEY}` },
    script: [fails(401, `Incorrect key ${KEY}`)],
  });
  await app.send('/read a.test');
  await app.send(`Is ${KEY} my key?`);
  await app.send(`/read a.test/?key=${KEY}`);

  const stored = await Promise.all(db.tables.filter(({ name }) => name !== 'keys').map((table) => table.toArray()));
  expect(JSON.stringify([stored, app.model.requests[0].raw, app.fetched])).not.toContain(KEY);
  expect(app.model.requests[0].raw).toContain('Your key: [key removed]');
});

test('deleting a running chat stops it and leaves nothing', async () => {
  const reply = held(says('Half'));
  const app = await harness({ script: [calls('read_page', { url: 'https://a.test/' }), reply] });
  await app.send('Go');
  void app.answer('chat');
  await reply.arrived;
  await app.post('Queued');
  await app.runner().retire(() => deleteChat(CHAT));
  await app.settled();
  expect(await Promise.all([db.chats, db.entries, db.queue, db.chatGrants].map((table) => table.count()))).toEqual([
    0, 0, 0, 0,
  ]);
});

test('a waiting message does not take Retry away, but one sent after the failure runs', async () => {
  const failing = held();
  const app = await harness({
    script: [async (request) => (await failing(request)) && fails(402), says('Second.'), says('Third.')],
  });
  await app.post('One');
  await failing.arrived;
  await app.post('Two');
  failing.release();
  await app.settled();
  expect(await app.ending()).toMatchObject({ outcome: 'failed' });

  await app.send('Three');
  expect((await app.ofType('user')).map(({ text }) => text)).toEqual(['One', 'Two', 'Three']);
});

test('Stop does not wait for a tool that is still looking at the page', async () => {
  const reach = vi.fn(never);
  const app = await harness({ tools: [testTool('looks', { reach })], script: [calls('looks', { text: '' })] });
  await app.post('Go');
  await vi.waitFor(() => expect(reach).toHaveBeenCalled());
  await app.stop();
  expect(await app.outcomes()).toEqual(['stopped']);
});

test('a reply that never ends is cut off, and marked so', async () => {
  const event = `data: ${JSON.stringify({ choices: [{ index: 0, delta: { content: 'again '.repeat(5000) } }] })}\n\n`;
  const endless = new ReadableStream({ pull: (stream) => stream.enqueue(Buffer.from(event)) });
  const app = await harness({ script: [new Response(endless, { headers: { 'content-type': 'text/event-stream' } })] });
  await app.send('Go');
  expect(await app.ofType('assistant')).toMatchObject([{ incomplete: expect.any(String) }]);
});
