import { expect, test } from 'vitest';
import { held, says } from '@/tests/support/scripted-model';
import { harness } from './harness';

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
