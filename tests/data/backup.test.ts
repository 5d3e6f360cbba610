import { randomBytes } from 'node:crypto';
import { expect, onTestFinished, test } from 'vitest';
import { emptyRule } from '@/permissions/rules';
import { filed } from '@/schema/policy';
import { makeBackup } from '@/storage/backup/queries';
import { deleteChat, enqueue } from '@/storage/chats/chats';
import { findChats } from '@/storage/chats/search';
import { db } from '@/storage/database';
import { addGrants } from '@/storage/grants';
import { saveKey } from '@/storage/keys';
import { saveMemory } from '@/storage/memory/memories';
import { getSettings, storeFile } from '@/storage/queries';
import { updateSettings } from '@/storage/settings';
import { CHAT, harness, KEY, MAIN } from '@/tests/agent/harness';
import { calls, held, says } from '@/tests/support/scripted-model';
import { fullProfile } from './full-profile';
import { addTable, dump, edited, packed, preview, restore, textOf } from './support';

const NOTHING = {
  chats: { added: 0, longer: 0, copied: 0 },
  lists: [],
  tables: [],
  models: [],
  recipes: [],
  settings: {},
  rules: [],
  chatGrants: [],
};
const typed = async (app, chatId = CHAT) => (await app.ofType('user', chatId)).map(({ text }) => text);
const copyOf = async () => (await db.chats.toArray()).find(({ id }) => id !== CHAT);

test('a backup restores everything but keys, the unfinished run waits, and a second restore adds nothing', async () => {
  await fullProfile();
  const [before, backup] = [await dump(), await makeBackup()];
  const app = await harness({ model: null });
  await restore(app, backup);

  const after = await dump();
  for (const table of [
    'documents',
    'files',
    'models',
    'rules',
    'chatGrants',
    'memories',
    'userTables',
    'tableChunks',
    'recipes',
    'remoteAgents',
  ]) {
    expect(after[table], table).toEqual(before[table]);
  }
  expect(after.keys).toEqual([]);
  expect(after.kept).toEqual(before.kept.map(({ undo, ...kept }) => kept));
  expect(await getSettings()).toMatchObject({ modelId: MAIN.id, limits: { steps: 30 } });
  expect(after.entries).toMatchObject([...before.entries, { type: 'result' }, { type: 'end', outcome: 'paused' }]);

  await app.restart();
  expect(await restore(app, backup)).toMatchObject(NOTHING);
  expect(await dump()).toEqual(after);
  expect(app.model.requests).toEqual([]);

  app.model.script(says('No reviews.'), says('Thanks!'));
  await app.continue();
  expect((await typed(app)).at(-1)).toBe('Then thank the shop');
  expect(app.fetched).toEqual([]);
});

test('a message that was still queued waits, and so does a run that the file calls idle', async () => {
  const source = await harness({ script: [says('Hello.'), calls('read_page', { url: 'https://a.test/' })] });
  await source.send('Hi');
  await source.send('Read it', { chatId: 'open' });
  for (const chatId of [CHAT, 'new']) await enqueue({ chatId, text: 'Later', attachments: [] }, undefined);
  const backup = await edited((text) => text.replace('"waiting"', '"idle"').replaceAll('"afterSeq":', '$&9'));

  const app = await harness({});
  await restore(app, backup);
  for (const chatId of [CHAT, 'new', 'open']) app.runner(chatId).wake();
  await app.settled();
  expect(await db.queue.count()).toBe(2);
  expect((await app.entries('open')).at(-1)).toMatchObject({ outcome: 'paused' });
  expect(app.model.requests).toEqual([]);
});

test('a key is left out wherever it stands, and files come back byte for byte', async () => {
  const late = 'tvly-saved/Zq81mV+0123';
  const app = await harness({ script: [says(`See ?key=${encodeURIComponent(late)}`)] });
  await app.send(`Use ${late}`);
  await saveMemory('m', late);
  await addTable('keys', [[KEY, 1]]);
  const bytes = randomBytes(2 ** 20 + 1000);
  const withKey = Buffer.from(bytes);
  withKey.write(KEY, 2 ** 20 - 5);
  await storeFile({ id: 'big', chatId: CHAT, name: 'big.pdf', blob: new Blob([withKey]) });
  await storeFile({ id: 'empty', chatId: CHAT, name: 'empty.txt', blob: new Blob([]) });
  await saveKey('https://api.tavily.com', late);
  const backup = await makeBackup();
  expect(await textOf(backup)).not.toMatch(/tvly-saved|sk-0123/);
  expect(await preview(app, backup)).toMatchObject(NOTHING);

  await restore(await harness({}), backup);
  const [big, empty] = await db.files.toArray();
  bytes.write('*'.repeat(KEY.length), 2 ** 20 - 5);
  expect(bytes.equals(Buffer.from(await big.blob.arrayBuffer()))).toBe(true);
  expect(empty.blob.size).toBe(0);
});

test('a file that is foreign, cut short, damaged or newer says which, and changes nothing', async () => {
  await fullProfile();
  const backup = await makeBackup();
  const text = await textOf(backup);
  const bytes = Buffer.from(await backup.arrayBuffer());
  const flipped = (at: number) => new Blob([bytes.map((byte, index) => (index === at ? byte ^ 0xff : byte))]);
  const recounted = (changed: string) => packed(changed.replace(/\d+\}\n$/, `${changed.split('\n').length - 3}}\n`));
  const without = (kind: string) => recounted(text.replace(new RegExp(`^{"kind":"${kind}".*\n`, 'm'), ''));
  const cases = {
    'not a Sidehand backup': [new Blob([]), new Blob(['a,b\n1,2\n']), packed('{}'), new Blob(['x'.repeat(1e6)])],
    'cut short': [backup.slice(0, 20), backup.slice(0, bytes.length >> 1), backup.slice(0, -1)].concat(
      [-5, 3000].map((end) => new Blob([text.slice(0, end)])),
      packed(text.replace(/.*\n$/, '')),
    ),
    damaged: [packed(text.replace(/\n.*/, ''))].concat(
      ['chats', 'entries', 'bytes', 'files', 'userTables', 'tableChunks'].map(without),
      packed(text.replace('"steps":30', '"steps":-1')),
      packed(text.replace('"https://model.test/v1"', '"javascript:x"')),
      packed(text.replace('"type":"question"', '"type":"end","outcome":"done"')),
      packed(text.replace('"Lamp",40', '{},40')),
      packed(text.replace('"name":"prices"', '"name":"chats"')),
      recounted(text.replace(/^{"kind":"rules".*\n/m, '$&$&')),
    ),
    // Node's DecompressionStream reports a wrong checksum only when it is closed. The browser tests tell the two apart.
    'nothing was changed': [flipped(bytes.length >> 1), flipped(bytes.length - 6)],
    'newer version': [packed(text.replace(/\d+}\n/, `${db.verno + 1}}\nanything\n`))],
  };

  const app = await harness({});
  const before = await dump();
  for (const [message, files] of Object.entries(cases)) {
    for (const [index, file] of files.entries()) {
      await expect(preview(app, file), `${message} ${index}`).rejects.toThrow(message);
      await expect(restore(app, file, NOTHING)).rejects.toThrow(message);
    }
  }
  expect(await dump()).toEqual(before);
  const resaved = new Blob([`\ufeff${text.trimEnd().replaceAll('\n', '\r\n')}`]);
  expect(await preview(app, resaved)).toEqual(await preview(app, backup));
});

test('a restore is all or nothing, and only what was shown', async () => {
  await fullProfile();
  const backup = await makeBackup();
  const app = await harness({});
  const shown = await preview(app, backup);
  const before = await dump();
  await expect(restore(app, backup, { ...shown, rules: [] })).rejects.toThrow('has changed since');

  const full = () => {
    throw new DOMException('The disk is full.', 'QuotaExceededError');
  };
  db.rules.hook('creating', full);
  onTestFinished(() => db.rules.hook('creating').unsubscribe(full));
  await expect(restore(app, backup)).rejects.toThrow('the disk is full');
  expect(await dump()).toEqual(before);
});

test('the longer history wins, also over a run that an earlier restore paused, and the chat goes on from it', async () => {
  const source = await harness({ script: [calls('read_page', { url: 'https://a.test/' }), says('A1'), says('A2')] });
  await source.send('Q1');
  const early = await makeBackup();
  await source.answer('chat');
  await source.send('Q2');
  const late = await makeBackup();

  const app = await harness({ script: [says('A3')] });
  await restore(app, early);
  // The background has read the chat while it is short.
  await app.stop();
  await findChats('', 1);
  await db.chats.update(CHAT, { title: 'Mine' });
  expect(await restore(app, late)).toMatchObject({ chats: { added: 0, longer: 1, copied: 0 } });
  expect(await restore(app, early)).toMatchObject(NOTHING);
  await app.send('Q3');
  expect(app.model.requests[0].raw).toMatch(/Q1.*An empty page.*A1.*Q2.*A2.*Q3/);
  expect(await db.chats.toArray()).toMatchObject([{ title: 'Mine' }]);
  expect(await findChats('A1', 1)).toHaveLength(1);
});

test('a chat that went another way is kept once, as a copy with files and grants of its own', async () => {
  const source = await fullProfile();
  await db.queue.clear();
  await source.stop();
  const common = await makeBackup();
  source.model.script(says('There.'), says('Again.'));
  await source.send('On the laptop');
  const laptop = await makeBackup();
  await source.send('Still on the laptop');
  const laptopLater = await makeBackup();

  const app = await harness({ script: [says('Here.')] });
  // The background has read the chat while it did not exist.
  await app.stop();
  await restore(app, common);
  await app.send('On the desktop');
  expect(await restore(app, laptop)).toMatchObject({ chats: { added: 0, longer: 0, copied: 1 } });
  expect(await restore(app, laptop)).toMatchObject(NOTHING);
  expect(await restore(app, laptopLater)).toMatchObject({ chats: { added: 0, longer: 1, copied: 0 } });
  expect((await typed(app)).at(-1)).toBe('On the desktop');

  await deleteChat(CHAT);
  const { id } = await copyOf();
  const { files, kept, chatGrants } = await dump();
  expect((await typed(app, id)).slice(-2)).toEqual(['On the laptop', 'Still on the laptop']);
  expect(files).toMatchObject([{ chatId: id, blob: { text: 'Budget: 50 €' } }]);
  expect(JSON.stringify(await app.entries(id))).toContain(`attachment:${files[0].id}`);
  const callIds = (await app.ofType('result', id)).map(({ envelope }) => envelope.toolCallId);
  expect(kept.map(({ callId }) => callIds.includes(callId))).toEqual([true, true, true]);
  expect(chatGrants).toMatchObject([
    { chatId: id, name: 'Refresh' },
    { chatId: id, site: 'https://lamps.test' },
  ]);
});

test('a chat that is running is not touched', async () => {
  const source = await harness({ script: [says('A1'), says('A2')] });
  await source.send('Q1');
  const early = await makeBackup();
  await source.send('Q2');
  const late = await makeBackup();

  const slow = held(says('Thinking'));
  const app = await harness({ script: [slow] });
  await restore(app, early);
  await app.post('Other');
  await slow.arrived;
  await restore({ ...app, settled: (done) => done }, late);
  slow.release(says(' done.'));
  await app.settled();
  expect((await app.ofType('assistant')).map(({ text }) => text)).toEqual(['A1', 'Thinking done.']);
  expect(await typed(app, (await copyOf()).id)).toEqual(['Q1', 'Q2']);
});

test('a different table under a taken name gets a new name, and the same one is not added again', async () => {
  await harness({});
  await addTable('prices', [['Lamp', 40]]);
  await addTable('prices', [['Desk', 90]]);
  await addTable('stock', [['Lamp', 3]]);
  const backup = await makeBackup();
  const app = await harness({});
  await addTable('prices', [['Lamp', 45]]);
  await addTable('stock', [['Lamp', 3]]);

  await restore(app, backup);
  expect(await restore(app, backup)).toMatchObject(NOTHING);
  const desks = await db.userTables.get({ name: 'prices_2' });
  await db.tableChunks.update([desks.id, 0], { rows: [[1, 'Desk', 95]] });
  expect((await restore(app, backup)).tables).toEqual([{ name: 'prices_2_2', was: 'prices_2', rowCount: 1 }]);
  expect(await restore(app, backup)).toMatchObject(NOTHING);

  const { userTables, tableChunks } = await dump();
  const priceIn = ({ id, name }) => [name, tableChunks.find(({ tableId }) => tableId === id).rows[0][2]];
  expect(Object.fromEntries(userTables.map(priceIn))).toEqual({
    prices: 45,
    prices_2: 95,
    prices_3: 40,
    prices_2_2: 90,
    stock: 3,
  });
});

test('the user’s present choices stay, a block on either side holds, and the preview has every gain', async () => {
  const rule = (host: string, changes = {}) => ({ ...emptyRule(`https://${host}`), ...changes });
  const allow = { tools: { read_page: 'allow' } };
  const search = { engine: 'searxng', url: 'https://search.test' };
  const source = await harness({
    model: { baseUrl: 'https://other.test/v1' },
    settings: { readPublicPages: true, toolsOff: [], search },
    script: [calls('read_page', { url: 'https://bank.test/' }), says('Read.')],
  });
  await updateSettings({ readPublicPages: false });
  await source.send('Read it');
  await source.answer('chat');
  await updateSettings({ readPublicPages: true });
  const theirs = [
    rule('bank.test', allow),
    rule('my.bank.test', { ...allow, public: true }),
    rule('ads.test', { blocked: true }),
    rule('news.test', { public: true, tools: { read_page: 'allow', open_page: 'allow' } }),
    rule('wide.test', allow),
    rule('new.test', allow),
  ];
  await addGrants({ chat: [], rules: theirs });
  await saveMemory('edited', 'Old words');
  await saveMemory('theirs', 'likes tea.');
  const backup = await makeBackup();

  const app = await harness({ settings: { readPublicPages: false, toolsOff: ['remember'] } });
  const mine = [
    rule('bank.test', { blocked: true, subdomains: true }),
    rule('ads.test', allow),
    rule('news.test', { tools: { read_page: 'ask' } }),
    rule('wide.test', { subdomains: true }),
  ];
  await addGrants({ chat: [], rules: mine });
  await saveMemory('edited', 'New words');
  await saveMemory('mine', 'Likes tea');

  const shown = await restore(app, backup);
  expect(shown).toMatchObject({ lists: [], chatGrants: [], models: [{ baseUrl: 'https://other.test/v1' }] });
  expect(shown.settings).toEqual({ search });
  expect(shown.kept.settings).toEqual(['modelId', 'readPublicPages', 'toolsOff']);
  expect(shown.rules).toEqual([theirs[2], theirs[5], rule('news.test', { tools: { open_page: 'allow' } })]);
  expect(await db.rules.toArray()).toEqual([
    { ...mine[1], blocked: true },
    mine[0],
    theirs[5],
    rule('news.test', { tools: { read_page: 'ask', open_page: 'allow' } }),
    mine[3],
  ]);
  expect(await getSettings()).toMatchObject({ modelId: MAIN.id, readPublicPages: false, toolsOff: ['remember'] });
  expect(await db.models.get(MAIN.id)).toEqual(MAIN);
  expect(await db.models.get((await db.chats.get(CHAT)).modelId)).toMatchObject({ baseUrl: 'https://other.test/v1' });
  expect(await restore(app, backup)).toMatchObject(NOTHING);
});

test('allowed buttons are shown and restored like other grants, but not for a site that is blocked here', async () => {
  const rule = (host: string, buttons: string[], more = {}) => ({ ...emptyRule(`https://${host}`), buttons, ...more });
  const button = (host: string) => filed({ kind: 'button', chatId: CHAT, site: `https://${host}`, name: 'Next' });
  const source = await harness({ script: [says('Hi.')] });
  await source.send('Hi');
  await addGrants({
    chat: [button('bank.test'), button('new.test')],
    rules: [rule('bank.test', ['Go']), rule('mine.test', ['Sort', 'Zoom']), rule('new.test', ['Go'])],
  });
  const backup = await makeBackup();

  const app = await harness({});
  const bank = rule('bank.test', [], { blocked: true });
  await addGrants({ chat: [], rules: [bank, rule('mine.test', ['Own', 'Sort'])] });
  expect(await restore(app, backup)).toMatchObject({
    rules: [rule('mine.test', ['Zoom']), rule('new.test', ['Go'])],
    chatGrants: [{ grant: button('new.test') }],
    kept: { sites: [bank.site] },
  });
  expect(await dump()).toMatchObject({
    rules: [bank, rule('mine.test', ['Own', 'Sort', 'Zoom']), rule('new.test', ['Go'])],
    chatGrants: [button('new.test')],
  });
  expect(await restore(app, backup)).toMatchObject(NOTHING);
});
