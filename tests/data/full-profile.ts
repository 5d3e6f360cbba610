import { expandRecipe } from '@/background/recipes';
import { emptyRule } from '@/permissions/rules';
import { draftRecipe } from '@/recipes/draft';
import { emptyDraft } from '@/schema/journal/drafts';
import { filed } from '@/schema/policy';
import { Recipe } from '@/schema/recipes/recipes';
import { Unfinished } from '@/schema/tool-error';
import { storeDocument } from '@/storage/chats/chats';
import { saveDraft, saveDraftFiles } from '@/storage/chats/draft-queries';
import { findChats } from '@/storage/chats/search';
import { saveAgent } from '@/storage/connections/a2a';
import { remoteAgents } from '@/storage/connections/a2a-queries';
import { putServer, saveSecret } from '@/storage/connections/mcp-servers';
import { db } from '@/storage/database';
import { addGrants } from '@/storage/grants';
import { jobStore } from '@/storage/jobs/jobs';
import { storeFile } from '@/storage/queries';
import { saveRecipe } from '@/storage/recipes/recipes';
import { addSchedule, pauseSchedule } from '@/storage/schedules/schedules';
import { CHAT, harness, testTool } from '@/tests/agent/harness';
import { calls, fails, says } from '@/tests/support/scripted-model';
import { delegate } from '@/tools/delegate';
import { remember } from '@/tools/remember';
import { type App, addTable } from './support';

/** An MCP server and a remote agent, each with a token that no backup may hold. */
export async function addConnections() {
  const tool = { name: 'find', offered: 'erp_find', definition: '1', inputSchema: { type: 'object' } };
  const url = 'https://erp.test/s/SECRET-0123456789abcdef/mcp?team=7&api_key=SECRET-in-address';
  const server = { id: 'erpServer', url, name: 'erp', tools: [tool], leftOut: [], checkedAt: 1, ttlMs: 0 };
  await putServer(() => server);
  await saveSecret(server.id, 'token', 'SECRET-of-server');
  const card = {
    cardUrl: 'https://travel.test/.well-known/agent-card.json',
    url: 'https://travel.test/a2a',
    title: 'Travel',
    description: 'Books trips',
    skills: ['Flights'],
    binding: 'JSONRPC',
    version: '1.0',
  } as const;
  await saveAgent(card, [[card.url, 'SECRET-of-agent']]);
  return { server, agent: (await remoteAgents())[0] };
}

/** Leaves a branch that holds a replayed recipe, which hands over to an agent with a sub-agent. */
async function recipeOnABranch(app: App) {
  await app.send('Echo lamp, then count');
  const [{ id: userEntryId }] = await app.entries();
  await saveRecipe(Recipe.parse({ ...draftRecipe(await app.entries(), userEntryId, []), name: 'count' }));
  await app.send('/count desk', await expandRecipe('/count desk'));
  return userEntryId;
}

/** Fills every table, and writes every type of entry, through the real loop. The chat ends on an open approval. */
export async function fullProfile() {
  const tally = testTool('tally', {
    async run(_input, { keep, legs, progress }) {
      if (legs.length === 0) throw new Unfinished({ done: ['counted one'], changed: '', filled: [], moved: false });
      await progress.save({ counted: 2 });
      await keep({ view: { total: 3 } });
      return 'kept';
    },
  });
  const app = await harness({
    tools: [remember, tally, delegate],
    settings: { readPublicPages: false, limits: { steps: 30, tokens: 100_000, dollars: 1 } },
    pages: { 'https://shop.test/': '->https://lamps.test/', 'https://lamps.test/': 'The lamp costs 40 euros.' },
    script: [
      calls('echo', { text: 'lamp' }),
      calls('delegate', { task: 'Count them' }),
      calls('tally', { text: '' }),
      says('Three.'),
      says('There are three.'),
      says('No desks.'),
      calls('remember', { text: 'Prefers metric units' }),
      says('Noted.'),
      calls('read_page', { url: 'https://shop.test/' }),
      calls('tally', { text: '' }),
      says('It costs 40 euros.'),
      fails(401, 'Invalid key'),
      says('Your budget is 50 euros.'),
      fails(400, 'context_length_exceeded'),
      says('The user wants a lamp.'),
      calls('read_page', { url: 'https://reviews.test/' }),
    ],
  });
  await app.send('Remember that I prefer metric units', { replaces: await recipeOnABranch(app) });
  await app.send('How much is the lamp at https://shop.test/ ?');
  await app.answer('always');
  await app.answer('chat');

  const file = { id: 'notesFile', name: 'notes.txt' };
  await storeFile({ ...file, chatId: CHAT, blob: new Blob(['Budget: 50 €'], { type: 'text/plain' }) });
  const document = { url: 'attachment:notesFile', title: file.name, text: 'Budget: 50 €', links: [], notes: [] };
  await storeDocument(file.id, CHAT, document);
  await app.send('And my budget?', { attachments: [{ kind: 'file', ...file }] });
  await app.continue();
  await app.send('Find reviews');
  await app.send('Then thank the shop');
  app.model.expectFinished();

  await addTable('prices', [
    ['Lamp', 40],
    ['Ampoule à vis', 2.5],
    ['Shade', null],
  ]);
  await addConnections();
  const draftFile = { id: 'draftFile', name: 'list.txt' };
  await saveDraft({ ...emptyDraft(CHAT), text: 'And also', attachments: [{ kind: 'file', ...draftFile }] });
  await saveDraftFiles(CHAT, [{ ...draftFile, chatId: CHAT, blob: new Blob(['Bulbs']) }]);
  await findChats('lamp', 1);
  const daily = { tokens: 1000, dollars: 0.5 };
  const watch = { when: 'below', value: '40', after: 'Price' } as const;
  await addSchedule({ id: 'lampWatch', cron: '0 8 * * *', url: 'https://lamps.test/', watch, daily });
  await pauseSchedule('lampWatch', true);
  const plan = { columns: ['name'], rows: [['Ada']], sources: [], steps: [], sites: [], extract: [], into: 'job' };
  await jobStore(String).begin({ callId: 'jobCall', chatId: CHAT }, plan);
  await db.chores.put({ name: 'sweep' });
  const site = 'https://desks.test';
  const button = filed({ kind: 'button', chatId: CHAT, site, name: 'Refresh' });
  await addGrants({ chat: [button], rules: [{ ...emptyRule(site), buttons: ['Sort'] }] });
  return app;
}
