import { expect, test } from 'vitest';
import { SUMMARY_PROMPT } from '@/agent/model/system-prompt';
import { saveModel } from '@/storage/models';
import { updateSettings } from '@/storage/settings';
import { calls, fails, type ModelRequest, says, scriptedModel, together } from '@/tests/support/scripted-model';
import { harness, MAIN, testTool } from './harness';

const words = (count: number, word = 'lorem') => `${word} `.repeat(count);
const isSummary = ({ messages }: ModelRequest) => messages[0].content === SUMMARY_PROMPT;
const extendsBefore = (request: ModelRequest, before: ModelRequest) =>
  request.raw.startsWith(before.raw.replace(/\]\}$/, ','));
const OVERFLOW = fails(400, 'context_length_exceeded');

test('each request extends the one before byte for byte, until the set-up changes', async () => {
  const app = await harness({
    tools: [testTool('risky', { level: 'dangerous' })],
    script: [
      together(
        says('Looking.'),
        calls('echo', '```json\n{"text":"é"}\n```'),
        calls('risky', { text: '' }),
        calls('echo', '{"text":'),
      ),
      says('Done.'),
      fails(401),
      calls('echo', { text: 'b' }),
      says('Again.'),
      says('Changed.'),
    ],
  });
  app.tabs.set(1, { id: 1, url: 'https://a.test/', title: 'A' });
  await app.send('One');
  await app.restart();
  await app.answer('once');
  app.clock.now += 86_400_000;
  await app.send('/read', { tab: 1 });
  await app.send('Two', { tab: 1 });
  await app.restart();
  await app.send('Three');
  await updateSettings({ toolsOff: ['risky'] });
  await app.send('Four');

  const { requests } = app.model;
  expect(requests.slice(1).map((request, n) => extendsBefore(request, requests[n]))).toEqual([
    true,
    true,
    true,
    true,
    false,
  ]);
});

test('a long run is summarised rarely, within the window, keeping its task and its last four messages', async () => {
  const big = testTool('big', { run: async ({ text }) => `${text} ${words(400)}` });
  const app = await harness({
    tools: [big],
    model: { contextTokens: 8000 },
    settings: { limits: { steps: 100, tokens: 1e7, dollars: 1 } },
  });
  let step = 0;
  const reply = (request: ModelRequest) =>
    isSummary(request)
      ? says(`Summary at ${step}.`)
      : ++step <= 40
        ? calls('big', { text: `fact-${step}` })
        : says('Done.');
  app.model.script(...Array(60).fill(reply));
  await app.send('Gather the facts about lamps');

  const { requests } = app.model;
  const answers = requests.filter((request) => !isSummary(request));
  const summaries = requests.filter(isSummary);
  expect(await app.ending()).toMatchObject({ outcome: 'done' });
  expect(summaries.length).toBeGreaterThan(1);
  expect(summaries.length).toBeLessThan(8);
  expect(summaries[1].raw).toContain('Summary at');
  expect(answers.slice(1).filter((request, n) => !extendsBefore(request, answers[n])).length).toBeLessThanOrEqual(
    summaries.length,
  );
  for (const { raw } of requests) expect(raw.length / 4).toBeLessThan(8000);
  answers.forEach(({ raw }, n) => {
    expect(raw).toContain('Gather the facts about lamps');
    if (n >= 2) expect(raw).toMatch(new RegExp(`fact-${n - 1} lorem.*fact-${n} lorem`));
  });
  // Nothing falls between a summary and what is kept.
  const shown = [...summaries, answers.at(-1)].map((request) => request?.raw).join();
  for (let fact = 1; fact <= 40; fact++) expect(shown).toContain(`fact-${fact} lorem`);
  expect(await app.ofType('result')).toHaveLength(40);
});

async function chatOfFourTurns() {
  const app = await harness({ script: ['A1', 'A2', 'A3', 'A4'].map(says) });
  for (const text of ['Q1', 'Q2', 'Q3', 'Q4']) await app.send(text);
  return app;
}

test('a server’s overflow brings one summary, by the cheaper model, and then the answer', async () => {
  const app = await chatOfFourTurns();
  const cheap = scriptedModel(says('They talked.'));
  app.servers['cheap.test'] = cheap.handler;
  await saveModel({ ...MAIN, id: 'cheap', baseUrl: 'https://cheap.test/v1' }, '');
  await updateSettings({ summaryModelId: 'cheap' });
  app.model.script(OVERFLOW, says('A5'), says('A6'));
  await app.send('Q5');
  await app.send('Q6');

  expect(cheap.requests[0].raw).toMatch(/Q1.*A1.*Q2.*A2.*Q3/);
  expect(cheap.requests[0].headers.authorization ?? '').not.toContain('sk-');
  expect(app.model.requests[5].raw).toMatch(/They talked.*A3.*Q4.*A4.*Q5/);
  expect(app.model.requests[5].raw).not.toContain('Q1');
  expect(extendsBefore(app.model.requests[6], app.model.requests[5])).toBe(true);
  app.model.expectFinished();
});

test('a summary that fails loses nothing', async () => {
  const app = await chatOfFourTurns();
  app.model.script(OVERFLOW, fails(402));
  await app.send('Q5');
  expect(await app.ending()).toMatchObject({
    outcome: 'failed',
    message: expect.stringContaining('could not be summarised'),
  });

  app.model.script(says('A5'));
  await app.continue();
  expect(app.model.requests.at(-1)?.raw).toContain('Q1');
});

test('the server’s own count brings a summary forward when our estimate is low', async () => {
  const app = await chatOfFourTurns();
  await saveModel({ ...MAIN, contextTokens: 100_000 }, undefined);
  app.servers['model.test'] = async (request) => {
    const reply = await app.model.handler(request);
    return new Response((await reply.text()).replace(/"prompt_tokens":\d+/, '"prompt_tokens":95000'), reply);
  };
  app.model.script(says('A5'), says('They talked.'), says('A6'));
  await app.send('Q5');
  await app.send('Q6');
  expect(app.model.requests.slice(4).map(isSummary)).toEqual([false, true, false]);
});

test('results too large for the window are shortened, and the model is told', async () => {
  const app = await harness({
    tools: [testTool('big', { run: async () => words(9000) })],
    model: { contextTokens: 4096, lean: false },
    script: [together(calls('big', { text: '' }), calls('echo', { text: 'small' })), says('Done.')],
  });
  await app.send('The task');
  const { raw, results } = app.model.requests[1];
  expect(raw.length / 6).toBeLessThan(4096);
  expect(raw).toContain('The task');
  expect(results).toMatchObject([
    { result: { note: expect.stringMatching(/Only the first \d+%/) } },
    { result: { text: 'small' } },
  ]);
});

test('a message that cannot fit a known window is refused, not cut, and does not sink the next', async () => {
  const app = await harness({ model: { contextTokens: 4096, lean: false } });
  await app.send(words(6000));
  expect(await app.ending()).toMatchObject({
    outcome: 'failed',
    fault: 'overflow',
    message: expect.stringContaining('4,096'),
  });
  expect(app.model.requests).toEqual([]);

  app.model.script(says('Yes.'));
  await app.send('Are you there?');
  expect(app.model.requests[0].raw).toContain('too long to send');
  expect(await app.ending()).toMatchObject({ outcome: 'done' });
});

test('an overflow that nothing can mend is not sent again', async () => {
  const app = await harness({ script: [OVERFLOW] });
  await app.send(words(6000));
  expect(await app.ending()).toMatchObject({ outcome: 'failed', fault: 'overflow' });
  app.model.expectFinished();
});

test('a summary that was cut short is not kept', async () => {
  const app = await chatOfFourTurns();
  const cutShort = `data: ${JSON.stringify({ choices: [{ index: 0, delta: { content: 'The user' }, finish_reason: 'length' }] })}\n\n`;
  app.model.script(
    OVERFLOW,
    new Response(cutShort, { headers: { 'content-type': 'text/event-stream' } }),
    says('They talked.'),
    says('A5'),
  );
  await app.send('Q5');
  expect(await app.ofType('summary')).toMatchObject([{ text: 'They talked.' }]);
});

const look = testTool('look', {
  async run({ text }, { show }) {
    show(`data:image/jpeg;base64,${text}`);
    return text;
  },
});
const picturesIn = ({ raw }: ModelRequest) => raw.match(/(?<=base64,)\w+/g) ?? [];

test('pictures are retired in batches, and between those each request extends the one before', async () => {
  const steps = Array.from({ length: 12 }, (_, n) => calls('look', { text: `p${n}` }));
  const app = await harness({ tools: [look], script: [...steps, says('Done.')] });
  await app.send('Look');
  const { requests } = app.model;
  expect(requests.map((request) => picturesIn(request).length)).toEqual([0, 1, 2, 3, 4, 5, 6, 3, 4, 5, 6, 3, 4]);
  expect(requests.slice(1).filter((request, n) => !extendsBefore(request, requests[n]))).toHaveLength(2);
  expect(picturesIn(requests[12])).toEqual(['p8', 'p9', 'p10', 'p11']);
  expect(requests[12].raw).toContain('no longer shown');
});

test('pictures count against the window: one that cannot fit is left out with a word, and no summary holds one', async () => {
  const tiny = await harness({
    tools: [look],
    model: { contextTokens: 1800, lean: false },
    script: [calls('look', { text: 'p' }), says('Done.')],
  });
  await tiny.send('Look');
  expect(picturesIn(tiny.model.requests[1])).toEqual([]);
  expect(tiny.model.requests[1].raw).toContain('picture does not fit');

  const app = await harness({ tools: [look], model: { contextTokens: 8000 } });
  let step = 0;
  const reply = (request: ModelRequest) =>
    isSummary(request) ? says('Looked.') : ++step <= 4 ? calls('look', { text: `p${step}` }) : says('Done.');
  app.model.script(...Array(6).fill(reply));
  await app.send('Look');
  expect(app.model.requests.filter(isSummary).map(picturesIn)).toEqual([[]]);
  expect(picturesIn(app.model.requests[5])).toEqual(['p3', 'p4']);
});
