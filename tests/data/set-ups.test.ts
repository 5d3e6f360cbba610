import { beforeEach, expect, test } from 'vitest';
import { makeBackup } from '@/storage/backup/queries';
import { db } from '@/storage/database';
import { headersOfModel } from '@/storage/models';
import { getSettings } from '@/storage/queries';
import { CHAT, harness, KEY, MAIN } from '@/tests/agent/harness';
import { returnedPatterns } from '@/tests/support/returned-patterns';
import { says, scriptedModel } from '@/tests/support/scripted-model';
import { command, restore } from './support';

beforeEach(() => void returnedPatterns());

const WORK = { ...MAIN, id: 'work' };
const keysSent = ({ requests }) => requests.map(({ headers }) => headers.authorization?.replace('Bearer ', ''));

test('two set-ups at one address bill their own accounts, and the default stays the user’s choice', async () => {
  const app = await harness({ script: Array(4).fill(says('Hi.')) });
  await app.send('One');
  await command(app, { type: 'save-model', model: WORK, key: 'sk-work' });
  await command(app, { type: 'save-model', model: { ...WORK, contextTokens: 9000 } });
  await app.send('Two');
  await command(app, { type: 'pick-model', chatId: CHAT, modelId: WORK.id });
  await app.send('Three');
  await command(app, { type: 'forget-key', id: WORK.id });
  await app.send('Four', { chatId: 'new' });
  expect(keysSent(app.model)).toEqual([KEY, KEY, 'sk-work', KEY]);
  expect((await db.models.toArray()).map(({ number }) => number)).toEqual([undefined, 2]);
});

test('a copied key outlives its set-up, whose removal makes no other the default', async () => {
  const app = await harness({});
  await command(app, { type: 'save-model', model: WORK, keyOf: MAIN.id });
  await command(app, { type: 'remove-model', id: MAIN.id });
  expect(await db.keys.toArray()).toEqual([{ server: `model work ${MAIN.baseUrl}`, key: KEY }]);
  expect(await getSettings()).toMatchObject({ modelId: null });
});

test('a set-up changes its address only when it is moved, and then takes its key and its chats along', async () => {
  const other = scriptedModel(says('There.'));
  const app = await harness({ script: [says('Here.'), says('Still here.')] });
  app.servers['other.test'] = other.handler;
  const moved = { type: 'save-model', model: { ...MAIN, baseUrl: 'https://other.test/v1' } };
  await app.send('One');
  await expect(command(app, moved)).rejects.toThrow('changed elsewhere');
  await app.send('Two');
  await command(app, { ...moved, move: true });
  await app.send('Three');
  expect([keysSent(app.model), keysSent(other), await db.keys.count()]).toEqual([[KEY, KEY], [KEY], 1]);
});

test('a restore does not fold two accounts into one', async () => {
  const source = await harness({ script: [says('Hi.')] });
  await source.send('One');
  await command(source, { type: 'save-model', model: WORK, key: 'sk-work' });
  await command(source, { type: 'pick-model', chatId: CHAT, modelId: WORK.id });
  const backup = await makeBackup();

  const app = await harness({});
  expect(await restore(app, backup)).toMatchObject({ models: [{ id: WORK.id }] });
  expect(await db.chats.get(CHAT)).toMatchObject({ modelId: WORK.id });
  expect(await restore(app, backup)).toMatchObject({ models: [] });
});

test('extra headers move and go with their set-up, and only a key in one is masked in chats', async () => {
  const other = scriptedModel(says('There.'));
  const app = await harness({});
  app.servers['other.test'] = other.handler;
  const headers = { 'http-referer': 'https://research-assistant.example.com', 'x-auth': 'Bearer Zq81xwLp02Rt' };
  await command(app, { type: 'save-model', model: MAIN, headers });
  await command(app, { type: 'save-model', model: { ...MAIN, baseUrl: 'https://other.test/v1' }, move: true });
  await app.send('Is Zq81xwLp02Rt for https://research-assistant.example.com?');
  expect(await headersOfModel(MAIN.id)).toEqual(headers);
  expect(other.requests[0].raw).toContain('Is [key removed] for https://research-assistant.example.com?');
  await command(app, { type: 'remove-model', id: MAIN.id });
  expect(await db.keys.count()).toBe(0);
});
