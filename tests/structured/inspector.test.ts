import { expect, test } from 'vitest';
import { z } from 'zod';
import { exportRun, inspectRequest } from '@/background/inspected-run';
import { saveKey } from '@/storage/keys';
import { CHAT, harness, KEY, testTool } from '@/tests/agent/harness';
import { calls, fails, says } from '@/tests/support/scripted-model';
import { delegateTo } from '@/tools/delegate';
import { compared, stagesOf } from '@/ui/inspector/differences';
import { wordsFor } from '@/ui/inspector/step-words';
import { stepsOf } from '@/ui/inspector/steps';
import { argumentsFrom, fieldsOf } from '@/ui/inspector/tool-fields';
import { turnsOf } from '@/ui/panel/derive/history';
import { readTypedFormat } from '@/ui/structured/typed-format';

const marked = (pieces) => pieces.flatMap(({ value, mark }) => (mark ? value.trim() : []));
const whole = (pieces) => pieces.map(({ value }) => value).join('');
const firstTurn = async (app) => {
  const entries = await app.entries();
  return turnsOf(
    entries.filter(({ thread }) => !thread),
    entries,
  )[0];
};

test('each request is shown as the server received it, whatever was learned or changed later', async () => {
  const app = await harness({
    tools: [delegateTo([], [])],
    script: [
      fails(500),
      calls('delegate', { task: 'Look' }),
      calls('echo', { text: 'я' }),
      says('Found.'),
      says('Not JSON'),
      fails(400, 'Unknown field stream_options'),
      says('{"rows":[]}'),
      says('Again.'),
    ],
  });
  await app.send('Go', { forceTool: 'delegate', format: readTypedFormat('a').format });
  const turn = await firstTurn(app);
  await app.send('Go another way', { replaces: turn.user.id });

  const shown = await Promise.all((await app.ofType('request')).map(({ id }) => inspectRequest(CHAT, id)));
  // The refused attempt was adapted and sent again within one step.
  expect(shown.map(({ wire }) => wire?.body)).toEqual(app.model.requests.toSpliced(5, 1).map(({ raw }) => raw));
  expect(shown[0].wire.url).toBe('https://model.test/v1/chat/completions');

  const steps = stepsOf(turn);
  expect(steps.map(({ kind }) => kind)).toEqual(['model', 'model', 'call', 'model', 'event', 'model', 'event']);
  expect(wordsFor(steps[0])).toMatchObject({ title: 'scripted', failed: true });
  expect(stepsOf(steps[2].thread).map((step) => wordsFor(step).title)).toEqual([
    'scripted',
    'echo',
    'scripted',
    'Finished',
  ]);
});

test('a request that was built from a summary, and the one for that summary, are shown exactly too', async () => {
  const app = await harness({
    model: { contextTokens: 3000, lean: false },
    script: Array(30).fill(says('word '.repeat(300))),
  });
  for (let turn = 0; turn < 7; turn++) await app.send(`Question ${turn}`);
  const requests = await app.ofType('request');
  expect(requests.map(({ purpose }) => purpose)).toContain('summary');
  const shown = await Promise.all(requests.map(({ id }) => inspectRequest(CHAT, id)));
  expect(shown.map(({ wire }) => wire?.body)).toEqual(app.model.requests.map(({ raw }) => raw));
});

test('neither the export nor the request holds a key, even one that was saved after the run', async () => {
  const later = 'tvly-9876543210fedcba';
  const app = await harness({ script: [says('Noted.'), says('Bye.')] });
  await app.send(`Keep ${KEY} and ${later}`);
  const ids = (await app.entries()).map(({ id }) => id);
  await app.send('Something else');
  await saveKey('https://search.test', later);

  const file = await exportRun(CHAT, ids);
  expect(JSON.parse(file).entries.map(({ type }) => type)).toEqual(['user', 'setup', 'request', 'assistant', 'end']);
  const inspected = await inspectRequest(CHAT, (await app.ofType('request'))[0].id);
  expect(inspected.wire).toBeUndefined();
  for (const text of [file, JSON.stringify(inspected)]) expect(text).toContain('Keep [key removed] and [key removed]');
});

test('what validation changed is marked, and the order of keys is not', async () => {
  const input = z.object({ text: z.string(), days: z.number(), unit: z.string().default('celsius') });
  const app = await harness({
    tools: [testTool('odd', { input })],
    script: [
      calls('odd', { days: '3', text: 'a' }),
      calls('echo', "```json\n{text: 'a'}\n```"),
      calls('echo', {}),
      says('Done.'),
    ],
  });
  await app.send('Go');
  const [mended, fenced, refused] = stepsOf(await firstTurn(app)).flatMap(({ record }) =>
    record ? stagesOf(record) : [],
  );
  expect(marked(mended.raw).join('')).toBe('""');
  expect(marked(mended.validated).join('')).toMatch(/^\W*unit\W+celsius\W*$/);
  expect(JSON.parse(whole(mended.validated))).toEqual({ days: 3, text: 'a', unit: 'celsius' });
  expect([whole(fenced.raw), JSON.parse(whole(fenced.validated))]).toEqual([
    "```json\n{text: 'a'}\n```",
    { text: 'a' },
  ]);
  expect(refused.validated).toBeUndefined();
});

test('texts too different to compare are still shown whole', () => {
  const texts = ['a', 'b'].map((letter) => Array.from({ length: 5000 }, (_, at) => letter + at).join(' '));
  expect(compared(...texts).map(whole)).toEqual(texts);
});

test('a form gives arguments of the schema’s types, and leaves out what is empty', () => {
  const fields = fieldsOf({
    properties: {
      id: { anyOf: [{ type: 'string' }, { type: 'null' }] },
      days: { type: 'integer' },
      unit: { type: 'string', enum: ['c', 'f'] },
      all: { type: 'boolean' },
      tags: { type: 'array' },
      note: { type: 'string' },
    },
  });
  expect(fields.flatMap(({ choices = [] }) => choices)).toEqual(['c', 'f', true, false]);
  const typed = new Map(Object.entries({ id: '007', days: ' 3 ', unit: '"f"', all: 'false', tags: '["a"]', note: '' }));
  expect(JSON.parse(argumentsFrom(fields, typed).json)).toEqual({
    id: '007',
    days: 3,
    unit: 'f',
    all: false,
    tags: ['a'],
  });
  expect(argumentsFrom(fields, typed.set('days', '1,5')).bad.name).toBe('days');
});
