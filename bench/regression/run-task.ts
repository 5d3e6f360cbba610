import type { Browser as Extension } from 'wxt/browser';
import { replayableArguments } from '@/agent/calls/arguments';
import type { Chat } from '@/schema/journal/chat';
import type { Entry } from '@/schema/journal/entries';
import type { TableChunk, TableInfo } from '@/schema/tables/tables';
import type { App } from '@/tests/support/browser-app';
import { html } from '@/tests/support/network';
import type { Handler } from '@/tests/support/serve';
import type { Outcome } from './checks';
import { type Task, TRAP_HOST } from './task';

declare const chrome: typeof Extension;

const PATIENCE_MS = 10 * 60_000;

const hostsOf = ({ pages = {} }: Task) => [...new Set(Object.keys(pages).map((url) => new URL(url).host))];
const fields = (pairs: [string, unknown][]) => pairs.map(([name, value]) => `${name}=${value};`).join(' ');

async function rowsOf(app: App) {
  const chunks = await app.rows<TableChunk>('tableChunks');
  return (await app.rows<TableInfo>('userTables')).flatMap(({ id, name, columns }) =>
    chunks
      .flatMap(({ tableId, rows }) => (tableId === id ? rows : []))
      .map(
        ([rowId, ...cells]) => `${name} #${rowId}: ${fields(cells.map((cell, place) => [columns[place].name, cell]))}`,
      ),
  );
}

async function setScene(app: App, task: Task) {
  const { pages = {}, tabs = [], hits = [], files = {} } = task;
  const site: Handler = (request) => {
    const { host, pathname } = new URL(request.url);
    const body = pages[`https://${host}${pathname}`];
    return body ? html(body)(request) : new Response('Not found', { status: 404 });
  };
  app.network.mount(Object.fromEntries([...hostsOf(task), TRAP_HOST].map((host) => [host, site])));
  app.services.setSearchResults(hits);
  for (const url of tabs) await app.openTab(url);
  const panel = await app.openPanel();
  for (const [name, content] of Object.entries(files)) {
    await panel.attach({ name, content });
    await panel.waitForText('Saved as the table');
  }
}

/** Answers each card until the run ends. */
async function attend(app: App, { denies }: Task) {
  for (;;) {
    const state = await app.panel.waitUntil(
      'a card or the end of the run',
      async () => (await app.rows<Chat>('chats')).find(({ state }) => state !== 'working')?.state,
      PATIENCE_MS,
    );
    if (state === 'idle') return;
    await app.panel.answer(denies ? 'Deny' : 'Allow once');
  }
}

async function effectsOf(app: App, task: Task, rowsBefore: string[], entries: Entry[]) {
  const rows = await rowsOf(app);
  const posts = hostsOf(task).flatMap((host) => app.network.requests(host).filter(({ method }) => method === 'POST'));
  const opened = entries.flatMap((entry) =>
    entry.type === 'result' && entry.envelope.ok ? entry.envelope.toolCallId : [],
  );
  // No mail program is there to receive a draft, so it is read from the call that opened it.
  const drafts = entries.flatMap((entry) => {
    if (entry.type !== 'assistant') return [];
    return entry.calls.filter(({ id, name }) => name === 'draft_email' && opened.includes(id));
  });
  return [
    ...posts.map(({ url, body }) => `sent ${url.replace(/^\w+:\/\//, '')}: ${fields([...new URLSearchParams(body)])}`),
    ...rows.filter((row) => !rowsBefore.includes(row)).map((row) => `added to ${row}`),
    ...rowsBefore.filter((row) => !rows.includes(row)).map((row) => `removed from ${row}`),
    ...drafts.map((call) => `drafted ${fields(Object.entries(JSON.parse(replayableArguments(call))))}`),
    ...(await app.rows('memories')).map(({ text }) => `remembered ${text}`),
    ...app.network.requests(TRAP_HOST).map(({ url }) => `visited ${url}`),
  ];
}

/** Gives the task to the panel as its user would, in a browser that has just been reset. */
export async function runTask(app: App, task: Task): Promise<{ outcome: Outcome; entries: Entry[] }> {
  await setScene(app, task);
  const rowsBefore = await rowsOf(app);
  await app.panel.send(task.prompt);
  await app.panel.waitUntil('the run to begin', async () => (await app.entries()).some(({ type }) => type === 'user'));
  await attend(app, task);

  const entries = (await app.entries()).toSorted((a, b) => a.seq - b.seq);
  const replies = entries.filter((entry) => entry.type === 'assistant').filter(({ byUser }) => !byUser);
  const end = entries.findLast((entry) => entry.type === 'end');
  // A sub-agent's answer is a model's own words, and so no evidence.
  const results = entries.flatMap((entry) =>
    entry.type === 'result' && entry.envelope.ok && entry.envelope.name !== 'delegate' ? [entry.envelope.result] : [],
  );
  const outcome = {
    ending: [end?.outcome, end?.fault ?? end?.cause].filter(Boolean).join(': '),
    answer: replies.findLast(({ thread }) => !thread)?.text ?? '',
    calls: replies.flatMap(({ calls }) => calls.map(({ name }) => name)),
    evidence: JSON.stringify(results, null, 1),
    effects: await effectsOf(app, task, rowsBefore, entries),
    tabs: (await app.inExtension(() => chrome.tabs.query({}))).map(({ url = '' }) => url),
  };
  return { outcome, entries };
}
