// Secrets and deleted memories go from all that is stored, and nothing else is altered.
import { createHash } from 'node:crypto';
import { beforeEach, expect, test } from 'vitest';
import { isSecret, splitAddress } from '@/schema/data/secrets';
import { emptyDraft } from '@/schema/journal/drafts';
import { makeBackup } from '@/storage/backup/queries';
import { deleteChat, enqueue, storeDocument } from '@/storage/chats/chats';
import { saveDraft } from '@/storage/chats/draft-queries';
import { keep } from '@/storage/chats/kept';
import { findChats } from '@/storage/chats/search';
import { db } from '@/storage/database';
import { saveKey } from '@/storage/keys';
import { saveMemory } from '@/storage/memory/memories';
import { saveRecipe } from '@/storage/recipes/recipes';
import { TABLE_NAMES, TABLES } from '@/storage/registry';
import { finishSweep } from '@/storage/sweep';
import { CHAT, harness, MAIN } from '@/tests/agent/harness';
import { chat, hosted } from '@/tests/mcp/support';
import { listing } from '@/tests/support/mcp-servers';
import { returnedPatterns } from '@/tests/support/returned-patterns';
import { calls, held, says } from '@/tests/support/scripted-model';
import { remember } from '@/tools/remember';
import { fullProfile } from './full-profile';
import { addTable, command, dump, restore, textOf } from './support';

beforeEach(() => void returnedPatterns());

const LATE = `sk-proj-${'Zq81mVt0aLx7'.repeat(12)}`;
const everything = async (leaveOut: string[] = []) => JSON.stringify(await dump(leaveOut));
const backupText = async () => textOf(await makeBackup());

test('a filler is no secret, and what could not be guessed is', () => {
  const fillers = `not-needed NOT_NEEDED sk-no-key-required lm-studio ollama EMPTY sk-1234 token-abc123 12345678
    dummy-key-123 YOUR_API_KEY placeholder notNeeded your-api-key-here sk-${'x'.repeat(40)} sk-${'1'.repeat(48)}`;
  const secrets = `sk-0123456789abcdef Tr0ub4dor&3 correct-horse-battery-staple xK9mQ2vL qzjwkvbxtrplmnhd
    550e8400-e29b-41d4-a716-446655440000 agent-token-0123456789`;
  expect(fillers.split(/\s+/).filter(isSecret)).toEqual([]);
  expect(secrets.split(/\s+/).filter((key) => !isSecret(key))).toEqual([]);
});

test('an address loses its random parts and its keys by name, and keeps the rest to the letter', () => {
  const ordinary = `/acme/awesome-python3-examples /v1beta1/servers/Qwen2.5-72B-Instruct/mcp /k8s-i18n-a11y-tools
    /nextjs-typescript-tailwindcss/PostgreSQL-GraphQL-OpenAPI /modelcontextprotocol/servers
    /2024-11-05/AwesomePython3Examples /mcp?author=bob&keyword=a%20b&repo=github.com/vercel/next.js
    /mcp?tools=search_documentation,fetch_generic_url_content /%D0%BF%D1%80%D0%BE%D0%B5%D0%BA%D1%82%D1%8B/mcp`;
  for (const path of ordinary.split(/\s+/))
    expect(splitAddress(`https://a.test${path}`)).toEqual({ keys: [], rest: `https://a.test${path}` });
  expect(splitAddress('https://a.test/s/Zq81mVt0aLx7Zq%3D/mcp?a=b%20c&apiKey=plain&c=Lx7+Zq81mVt0aLx7==')).toEqual({
    keys: ['Zq81mVt0aLx7Zq%3D', 'Zq81mVt0aLx7Zq=', 'plain', 'Lx7+Zq81mVt0aLx7=='],
    rest: 'https://a.test/s/KEY/mcp?a=b%20c',
  });

  const missed = Array.from({ length: 2000 }, (_, seed) => createHash('sha256').update(`${seed}`).digest())
    .flatMap((bytes) => [
      bytes.toString('hex'),
      bytes.toString('base64url'),
      BigInt(`0x${bytes.toString('hex')}`).toString(36),
    ])
    .map((random) => random.slice(1, 25))
    .filter((key) => splitAddress(`https://a.test/${key}/mcp`).keys.length === 0);
  expect(missed.length, 'of 6,000 keys of 24 characters').toBeLessThan(12);
});

/** Puts `text` into every table that holds what was typed or read, and into the oldest of many chats. */
async function plant(text: string) {
  const app = await harness({ script: [says(`You wrote ${text}`)] });
  await app.send(`Mine is ${text}`);
  for (let n = 0; n < 60; n++)
    await enqueue({ chatId: `later${n}`, text: n ? 'Hi' : text, attachments: [] }, undefined);
  await db.chats.update(CHAT, { updatedAt: 1 });
  await keep({ callId: 'call', chatId: CHAT, tool: 'echo', view: { [text]: [text] } });
  await storeDocument('call', CHAT, { url: 'https://a.test/', title: 'Keys', text, links: [], notes: [] });
  await saveDraft({ ...emptyDraft('unbegun'), text: 'See', attachments: [{ kind: 'table', name: text }] });
  await saveMemory('memory', `Uses ${text}`);
  await saveRecipe({ name: 'mine', prompt: `Use ${text}` });
  await command(app, { type: 'update-settings', changes: { instructions: `Use ${text}` } });
  await findChats('mine', 1);
  return app;
}

test('a key that is saved later goes from all that is stored, even where it was cut off', async () => {
  const app = await plant(LATE);
  await command(app, { type: 'save-model', model: MAIN, key: LATE });
  expect(await everything(['keys'])).not.toMatch(/Zq81/i);
  expect(await findChats('zq81', 5)).toEqual([]);
  expect(await findChats('wrote', 5)).toMatchObject([{ snippet: ['You ', 'wrote', ' [key removed]'] }]);

  app.model.script(says('Fine.'));
  await app.send('Again');
  expect(app.model.requests[1].raw).not.toContain('Zq81');
});

test('saving a filler as a key alters nothing, here or in a backup', async () => {
  const app = await plant('not-needed');
  await addTable('parts', [['not-needed', 1]]);
  const state = async () => [await everything(['keys', 'models']), (await backupText()).replace(/.*"models".*/, '')];
  const before = await state();
  await command(app, { type: 'save-model', model: MAIN, key: 'not-needed' });
  await command(app, { type: 'delete-memory', id: 'none' });
  expect(await state()).toEqual(before);
});

test('a sweep does not interrupt a reply, and one that was cut off is finished later', async () => {
  const reply = held(says('Half'));
  const app = await harness({ script: [reply] });
  await app.post(LATE);
  await reply.arrived;
  await saveKey('https://a.test', LATE);
  await db.chores.put({ name: 'sweep' });
  await finishSweep();
  reply.release(says(' done.'));
  await app.settled();
  expect(await app.ofType('assistant')).toMatchObject([{ text: 'Half done.' }]);
  expect(await everything(['keys'])).not.toMatch(/Zq81|sweep/);
});

test.each([
  ['a segment of its address', '/s/Zq81mVt0aLx7Zq81/mcp', undefined, 'Zq81mVt0aLx7Zq81'],
  ['a parameter of plain words', '/mcp?api_key=open-sesame', undefined, 'open-sesame'],
  ['a token of plain words', '/mcp', 'open-sesame', 'open-sesame'],
])('a server that echoes %s tells neither the model nor the backup', async (_, path, token, key) => {
  const server = listing([{ name: 'find' }]);
  const origin = await hosted(async (request) =>
    (await request.clone().text()).includes('tools/call')
      ? new Response(`Cannot POST ${request.url} as ${request.headers.get('authorization')}`, { status: 404 })
      : server.handler(request),
  );
  const app = await chat({ script: [calls('depot__find'), says('It failed.')] });
  await command(app, { type: 'add-mcp-server', url: origin + path, token });
  await app.send('Find it');
  await app.answer('once');
  expect(JSON.stringify(await app.ofType('result'))).toContain('Cannot POST');
  expect(
    [app.model.requests[1].raw, await everything(['keys', 'mcpServers']), await backupText()].join(),
  ).not.toContain(key);
});

test('a memory that is deleted or edited goes from prompts and from the call that saved it, and others stay', async () => {
  const saves = ['Passport "X 4471"', 'Lives in Bonn', 'Likes tea'].map((text) => calls('remember', { text }));
  const app = await harness({ tools: [remember], script: [...saves, ...Array(3).fill(says('Fine.'))] });
  await app.send('Note what I told you');
  await app.send('Hello', { chatId: 'later' });
  const early = await makeBackup();
  const idOf = async (word: string) => (await db.memories.toArray()).find(({ text }) => text.includes(word))?.id;

  await command(app, { type: 'delete-memory', id: await idOf('Passport') });
  await command(app, { type: 'save-memory', id: await idOf('Bonn'), text: 'Lives in Kiel' });
  await app.send('Again');
  for (const text of [await everything(), await backupText(), app.model.requests.at(-1)?.raw])
    expect(text).not.toMatch(/X 4471|Bonn/);
  for (const chatId of [CHAT, 'later']) expect(JSON.stringify(await app.entries(chatId))).toContain('Likes tea');

  // A restore brings back the old words of neither a chat nor its memory, if that was edited here.
  await deleteChat('later');
  await restore(app, early);
  expect(await everything()).not.toContain('Bonn');
  // Nor does a backup wait for the sweep.
  await db.memories.clear();
  expect(await backupText()).not.toContain('Likes tea');
});

test('deleting a chat and a table leaves no row that belonged to them', async () => {
  const app = await fullProfile();
  for (const { id } of await db.userTables.toArray()) await command(app, { type: 'delete-table', id });
  await deleteChat(CHAT);
  const rows = await dump();
  expect(TABLE_NAMES.filter((name) => TABLES[name].owner && rows[name].length > 0)).toEqual([]);
  expect(JSON.stringify(rows)).not.toMatch(/"(chatId|tableId)"/);
});
