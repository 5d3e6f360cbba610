import { expect, test } from 'vitest';
import { z } from 'zod';
import { ToolError } from '@/schema/tool-error';
import { updateSettings } from '@/storage/settings';
import { calls, says, together } from '@/tests/support/scripted-model';
import { harness, testTool } from './harness';

const never = () => new Promise<never>(() => {});

test('the calls of a step run in parallel and reach the model in call order', async () => {
  let finishFirst = () => {};
  const app = await harness({
    tools: [testTool('slow', { run: () => new Promise((resolve) => (finishFirst = () => resolve('first'))) })],
    script: [together(calls('slow', { text: '' }), calls('echo', { text: 'second' })), says('Both.')],
    onAppend: (facts, moment) => moment === 'after' && facts[0].type === 'result' && finishFirst(),
  });
  await app.send('Go');

  expect((await app.ofType('result')).map(({ envelope }) => envelope.name)).toEqual(['echo', 'slow']);
  expect(app.model.requests[1].results).toEqual([
    { ok: true, result: 'first' },
    { ok: true, result: { text: 'second' } },
  ]);
  expect(await app.ending()).toMatchObject({ outcome: 'done' });
});

test('each kind of failure goes back as an envelope, and the run goes on', async () => {
  const text = { text: 'x' };
  const app = await harness({
    tools: [
      testTool('rule', { reach: () => Promise.reject(new ToolError('too_late', 'Pick a later date.')) }),
      testTool('throws', { run: () => Promise.reject(new Error('boom')) }),
      testTool('hangs', { timeoutMs: 5000, run: never }),
      testTool('hangs_acting', { timeoutMs: 5000, replay: 'never', run: never }),
      testTool('lies', { output: z.number() }),
    ],
    script: [
      together(
        calls('nothing'),
        calls('echo', '{"text": "cut'),
        calls('echo', {}),
        ...['rule', 'throws', 'hangs', 'hangs_acting', 'lies'].map((name) => calls(name, text)),
      ),
      says('None of that worked.'),
    ],
  });
  await app.send('Go');

  const errors = app.model.requests[1].results.map(({ error }) => error);
  expect(errors.map(({ code }) => code)).toEqual([
    'unknown_tool',
    'bad_json',
    'invalid_arguments',
    'too_late',
    'tool_failed',
    'timeout',
    'outcome_unknown',
    'bad_output',
  ]);
  expect(errors[2].issues).toMatchObject([{ path: '/text', keyword: 'required' }]);
  expect(await app.ending()).toMatchObject({ outcome: 'done' });
});

test('a tool that is switched off is neither offered nor run', async () => {
  const app = await harness({
    settings: { toolsOff: ['echo'] },
    script: [calls('echo', { text: 'x' }), says('Sorry.')],
  });
  await app.send('Go');

  expect(app.model.requests[0].tools?.map((tool) => tool.function.name)).toEqual(['read_page']);
  expect(await app.outcomes()).toEqual(['denied']);
});

test('a rate limit survives a restart, says when to try again, and can be changed', async () => {
  const app = await harness({ tools: [testTool('scarce', { perMinute: 2 })] });
  const use = async (times: number) => {
    app.model.script(
      together(...Array.from({ length: times }, (_, n) => calls('scarce', { text: `${n}` }))),
      says('Done.'),
    );
    await app.send('Go');
    return app.model.requests.at(-1)?.results.map(({ error }) => error?.message ?? 'ok');
  };

  expect(await use(2)).toEqual(['ok', 'ok']);
  await app.restart();
  app.clock.now += 15_000;
  expect(await use(1)).toEqual([expect.stringContaining('Try again in 45 s')]);
  await updateSettings({ perMinute: { scarce: 3 } });
  expect(await use(2)).toEqual(['ok', expect.stringContaining('limited to 3')]);
  app.clock.now += 45_000;
  expect(await use(1)).toEqual(['ok']);
});

test('a slash command runs its tool with no model, and the model can use the result later', async () => {
  const app = await harness({ pages: { 'https://a.test/': 'The lamp costs 40 euros.' } });
  await app.send('/READ a.test');
  expect(await app.outcomes()).toEqual(['ok']);
  expect(await app.ending()).toMatchObject({ outcome: 'done' });
  expect(app.model.requests).toEqual([]);

  app.model.script(says('40 euros.'));
  await app.send('How much?');
  expect(app.model.requests[0].messages.map(({ role }) => role)).toEqual([
    'system',
    'user',
    'assistant',
    'tool',
    'assistant',
    'user',
  ]);
  expect(app.model.requests[0].raw).toContain('40 euros');
});

test('with no model the message is kept, and the run says what to do', async () => {
  const app = await harness({ model: null });
  await app.send('Hello');
  expect(await app.entries()).toMatchObject([
    { type: 'user', text: 'Hello' },
    { type: 'failure' },
    { outcome: 'failed', fault: 'no_model' },
  ]);
});
