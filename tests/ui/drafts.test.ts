import { beforeEach, expect, test, vi } from 'vitest';
import type { Host } from '@/schema/host';
import { deleteChat, enqueue } from '@/storage/chats/chats';
import { unbegunChats } from '@/storage/chats/draft-queries';
import { db } from '@/storage/database';
import { saveKey } from '@/storage/keys';
import { sweep } from '@/storage/sweep';
import { Draft } from '@/ui/panel/composer/draft';
import { DraftKeeper } from '@/ui/panel/composer/draft-keeper';
import { pendingAttachment } from '@/ui/panel/composer/pending';

let notes: Record<string, string>;

beforeEach(async () => {
  await Promise.all(db.tables.map((table) => table.clear()));
  notes = Object.create({
    getItem: (name: string) => notes[name] ?? null,
    setItem: (name: string, text: string) => Object.assign(notes, { [name]: text }),
    removeItem: (name: string) => delete notes[name],
  });
  vi.stubGlobal('localStorage', notes);
});

/** A draft as a newly opened panel has it. The pause after typing never ends, as when the panel closes at once. */
async function open(chatId: string, host: Partial<Host> = {}) {
  const report = vi.fn();
  const keeper = new DraftKeeper(report);
  const draft = new Draft(chatId, keeper, { host: { openTabs: async () => [], ...host } as Host, report });
  const written = () => keeper.read('');
  await written();
  function type(text: string) {
    vi.useFakeTimers({ toFake: ['setTimeout'] });
    draft.type(text);
    vi.useRealTimers();
  }
  return { draft, report, written, type };
}

test('the last key is kept though the database never heard of it, and its note then goes', async () => {
  (await open('a')).type('half a thou');
  expect(await db.drafts.count()).toBe(0);
  await open('b');
  expect(Object.keys(notes)).toEqual([]);
  expect((await open('a')).draft.message.text).toBe('half a thou');
});

test('a tab comes back only while it shows the page that was attached', async () => {
  const tabs = [1, 2].map((id) => ({ id, url: `https://a.test/${id}`, title: `Page ${id}` }));
  const { draft, written } = await open('a');
  for (const tab of tabs) draft.add(pendingAttachment({ kind: 'tab', tab }));
  await written();
  const openTabs = async () => tabs.map((tab) => ({ ...tab, url: 'https://a.test/1' }));
  expect((await open('a', { openTabs })).draft.message.pending.map(({ label }) => label)).toEqual(['Page 1']);
});

test('no key stays in a draft, whether it is saved before, after or never', async () => {
  const [before, after, never] = ['Before-0123456789', 'After-0123456789', `sk-proj-${'aB3'.repeat(12)}`];
  await saveKey('https://a.test', before);
  (await open('a')).type(`${before} ${after} ${never} sk-learn-is-a-library-for-machine-learning`);
  await open('b');
  await saveKey('https://b.test', after);
  await sweep();
  expect((await db.drafts.get('a'))?.text).toBe(
    `${'[key removed] '.repeat(3)}sk-learn-is-a-library-for-machine-learning`,
  );
  expect(Object.keys(notes)).toEqual([]);
});

test('a message is a draft until the background has it, and comes back whole if it is refused', async () => {
  const command = vi.fn().mockRejectedValueOnce(new Error('Give a city.'));
  const { draft, report, written, type } = await open('a', { command });
  const tool = { name: 'calculate', title: 'Calculate' };
  draft.addFiles([new File(['words'], 'a.txt')]);
  draft.choose({ tool });
  type('/trip');
  const sent = draft.send({});
  type('more');
  expect(JSON.parse(notes['draft:a'])).toMatchObject({ sent: [{ text: '/trip' }], text: 'more' });
  await sent;
  expect(report).toHaveBeenLastCalledWith(new Error('Give a city.'));
  expect(draft.message).toMatchObject({ text: '/trip\nmore', pending: [{ label: 'a.txt' }], options: { tool } });

  await draft.send({});
  await written();
  expect(command).toHaveBeenLastCalledWith(expect.objectContaining({ text: '/trip\nmore', forceTool: 'calculate' }));
  expect([await db.drafts.count(), await db.draftFiles.count()]).toEqual([0, 0]);
});

const take = ({ chatId, text, attachments, messageId }) => enqueue({ chatId, text, attachments }, undefined, messageId);
const queuedTexts = async () => (await db.queue.toArray()).map(({ text }) => text);

test.each([
  ['waits in the queue', take, 'more', 0],
  ['has left the queue', (message) => take(message).then(() => db.queue.clear()), 'more', 0],
  ['never arrived', async () => {}, 'Yes\nmore', 1],
  ['only repeats an older one', (message) => take({ ...message, messageId: 'older' }), 'Yes\nmore', 1],
])('the panel closes before the reply to a message that %s', async (_, take, text, files) => {
  let taken: Promise<unknown>;
  const command = (message) => {
    taken = take(message);
    return new Promise<never>(() => {});
  };
  const { draft, written, type } = await open('a', { command });
  draft.addFiles([new File(['words'], 'a.txt')]);
  type('Yes');
  await written();
  void draft.send({});
  await expect.poll(() => Boolean(taken)).toBe(true);
  await taken;
  type('more');

  const reopened = await open('a');
  await reopened.written();
  const { message } = reopened.draft;
  expect([message.text, message.pending.length]).toEqual([text, files]);
});

test('a message whose reply is lost is taken once though it is sent again, and a changed or repeated one is new', async () => {
  const command = (message) => take(message).then(() => Promise.reject(new Error('The worker has gone.')));
  const { draft, type } = await open('a', { command });
  type('Yes');
  await draft.send({});
  await draft.send({});
  expect(await queuedTexts()).toEqual(['Yes']);
  for (const text of ['Yes, both', 'Yes']) {
    type(text);
    await draft.send({});
  }
  expect(await queuedTexts()).toEqual(['Yes', 'Yes, both', 'Yes']);
});

test('a message that arrives only after the next panel has it back is taken once', async () => {
  const command = vi.fn(() => new Promise<never>(() => {}));
  const closed = await open('a', { command });
  closed.type('Yes');
  void closed.draft.send({});
  await expect.poll(() => command.mock.calls.length).toBe(1);
  const { draft } = await open('a', { command: take });
  await expect.poll(() => draft.message.text).toBe('Yes');
  await take(command.mock.calls[0][0]);
  await draft.send({});
  expect(await queuedTexts()).toEqual(['Yes']);
});

test.each(['half a thou', '{"text":"JSON"}'])('the bare note %s, as 0.1.0 left it, comes back', async (text) => {
  notes['draft:a'] = text;
  expect((await open('a')).draft.message.text).toBe(text);
});

test('a draft and its files go with their chat, and only one without a chat counts as unbegun', async () => {
  await enqueue({ chatId: 'begun', text: 'Hello', attachments: [] }, undefined);
  for (const chatId of ['begun', 'new']) {
    const { draft, written } = await open(chatId);
    draft.addFiles([new File(['words'], 'a.txt')]);
    await written();
  }
  expect(await unbegunChats()).toEqual(['new']);
  await deleteChat('begun');
  expect([...(await db.drafts.toArray()), ...(await db.draftFiles.toArray())].map(({ chatId }) => chatId)).toEqual([
    'new',
    'new',
  ]);
});
