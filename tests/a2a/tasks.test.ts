import { describe, expect, onTestFinished, test } from 'vitest';
import { bindA2a, delegates } from '@/background/connections/a2a';
import { findCard } from '@/platform/connections/a2a/card';
import { makeBackup } from '@/storage/backup/queries';
import { storedDocument } from '@/storage/chats/chats';
import { saveAgent } from '@/storage/connections/a2a';
import { harness } from '@/tests/agent/harness';
import { preview } from '@/tests/data/support';
import { calls, says, together } from '@/tests/support/scripted-model';
import { until } from '@/tests/support/view';
import { delegate } from '@/tools/delegate';
import { LONG_ANSWER, startAgent } from './agents';

const TOKEN = 'agent-token-0123456789';
const task = (text: string) => calls('delegate', { task: text, agent: 'travel_agent' });

/** The real client, but for its pauses, which take no time. */
async function chatWith(server: Parameters<typeof startAgent>[0], script, { token = '', onAppend = undefined } = {}) {
  const agent = await startAgent(server);
  onTestFinished(agent.close);
  const remotes = [];
  const whileAlive = (runner) => async () => (runner === app.runner() ? undefined : new Promise(() => {}));
  const app = await harness({
    script,
    remotes,
    onAppend,
    tools: [delegate],
    bind: (permit) => ({
      a2a: { ...bindA2a(permit), pause: whileAlive(app.runner()) },
      pages: { read: () => storedDocument(permit.reach.storedId) },
    }),
  });
  await saveAgent(await findCard(agent.url, ''), [[agent.url, token]]);
  remotes.push(...(await delegates()));
  const told = async () =>
    (await app.ofType('result')).map(({ envelope }) => (envelope.ok ? envelope.result : envelope.error));
  return { app, agent, remotes, told, run: () => app.send('Plan it').then(() => app.answer('chat')) };
}

describe.each([
  { version: '1.0', binding: 'JSONRPC' },
  { version: '0.3', binding: 'JSONRPC' },
  { version: '1.0', binding: 'HTTP+JSON' },
  { version: '0.3', binding: 'HTTP+JSON' },
])('an agent of version $version over $binding', (server) => {
  test('answers with a message, in chunks, and with data and files, all in one context', async () => {
    const { agent, told, run } = await chatWith(server, [task('hello'), task('plan'), task('files'), says('Done.')]);
    await run();
    const [hello, plan, files] = await told();
    expect([hello, plan]).toEqual([{ answer: 'Hello to you.' }, { answer: 'Take the night train.' }]);
    expect(files.answer).toMatch(
      /^\{"fare":120\}\s+\[File .*text\/csv\]\nгород,fare\nOslo,120\s+\[File .*image\/png, 5 bytes/,
    );
    expect(new Set(agent.received.map(({ contextId }) => contextId)).size).toBe(1);
  });

  test('gets the answer to its question in the same task, and the next task is a new one', async () => {
    const script = [task('book Oslo'), task('Monday'), task('plan'), says('Done.')];
    const { agent, told, run } = await chatWith(server, script);
    await run();
    expect(await told()).toEqual([
      { answer: 'Which day, to book Oslo?', note: expect.stringContaining('needs more input') },
      { answer: 'Booked for Monday.' },
      { answer: 'Take the night train.' },
    ]);
    const [first, second, third] = agent.received.map(({ taskId }) => taskId);
    expect([second === first, third === first]).toEqual([true, false]);
  });

  test('fails and rejects with its own reasons', async () => {
    const { told, run } = await chatWith(server, [task('fail'), task('refuse'), says('Sorry.')]);
    await run();
    expect(await told()).toMatchObject([
      { code: 'agent_failed', message: expect.stringContaining('No seats are left.') },
      { code: 'agent_rejected', message: expect.stringContaining('I only do travel.') },
    ]);
  });

  test('has its task cancelled by Stop', async () => {
    const { app, agent, run } = await chatWith(server, [task('slow')]);
    const running = run();
    await until('the task to be followed', () => agent.gate.requests > 1);
    await app.stop();
    await running;
    await until('the task to be cancelled', () => agent.cancelled.length);
    expect(agent.cancelled).toEqual([agent.received[0].taskId]);
    expect(await app.ending()).toMatchObject({ outcome: 'stopped' });
  });
});

const V1 = { version: '1.0' };

test('the model learns the skills in one line, and nothing leaves before the exact text is approved', async () => {
  const { app, agent } = await chatWith(V1, [task('plan a trip'), says('Very well.')]);
  await app.send('Plan it');
  const [{ tools }] = await app.ofType('setup');
  expect(JSON.stringify(tools)).toContain('travel_agent: Plans trips. (skills: Find trains, Book hotels)');
  const [{ asked }] = await app.ofType('question');
  expect(asked[0].reach).toMatchObject({
    level: 'write',
    sends: { to: [agent.url], text: 'plan a trip' },
    source: { private: true },
  });
  await app.answer('deny');
  expect(agent.gate.requests).toBe(0);
});

test("a task outlives the worker's deaths, is sent once, and leaves only its last look on record", async () => {
  const { app, agent, told, run } = await chatWith(V1, [task('slow'), says('Done.')]);
  let running = run();
  for (let death = 0; death < 4; death++) {
    const before = agent.gate.requests;
    await until('the task to be followed', () => agent.gate.requests > before + 3);
    running = app.restart();
  }
  agent.release();
  await running;
  expect(await told()).toEqual([{ answer: 'Take the night train.' }]);
  expect([agent.received.length, agent.cancelled.length]).toEqual([1, 0]);
  expect((await app.ofType('result'))[0].exchanges).toMatchObject([{ reply: expect.stringContaining('COMPLETED') }]);
});

/** A chat whose task has outlived a worker, and then the browser. */
async function pausedOverTask(script) {
  const chat = await chatWith(V1, [task('slow'), ...script]);
  const { app, agent, run } = chat;
  for (const begin of [run, app.restart]) {
    const before = agent.gate.requests;
    begin();
    await until('the task to be followed', () => agent.gate.requests > before + 3);
  }
  await app.restart('browser');
  expect(await app.ending()).toMatchObject({ outcome: 'paused' });
  return chat;
}

test('after a browser restart Continue collects the task, unasked and without sending it again', async () => {
  const { app, agent, told } = await pausedOverTask([says('Done.')]);
  await expect(preview(app, await makeBackup())).resolves.toHaveProperty('chats');
  agent.release();
  await app.continue();
  expect([await told(), agent.received.length]).toEqual([[{ answer: 'Take the night train.' }], 1]);
});

test.each(['A new message', 'Edit'])('%s in place of Continue cancels the task', async (how) => {
  const { app, agent } = await pausedOverTask([says('Fine.')]);
  await app.send('Never mind', how === 'Edit' ? { replaces: (await app.ofType('user'))[0].id } : {});
  expect(agent.cancelled).toEqual([agent.received[0].taskId]);
  expect((await app.ofType('user'))[1].leftRunning).toBeUndefined();
});

test.each([
  ['is told of a task that could not be cancelled', 'down', [expect.stringContaining('travel_agent')]],
  ['is not told of one that had ended', 'ended', undefined],
])('the user %s', async (_, state, leftRunning) => {
  const { app, agent } = await pausedOverTask([says('Fine.')]);
  if (state === 'down') agent.gate.handler = (_request, response) => response.sendStatus(503);
  else agent.release();
  await app.send('Never mind');
  expect((await app.ofType('user'))[1].leftRunning).toEqual(leftRunning);
});

test('deleting the chat cancels the task of a paused run', async () => {
  const { app, agent } = await pausedOverTask([]);
  expect(await app.runner().remove(async () => {})).toBeUndefined();
  expect(agent.cancelled).toEqual([agent.received[0].taskId]);
});

test('Stop says when the task could not be cancelled', async () => {
  const { app, agent } = await pausedOverTask([]);
  await app.runner().continue();
  agent.gate.handler = (_request, response) => response.sendStatus(503);
  await app.stop();
  expect(await app.ending()).toMatchObject({ outcome: 'stopped', leftRunning: [expect.stringContaining('travel')] });
  await expect(preview(app, await makeBackup())).resolves.toHaveProperty('chats');
});

test('a task that was given up may have acted, so a repeat is asked for', async () => {
  const { app } = await pausedOverTask([task('slow')]);
  await app.send('Again');
  expect(await app.outcomes()).toEqual(['outcome_unknown']);
  expect(await app.ending()).toMatchObject({ asked: [{ reasons: [{ kind: 'repeat' }] }] });
});

test('a task whose agent has been removed is not reported as never sent', async () => {
  const { app, remotes } = await pausedOverTask([says('Check.')]);
  remotes.pop();
  await app.continue();
  expect(await app.outcomes()).toEqual(['outcome_unknown']);
});

test("a key in the agent's address stays out of the journal", async () => {
  const { app, agent, run } = await chatWith(V1, [task('hello'), says('.')]);
  const card = await findCard(agent.url, '');
  await saveAgent({ ...card, url: `${card.url}?code=SECRET` }, []);
  await run();
  expect(await app.outcomes()).toEqual(['ok']);
  expect(JSON.stringify(await app.entries())).not.toContain('SECRET');
});

test('a task whose id was lost with the worker is not sent again', async () => {
  const onAppend = ([fact], moment) => fact.type === 'progress' && moment === 'before' && app.die();
  const { app, agent, run } = await chatWith(V1, [task('plan'), says('Please check.')], { onAppend });
  await run();
  await app.restart();
  expect(await app.outcomes()).toEqual(['outcome_unknown']);
  expect(agent.received).toHaveLength(1);
});

test('Stop before the agent has named the task still cancels it', async () => {
  const { app, agent, run } = await chatWith(V1, [task('slow')]);
  agent.gate.handler = async (_request, _response, next) => {
    if (agent.gate.requests === 1) await app.stop();
    next();
  };
  await run();
  await until('the task to be cancelled', () => agent.cancelled.length);
  expect(agent.cancelled).toEqual([agent.received[0].taskId]);
});

test('a task that goes on by itself after a sign-in is picked up, not sent again', async () => {
  const { app, agent, told, run } = await chatWith(V1, [task('pay'), says('Sign in.'), task('go on'), says('Done.')]);
  await run();
  agent.release();
  await app.send('I have signed in');
  expect(await told()).toEqual([
    { answer: 'Sign in at https://pay.test/.', note: expect.stringContaining('sign in') },
    { answer: 'Take the night train.', note: expect.stringContaining('was not sent') },
  ]);
  expect(agent.received).toHaveLength(1);
});

test('when two tasks wait, an answer must say which it is for', async () => {
  const answerForRome = ({ results }) =>
    task(`${/\[.+\](?= asks.*Rome)/.exec(results.at(-1).error.message)[0]} Friday`);
  const script = [together(task('book Rome'), task('book Oslo')), task('Friday'), answerForRome, task('Monday')];
  const { app, agent, run } = await chatWith(V1, [...script, says('Done.')]);
  await run();
  expect(await app.outcomes()).toEqual(['ok', 'ok', 'which_task', 'ok', 'ok']);
  const taskOf = (word) => agent.received.find(({ text }) => text.includes(word)).taskId;
  expect([taskOf('Friday'), taskOf('Monday')]).toEqual([taskOf('Rome'), taskOf('Oslo')]);
});

test('a waiting task that the agent has forgotten does not block the next', async () => {
  const { app, agent, run } = await chatWith(V1, [
    task('book'),
    says('When?'),
    task('Monday'),
    task('plan'),
    says('.'),
  ]);
  await run();
  const forgetAt = agent.gate.requests + 1;
  const error = { code: -32001, message: 'Task not found' };
  agent.gate.handler = (_request, response, next) =>
    agent.gate.requests === forgetAt ? response.json({ jsonrpc: '2.0', id: 1, error }) : next();
  await app.send('Monday');
  expect(await app.outcomes()).toEqual(['ok', 'task_closed', 'ok']);
  expect(agent.received[1].taskId).not.toBe(agent.received[0].taskId);
});

test('a context that the agent refuses is not sent again', async () => {
  const { app, agent, run } = await chatWith(V1, [task('hello'), task('hello'), task('hello'), says('.')]);
  agent.gate.handler = (_request, response, next) => (agent.gate.requests === 2 ? response.sendStatus(400) : next());
  await run();
  expect(await app.outcomes()).toEqual(['ok', 'agent_error', 'ok']);
  expect(agent.received[1].contextId).not.toBe(agent.received[0].contextId);
});

test.each([
  ['a short outage while it works is sat out', (count) => count > 1 && count < 6, 503, 'ok'],
  ['a lasting outage leaves the outcome unknown', (count) => count > 1, 503, 'outcome_unknown'],
  ['a busy agent has not taken the task', () => true, 429, 'service_unavailable'],
  ["a gateway's timeout may have delivered the task", () => true, 504, 'outcome_unknown'],
  ['a page in place of a reply may have too', () => true, 200, 'outcome_unknown'],
  ['a wrong path is an error', () => true, 404, 'agent_error'],
])('%s', async (_name, fails, status, outcome) => {
  const { app, agent, run } = await chatWith(V1, [task('plan'), says('.')]);
  agent.gate.handler = (_request, response, next) =>
    fails(agent.gate.requests) ? response.sendStatus(status) : next();
  await run();
  expect(await app.outcomes()).toEqual([outcome]);
  expect(agent.received.length).toBeLessThanOrEqual(1);
});

test.each([
  [TOKEN, 'ok'],
  ['a-stale-token-0123', 'bad_key'],
])('with the token %s the call ends as %s, and the journal does not hold it', async (token, outcome) => {
  const { app, run } = await chatWith({ ...V1, token: TOKEN }, [task(`hello`), says('.')], { token });
  await run();
  expect(await app.outcomes()).toEqual([outcome]);
  expect((await app.ofType('result'))[0].exchanges[0].body).toContain('hello');
  expect(JSON.stringify(await app.entries())).not.toContain(token);
});

test('a long answer comes in parts that lose nothing', async () => {
  const readOn = ({ results }) =>
    calls('read_page', { url: /attachment:\S+/.exec(results[0].result.note)[0], part: 2 });
  const { told, run } = await chatWith(V1, [task('long'), readOn, says('.')]);
  await run();
  const [first, second] = await told();
  expect(first.note).toContain(`part 1 of ${second.parts}`);
  expect(LONG_ANSWER.startsWith(`${first.answer}\n\n${second.text}`)).toBe(true);
});
