import { setTimeout as sleep } from 'node:timers/promises';
import { tokensOf } from '@/bench/o200k';
import { type Endpoint, forward, SET_UP_FAULTS } from '@/bench/regression/run-set';
import { sum } from '@/bench/report';
import type { Chat } from '@/schema/journal/chat';
import type { Entry } from '@/schema/journal/entries';
import type { BrowserName } from '@/scripts/browsers';
import { App, MODEL_HOST } from '@/tests/support/browser-app';
import { scriptedModel } from '@/tests/support/scripted-model';
import { until } from '@/tests/support/view';
import type { Applications } from './apps';
import { type Application, signIn } from './apps/application';
import { type Job, missesOf } from './job';
import { answerWith } from './solver';

const PATIENCE_MS = 30 * 60_000;
const LOOK_MS = 400;
const MOST_CONTINUES = 2;
const WIDEST_FIRST = { always: 'Always allow', chat: 'Allow for this chat', once: 'Allow once' };
const PICTURE_DATA = /[A-Za-z0-9+/]{1000,}/g;

export type SidehandRun = Awaited<ReturnType<typeof runJob>>;

const journal = async (app: App, chatId: string) =>
  (await app.entries()).filter((entry) => entry.chatId === chatId).toSorted((a, b) => a.seq - b.seq);
const countOf = (entries: Entry[], wanted: Entry['type']) => entries.filter(({ type }) => type === wanted).length;

/** The user gives each card its widest yes, and lets a run go on that has used up its steps. */
async function attend(app: App, chatId: string) {
  const needsUser = async () => (await app.rows<Chat>('chats')).find(({ id }) => id === chatId)?.state !== 'working';
  for (;;) {
    // Looking more often would take the processor from the run that is timed.
    for (const end = Date.now() + PATIENCE_MS; !(await needsUser()); await sleep(LOOK_MS))
      if (Date.now() > end) throw new Error('The run neither ended nor asked.');
    const entries = await journal(app, chatId);
    const last = entries.findLast(({ type }) => type === 'question' || type === 'end');
    if (last?.type === 'question') {
      const [, label] = Object.entries(WIDEST_FIRST).find(([choice]) => last.choices.includes(choice)) ?? [];
      await app.panel.answer(label);
    } else if (last?.cause === 'steps' && countOf(entries, 'continue') < MOST_CONTINUES) {
      await app.panel.click('Continue');
      await app.panel.waitUntil('the run to go on', async () => (await journal(app, chatId)).length > entries.length);
    } else return entries;
  }
}

/** From the message to the run's end, without the time for which it waited for the user. */
const workingMs = (entries: Entry[]) =>
  sum(
    entries
      .slice(1)
      .map(({ type, time }, i) => (type === 'answer' || type === 'continue' ? 0 : time - entries[i].time)),
  );

async function tableMisses(app: App, { saves }: Job) {
  if (!saves) return [];
  const [table] = await app.rows('userTables');
  const places = saves.columns.map((name) => (table?.columns.findIndex((column) => column.name === name) ?? -1) + 1);
  const rows = (await app.rows('tableChunks')).flatMap((chunk) => chunk.rows.map((row) => places.map((at) => row[at])));
  return JSON.stringify(rows) === JSON.stringify(saves.rows)
    ? []
    : [`the table's ${rows.length} rows are not the list's`];
}

/** What a job of many rows leaves in the journal, the panel and, where Chrome can tell, the worker's memory. */
async function loadOf(app: App, { length: entries }: Entry[]) {
  const elements = await app.panel.evaluate(() => document.querySelectorAll('*').length);
  const worker = app.browser.targets().find((target) => target.type() === 'service_worker');
  const session = app.name === 'chrome' ? await worker?.createCDPSession() : undefined;
  await session?.send('HeapProfiler.collectGarbage');
  const heap = (await session?.send('Runtime.getHeapUsage'))?.usedSize;
  await session?.detach();
  return { entries, elements, heap };
}

async function runJob(app: App, job: Job, { url, reset, state }: Application, endpoint?: Endpoint) {
  await reset();
  const before = await state();
  const tab = await app.openTab(url + job.start);
  const panel = await app.openPanel();
  await panel.waitFor(/^Site access for 127/);
  app.model = scriptedModel();
  if (!endpoint) answerWith(app, job.solve);
  const sent = () => app.network.requests(endpoint ? new URL(endpoint.baseUrl).host : MODEL_HOST);
  const sentBefore = sent().length;

  if (job.attachment) {
    await panel.attach(job.attachment);
    await panel.waitForText(job.attachment.name);
  }
  const began = Date.now();
  await panel.send(job.prompt);
  const { chatId } = await until('the message', async () => (await app.entries()).find(({ time }) => time >= began));
  const entries = await attend(app, chatId);
  const after = await state();
  const load = job.rows && (await loadOf(app, entries));
  await panel.click('New chat');
  await tab.close();

  const end = entries.findLast((entry) => entry.type === 'end');
  if (SET_UP_FAULTS.test(end?.fault ?? '')) throw new Error(end?.message);
  const answer = entries.findLast((entry) => entry.type === 'assistant')?.text ?? '';
  const bodies = sent()
    .slice(sentBefore)
    .map(({ body }) => body);
  return {
    misses: [...missesOf(job, before, after, answer), ...(await tableMisses(app, job))],
    load,
    answer: end?.message ?? answer,
    steps: countOf(entries, 'request'),
    cards: countOf(entries, 'question'),
    continues: countOf(entries, 'continue'),
    tokens: sum(bodies.map((body) => tokensOf(body.replace(PICTURE_DATA, '')))),
    bytes: sum(bodies.map((body) => Buffer.byteLength(body))),
    ms: workingMs(entries),
    log: entries.flatMap((entry) => {
      if (entry.type === 'assistant') return entry.calls.map((call) => `${call.name} ${call.arguments}`);
      if (entry.type === 'question') return { card: entry.asked.flatMap(({ reasons }) => reasons) };
      return entry.type === 'result' ? entry.envelope : [];
    }),
  };
}

/** Does each job twice: with no grants, then in a new chat with those that the first run's cards gave. */
export async function* bySidehand(jobs: Job[], applications: Applications, browser: BrowserName, endpoint?: Endpoint) {
  const ports = Object.values(applications).map(({ url }) => Number(new URL(url).port));
  const app = await new App(browser, ports).start();
  const connect = () => endpoint && app.network.mount({ [new URL(endpoint.baseUrl).host]: forward });
  try {
    connect();
    await app.setUpModel(endpoint);
    await app.keepAsBaseline();
    for (const job of jobs) {
      const application = applications[job.application];
      await app.reset();
      connect();
      const tab = await app.openTab('about:blank');
      await signIn(tab.page, application);
      await tab.close();
      const first = await runJob(app, job, application, endpoint);
      const granted = job.rows ? first : await runJob(app, job, application, endpoint);
      yield { id: job.id, rows: job.rows, first, granted };
    }
  } finally {
    await app.stop();
  }
}
