import { expect, test } from 'vitest';
import { DEFAULT_SETTINGS } from '@/schema/defaults';
import { calls, says, together } from '@/tests/support/scripted-model';
import { harness } from './harness';

const echoes = (count: number) => Array.from({ length: count }, (_, n) => calls('echo', { text: `${n}` }));
const limits = (changes: object) => ({ limits: { ...DEFAULT_SETTINGS.limits, ...changes } });

test('a run pauses at its limit of steps, and Continue gives it as many more', async () => {
  const app = await harness({
    script: [...echoes(39), says('Done.')],
    settings: { limits: { steps: 20, tokens: 500_000, dollars: 2 } },
  });
  await app.send('Go');
  expect(app.model.requests).toHaveLength(20);
  expect(await app.ending()).toMatchObject({ outcome: 'paused', cause: 'steps' });

  await app.continue();
  expect(await app.ending()).toMatchObject({ outcome: 'done' });
  app.model.expectFinished();
});

test('a run pauses at its token limit', async () => {
  const app = await harness({ settings: limits({ tokens: 2000 }), script: echoes(20) });
  await app.send('Go');
  const spent = (await app.ofType('assistant')).map(({ usage }) => Number(usage?.input) + Number(usage?.output));
  const total = spent.reduce((a, b) => a + b);
  expect(total).toBeGreaterThanOrEqual(2000);
  expect(total - Number(spent.at(-1))).toBeLessThan(2000);
  expect(await app.ending()).toMatchObject({ outcome: 'paused', cause: 'tokens' });
});

test('the token limit holds on a server that reports no usage', async () => {
  const app = await harness({ settings: limits({ tokens: 2000 }), script: echoes(20) });
  app.servers['model.test'] = async (request) => {
    const reply = await app.model.handler(request);
    return new Response((await reply.text()).replace(/^data: .*"usage".*$/m, ''), reply);
  };
  await app.send('Go');
  expect((await app.ofType('assistant'))[0].usage).toEqual({});
  expect(await app.ending()).toMatchObject({ outcome: 'paused', cause: 'tokens' });
});

test('a run pauses at its money limit', async () => {
  const app = await harness({
    model: { price: { input: 1000, output: 1000 } },
    settings: limits({ dollars: 1 }),
    script: echoes(20),
  });
  await app.send('Go');
  const costs = (await app.ofType('assistant')).map(({ usage }) => Number(usage?.dollars));
  expect(costs.slice(0, -1).reduce((a, b) => a + b)).toBeLessThan(1);
  expect(await app.ending()).toMatchObject({ outcome: 'paused', cause: 'dollars' });
});

test('the third same result tells the model, and one more pauses the run', async () => {
  const app = await harness({
    script: ['{"text":"a"}', '{ "text": "a" }', '{"text":"a"}', '{"text":"a"}'].map((json) => calls('echo', json)),
  });
  await app.send('Go');
  expect(app.model.requests.map(({ results }) => results[0]?.warning)).toEqual([
    undefined,
    undefined,
    undefined,
    expect.stringContaining('same result'),
  ]);
  expect(await app.ending()).toMatchObject({ outcome: 'paused', cause: 'dead_loop' });
});

test('a model that heeds the warning finishes', async () => {
  const same = calls('echo', { text: 'a' });
  const app = await harness({ script: [same, same, same, calls('echo', { text: 'b' }), says('Done.')] });
  await app.send('Go');
  expect(await app.ending()).toMatchObject({ outcome: 'done' });
});

test('three steps in a row whose calls all fail their schema end the run', async () => {
  const bad = (n: number) => calls('echo', { wrong: n });
  const app = await harness({
    script: [bad(1), bad(2), together(bad(3), calls('echo', { text: 'fine' })), bad(4), bad(5), bad(6)],
  });
  await app.send('Go');
  expect(await app.ending()).toMatchObject({ outcome: 'failed', cause: 'bad_calls' });
  app.model.expectFinished();
});
