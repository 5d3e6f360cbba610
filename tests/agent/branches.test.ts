import { expect, test } from 'vitest';
import { OUTCOME_UNKNOWN } from '@/agent/calls/failures';
import { calls, held, says } from '@/tests/support/scripted-model';
import { harness, testTool } from './harness';

const sent = (app: Awaited<ReturnType<typeof harness>>) =>
  app.model.requests
    .at(-1)
    ?.messages.slice(1)
    .map(({ content }) => String(content).split('\n')[0]);

test('an edited message starts a branch, and the chat goes on from whichever is shown, also after a restart', async () => {
  const app = await harness({ script: ['A', 'B', 'C', 'D', 'E', 'F'].map(says) });
  await app.send('one');
  await app.send('two');
  await app.send('three');
  const [one, two] = await app.ofType('user');

  await app.send('two again', { replaces: two.id });
  expect(sent(app)).toEqual(['one', 'A', 'two again']);

  await app.settled(app.runner().showBranch(two.id));
  await app.restart();
  await app.send('four');
  expect(sent(app)).toEqual(['one', 'A', 'two', 'B', 'three', 'C', 'four']);

  await app.send('anew', { replaces: one.id });
  expect(sent(app)).toEqual(['anew']);
  expect(app.model.requests.at(-1)?.tools).toHaveLength(2);
});

test('the branch cannot be changed during a run', async () => {
  const reply = held(says('One'));
  const app = await harness({ script: [reply] });
  await app.post('one');
  await reply.arrived;
  const [one] = await app.ofType('user');
  await expect(app.runner().showBranch(one.id)).rejects.toThrow('Stop the run');
  await app.stop();
});

test('a second window that edits a version no longer shown still makes a version, not a further message', async () => {
  const app = await harness({ script: ['A', 'B', 'C', 'D'].map(says) });
  await app.send('one');
  await app.send('two');
  const [, two] = await app.ofType('user');
  await app.send('two again', { replaces: two.id });
  await app.send('two once more', { replaces: two.id });
  expect(sent(app)).toEqual(['one', 'A', 'two once more']);
});

test('Regenerate asks before it repeats a call whose outcome is unknown on the old branch', async () => {
  let orders = 0;
  function run(): never {
    orders++;
    throw OUTCOME_UNKNOWN;
  }
  const order = calls('order', { text: 'lamp' });
  const app = await harness({ script: [order, says('Check.'), order], tools: [testTool('order', { run })] });
  await app.send('Order');
  await app.restart();
  await app.send('Order', { replaces: (await app.ofType('user'))[0].id });
  expect([orders, await app.ending()]).toMatchObject([1, { asked: [{ reasons: [{ kind: 'repeat' }] }] }]);
});
