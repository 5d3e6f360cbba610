// Branches, sub-agents, recipes and connections in a backup.
import { expect, test } from 'vitest';
import { emptyRule } from '@/permissions/rules';
import { connectionSite } from '@/schema/connections/connection';
import { pathTo, threadsIn } from '@/schema/journal/branches';
import { makeBackup } from '@/storage/backup/queries';
import { db } from '@/storage/database';
import { addGrants } from '@/storage/grants';
import { saveRecipe } from '@/storage/recipes/recipes';
import { CHAT, harness } from '@/tests/agent/harness';
import { calls, says } from '@/tests/support/scripted-model';
import { delegate } from '@/tools/delegate';
import { addConnections, fullProfile } from './full-profile';
import { dump, edited, preview, restore, textOf } from './support';

const shapeOf = (entries) => entries.map(({ id, parentId, type, thread }) => [id, parentId, type, Boolean(thread)]);

test('a copy keeps its branches, threads, notes and progress, tied to its own calls', async () => {
  const app = await fullProfile();
  await db.queue.clear();
  await app.stop();
  const [original, backup] = [await app.entries(), await makeBackup()];
  await app.runner().retire(async () => void (await db.entries.update([CHAT, original.length], { id: 'other' })));
  expect(await restore(app, backup)).toMatchObject({ chats: { copied: 1 } });

  const copy = (await db.chats.toArray()).find(({ id }) => id !== CHAT);
  const entries = await app.entries(copy.id);
  expect(shapeOf(entries)).toEqual(shapeOf(original));
  const [[delegated, thread]] = threadsIn(entries);
  expect(entries).toContainEqual(expect.objectContaining({ type: 'started', callId: delegated }));
  const { callId } = thread.find(({ type }) => type === 'progress');
  expect(callId).not.toBe(original.find(({ type }) => type === 'progress').callId);
  expect(await db.kept.get(callId)).toMatchObject({ chatId: copy.id });

  await app.settled(app.runner(copy.id).showBranch(entries[0].id));
  const shown = pathTo(entries, (await db.chats.get(copy.id)).headId);
  expect(shown.map(({ type }) => type)).toContain('note');
});

test('a sub-agent that was at work waits for Continue, and its approval does not come with it', async () => {
  const read = calls('read_page', { url: 'https://a.test/' });
  const source = await harness({ tools: [delegate], script: [calls('delegate', { task: 'Read it' }), read] });
  await source.send('Go');
  const backup = await makeBackup();

  const app = await harness({ tools: [delegate] });
  await restore(app, backup);
  // A backup of what was restored, with its call left open at the pause, is whole too.
  expect(await preview(app, await makeBackup())).toMatchObject({ chats: { added: 0, longer: 0, copied: 0 } });
  await app.restart();
  expect([await app.state(), app.model.requests]).toEqual(['idle', []]);

  app.model.script(says('I could not.'), says('It could not.'));
  await app.continue();
  expect(await app.outcomes()).toEqual(['stopped', 'ok']);
  expect(app.fetched).toEqual([]);
});

test('a file that hides an unfinished run on another branch is damaged', async () => {
  const app = await harness({ script: [says('A'), says('B')] });
  await app.send('First');
  await app.send('Second', { replaces: (await app.entries())[0].id });
  const forged = await edited((text) => text.replace('"type":"end","outcome":"done"', '"type":"continue"'));
  await expect(preview(app, forged)).rejects.toThrow('damaged');
});

test('recipes and connections come back without tokens, and nothing here is overwritten', async () => {
  await harness({});
  const { server, agent } = await addConnections();
  await saveRecipe({ name: 'trip', prompt: 'Plan a trip to {city}' });
  await saveRecipe({ name: 'tidy', prompt: 'Tidy this' });
  const allowed = (connection) => ({ ...emptyRule(connectionSite(connection)), tools: { 'erp_find@1': 'allow' } });
  await addGrants({ chat: [], rules: [allowed(server), allowed(agent)] });
  const backup = await makeBackup();
  expect(await textOf(backup)).not.toMatch(/SECRET/);

  const fresh = await harness({});
  await restore(fresh, backup);
  expect(await dump()).toMatchObject({
    mcpServers: [{ id: server.id, name: 'erp', url: 'https://erp.test/s/KEY/mcp?team=7', tools: [] }],
    remoteAgents: [agent],
    recipes: [{ name: 'tidy' }, { name: 'trip' }],
    rules: { length: 2 },
  });

  const app = await harness({});
  const mine = [
    { ...server, id: 'mine', url: 'https://mine.test/' },
    { ...agent, url: 'https://mine.test/' },
  ];
  await Promise.all([db.mcpServers.add(mine[0]), db.remoteAgents.add(mine[1])]);
  await saveRecipe({ name: 'trip', prompt: 'Mine' });
  await saveRecipe({ name: 'neat', prompt: 'Tidy this' });
  expect(await restore(app, backup)).toMatchObject({
    lists: [{ title: 'MCP servers', items: [['erp_2', 'https://erp.test/s/KEY/mcp?team=7']] }],
    recipes: [{ name: 'trip-2' }],
    rules: [],
  });
  expect(await db.remoteAgents.toArray()).toEqual([mine[1]]);
  expect(await restore(app, backup)).toMatchObject({ lists: [], recipes: [] });
  await expect(preview(app, await edited((text) => text.replace('"name":"trip"', '"name":"calc"')))).rejects.toThrow(
    'damaged',
  );
});
