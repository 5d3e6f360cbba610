import { expect, test } from 'vitest';
import type { EntryOf } from '@/schema/journal/entries';
import { checkCitation } from '@/ui/panel/derive/citations';
import { costLine, usagesOf } from '@/ui/panel/derive/cost';
import { historyOf } from '@/ui/panel/derive/history';
import { needsConfirmation } from '@/ui/panel/derive/link-trust';
import { receiptOf } from '@/ui/panel/derive/receipt';
import { attachmentsAfterEdit, resendCommand } from '@/ui/panel/derive/resend';
import { entriesOf, sentBack, type Turn, waitingQuestion } from '@/ui/panel/derive/turns';
import { assistant, end, journal, pageRead, request, result, turnOf, user } from './journal';

const texts = ({ turns }: { turns: Turn[] }) => turns.map((turn) => turn.user.text);

test('a turn that gains no entry keeps its identity', () => {
  const entries = journal(user('one'), request, assistant(), end(), user('two'), request, assistant());
  const before = historyOf(entries.slice(0, 6), 'e6');
  const after = historyOf(entries, 'e7', before);
  expect(after).toEqual(historyOf(entries, 'e7'));
  expect(after.turns[0]).toBe(before.turns[0]);
  expect(after.turns[1]).not.toBe(before.turns[1]);
});

test('only the branch of the head is shown, and its message knows its other versions', () => {
  const entries = journal(user('one'), end(), user('two'), end(), { ...user('again'), parentId: 'e2' }, end());
  expect(texts(historyOf(entries, 'e4'))).toEqual(['one', 'two']);
  expect(texts(historyOf(entries, 'e6'))).toEqual(['one', 'again']);
  expect(historyOf(entries, 'e4').turns.map(({ versions }) => versions)).toEqual([['e1'], ['e3', 'e5']]);
});

test('the end of a chat gives its whole turns, and is known not to be all of it', () => {
  const entries = journal(user('one'), request, end(), user('two'), end());
  expect(historyOf(entries.slice(1), 'e5')).toMatchObject({ whole: false, turns: [{ user: { text: 'two' } }] });
  expect(historyOf(entries, 'e5').whole).toBe(true);
});

const started = (callId: string) => ({ type: 'started', callId, level: 'compute', line: { lead: 'Task' }, reach: {} });
const inThread = (thread: string, ...facts: object[]) => facts.map((fact) => ({ ...fact, thread }));
const DELEGATING = [
  user('Compare'),
  assistant({ byUser: true, calls: [{ id: 'x' }, { id: 'y' }] }),
  started('x'),
  started('y'),
  ...inThread('x', { ...user('Open https://written.test/'), parentId: null }),
  ...inThread('y', { ...user('Task'), parentId: null }),
];
/** The turn whose two sub-agents went on with `facts`, and which then had the entry `own`. */
function delegating(facts: object[], own?: object) {
  const entries = journal(...DELEGATING, ...facts, ...(own ? [{ ...own, parentId: 'e4' }] : []));
  return historyOf(entries, own ? `e${entries.length}` : 'e4').turns[0] as Turn;
}

test('of the sub-agents’ questions the oldest is shown, while its call is open and the run goes on', () => {
  const both = [...inThread('y', { type: 'question' }), ...inThread('x', { type: 'question' })];
  expect(waitingQuestion(delegating(both))?.thread).toBe('y');
  expect(waitingQuestion(delegating([...both, ...inThread('y', { type: 'answer' })]))?.thread).toBe('x');
  expect(waitingQuestion(delegating(both, result('delegate', {}, {}, 'y')))?.thread).toBe('x');
  expect(waitingQuestion(delegating(both, end('paused')))).toBeUndefined();
});

test('what sub-agents read and spent counts for the turn, but their task is not the user’s typing', () => {
  const reply = assistant({ calls: [{ id: 'a' }], usage: { input: 10, output: 5, dollars: 1 } });
  const turn = delegating([
    ...inThread('x', request),
    ...inThread('y', request),
    ...inThread('x', reply, pageRead('https://a.test/', 'Lamps are cheap.', ['https://linked.test/'])),
    ...inThread('y', reply),
  ]);
  const entries = entriesOf(turn).sort((a, b) => a.seq - b.seq);
  expect(turn.versions).toEqual(['e1']);
  expect(costLine(usagesOf(entries))).toBe('30 tokens · $2.00');
  expect(receiptOf(turn).read).toEqual([{ lead: 'Did read_page' }]);
  expect(checkCitation(entries, 'https://a.test/', 'are cheap')).toBe('https://a.test/');
  expect(needsConfirmation(entries, new URL('https://linked.test/'))).toBe(false);
  expect(needsConfirmation(entries, new URL('https://written.test/'))).toBe(true);
});

test('only a note about the format sends an answer back', () => {
  const note = (about: string) => ({ type: 'note', about });
  const turn = turnOf(user(), assistant(), note('recipe'), assistant(), note('format'), assistant());
  expect([...sentBack(turn).values()].map(({ id }) => id)).toEqual(['e4']);
});

const shop = { id: 1, url: 'https://shop.test/lamp', title: 'Lamp' };
const bank = { id: 2, url: 'https://bank.test/', title: 'Bank' };
const sent = (fields: object) => journal({ ...user(), ...fields })[0] as EntryOf<'user'>;

test.each([
  ['its own tab, though the user is elsewhere', [shop, bank], bank, shop],
  ['the current tab, if the site was opened again there', [{ ...shop, id: 3 }], { ...shop, id: 3 }, { ...shop, id: 3 }],
  ['no tab, if its own has closed', [bank], bank, undefined],
  ['no tab, if its own shows another site', [{ ...bank, id: 1 }], { ...bank, id: 1 }, undefined],
])('a message that is sent again means %s', (_, open, current, meant) => {
  expect(resendCommand(sent({ tab: { id: 1, site: 'https://shop.test' } }), { open, current }).tab).toEqual(meant);
});

test('a message that is sent again keeps its wishes and attachments, and says when a page has gone', () => {
  const file = { kind: 'file', id: 'f', name: 'a.txt' };
  const wishes = { format: { schema: { type: 'object' } }, forceTool: 'calculate' };
  const message = sent({ ...wishes, attachments: [file, { kind: 'tab', tab: shop }] });
  const moved = { ...shop, id: 7 };
  expect(resendCommand(message, { open: [{ ...bank, id: 1 }, moved], current: bank })).toMatchObject({
    ...wishes,
    replaces: 'e1',
    tab: bank,
    attachments: [file, { kind: 'tab', tab: moved }],
  });
  expect(() => resendCommand(message, { open: [{ ...bank, id: 1 }] })).toThrow('“Lamp” is no longer open');
});

test.each([
  ['/summarize', '/summarize news.test/story', false],
  ['/read', '/read news.test', false],
  ['/summarize', '/summarize the prices', true],
  ['/summarize', 'What does it cost?', true],
  ['/summarize a.test/one', '/summarize a.test/two', true],
])('editing “%s” into “%s” keeps the current tab attached: %s', (before, after, keeps) => {
  const message = sent({ text: before, tab: { id: shop.id }, attachments: [{ kind: 'tab', tab: shop }] });
  expect(attachmentsAfterEdit(message, after)).toHaveLength(Number(keeps));
});
