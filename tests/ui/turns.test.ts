import { expect, test } from 'vitest';
import { costLine, usagesOf } from '@/ui/panel/derive/cost';
import { receiptOf } from '@/ui/panel/derive/receipt';
import { directResults, endingOf, waitingQuestion } from '@/ui/panel/derive/turns';
import { assistant, end, failed, journal, pageRead, request, result, turnOf, user } from './journal';

test('a question is open until its answer or the end of the run', () => {
  const asked = [user(), { type: 'question', asked: [] }];
  expect(waitingQuestion(turnOf(...asked, result('calculate', {})))?.id).toBe('e2');
  expect(waitingQuestion(turnOf(...asked, { type: 'answer', questionId: 'e2' }))).toBeUndefined();
  expect(waitingQuestion(turnOf(...asked, end('paused'), { type: 'continue' }))).toBeUndefined();
});

test('a turn that was continued has no ending yet', () => {
  expect(endingOf(turnOf(user(), end('paused'), { type: 'setup' }))?.outcome).toBe('paused');
  expect(endingOf(turnOf(user(), end('paused'), { type: 'continue' }))).toBeUndefined();
});

test('a result is the answer only when no model was meant to reply', () => {
  const read = [user(), assistant({ byUser: true }), pageRead('https://a.test/', 'x')];
  expect(directResults(turnOf(...read, end()))).toHaveLength(1);
  expect(directResults(turnOf(user(), failed(), end()))).toHaveLength(1);
  expect(directResults(turnOf(...read))).toEqual([]);
  expect(directResults(turnOf(...read, end('failed')))).toEqual([]);
  expect(directResults(turnOf(...read, request, assistant(), end()))).toEqual([]);
});

test.each([end(), { ...end('paused'), cause: 'recipe' }])(
  'a recipe that is $outcome answers with what it read and its last action',
  (ending) => {
    const call = (id: string, name: string, input: object) => [
      assistant({ byUser: true, calls: [{ id, name, arguments: JSON.stringify(input) }] }),
      result(name, {}, {}, id),
    ];
    const turn = turnOf(
      { ...user(), recipe: { name: 'order' } },
      ...call('look', 'read_page', { view: 'controls' }),
      ...call('act', 'act_on_page', {}),
      ...call('last', 'act_on_page', {}),
      ...call('read', 'read_page', {}),
      ending,
    );
    expect(directResults(turn).map(({ envelope }) => envelope.toolCallId)).toEqual(['last', 'read']);
  },
);

const known = [request, assistant({ usage: { input: 1000, cached: 800, output: 50, dollars: 0.00123 } })];
const refused = [request, { type: 'failure', fault: { kind: 'rate_limit' } }];

test.each([
  ['known figures', [...known, ...known], '2,100 tokens · 1,600 cached · $0.0025'],
  ['a refused request', [...refused, ...known], '1,050 tokens · 800 cached · $0.0012'],
  ['no figures', [request, assistant()], 'tokens unknown · cost unknown'],
  ['no price', [request, assistant({ usage: { input: 5, output: 1 } })], '6 tokens · cost unknown'],
  ['a free model', [request, assistant({ usage: { input: 5, output: 1, dollars: 0 } })], '6 tokens · $0.00'],
  ['a summary', [request, { type: 'summary', usage: { input: 5, output: 1, dollars: 1.5 } }], '6 tokens · $1.50'],
  ['a lost request', [request, ...known], 'at least 1,050 tokens · at least 800 cached · at least $0.0012'],
  ['a slash command', [assistant({ byUser: true })], 'No model used'],
])('the cost of %s', (_, facts, line) => {
  expect(costLine(usagesOf(journal(...facts, end())))).toBe(line);
});

test('the receipt tells what was read, sent and changed, and leaves out what was denied', () => {
  const started = (callId: string, level: string, text: string) => ({
    type: 'started',
    callId,
    level,
    line: { lead: 'Doing' },
    reach: { sends: { to: ['https://b.test'], text } },
  });
  const turn = turnOf(
    { type: 'setup', model: { baseUrl: 'https://model.test/v1', model: 'small' } },
    user(),
    request,
    assistant({ calls: ['a', 'write', 'denied'].map((id) => ({ id })) }),
    started('a', 'read', 'planned'),
    { ...pageRead('https://a.test/', 'x'), exchanges: [{ method: 'GET', url: 'https://a.test/?q=1' }] },
    started('write', 'write', 'typed words'),
    failed('write'),
    failed('denied'),
    request,
  );
  expect(receiptOf(turn)).toEqual({
    read: [{ lead: 'Did read_page' }],
    pictures: [],
    models: [{ host: 'model.test', model: 'small' }],
    sent: [
      { host: 'a.test', text: 'GET https://a.test/?q=1' },
      { host: 'b.test', text: 'typed words' },
    ],
    changed: [{ line: { lead: 'Did tool' }, certain: false }],
  });
});
