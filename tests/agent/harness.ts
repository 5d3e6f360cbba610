// The real loop, policy, storage code and provider client in Node. IndexedDB, the browser and the clock are imitated.
import pLimit from 'p-limit';
import { z } from 'zod';
import type { Ports } from '@/agent/run';
import { ChatRunner } from '@/agent/runner';
import { type Delegate, defineTool, type Tool, type ToolServer } from '@/agent/tool';
import { bindMemory, memoryLookup } from '@/background/user-data';
import { createModelClient } from '@/providers/client';
import type { Placing } from '@/schema/journal/chat';
import type { Attachment, Entry, Fact } from '@/schema/journal/entries';
import type { SavedModel } from '@/schema/model';
import type { Choice, Reach } from '@/schema/policy';
import type { Permit } from '@/schema/ports';
import type { Settings } from '@/schema/settings';
import { Redirected } from '@/schema/tool-error';
import type { ToolPorts } from '@/schema/tool-ports';
import { enqueue } from '@/storage/chats/chats';
import { db } from '@/storage/database';
import { jobStore } from '@/storage/jobs/jobs';
import { keyOfModel, saveLearned, saveModel } from '@/storage/models';
import { entriesAfter } from '@/storage/queries';
import { updateSettings } from '@/storage/settings';
import { createStore } from '@/storage/store';
import { allTables } from '@/storage/tables/queries';
import { nameFor } from '@/tables/fit';
import { type Step, scriptedModel } from '@/tests/support/scripted-model';
import type { Handler } from '@/tests/support/serve';
import { readPage } from '@/tools/reading/read-page';
import { toolbox } from '@/tools/toolbox';

export const KEY = 'sk-0123456789abcdef';
export const CHAT = 'chat';
export const MAIN: SavedModel = { id: 'main', provider: 'custom', baseUrl: 'https://model.test/v1', model: 'scripted' };

export const testTool = (name: string, changes: Partial<Tool<{ text: string }>> = {}) =>
  defineTool<{ text: string }, unknown>({
    name,
    title: name,
    description: name,
    input: z.strictObject({ text: z.string() }),
    output: z.unknown(),
    level: 'compute',
    perMinute: 1000,
    replay: 'safe',
    reach: () => ({}),
    run: async ({ text }) => ({ text }),
    describe: () => ({ lead: name }),
    ...changes,
  });

interface Options {
  script?: Step[];
  tools?: Tool[];
  toolServers?: ToolServer[] | (() => Promise<ToolServer[]>);
  remotes?: Delegate[];
  /** More clients for the tools. */
  bind?(permit: Permit): Partial<ToolPorts>;
  model?: Partial<SavedModel> | null;
  settings?: Partial<Settings>;
  /** Text by address. A value that starts with "->" redirects. */
  pages?: Record<string, string>;
  /** In place of the imitated browser's own. */
  browser?: Partial<Ports['browser']>;
  /** Runs around each append. Returning a promise that never settles is the worker's death. */
  onAppend?(facts: Fact[], moment: 'before' | 'after'): unknown;
}

const never = () => new Promise<never>(() => {});

export async function harness({
  script = [],
  tools = [],
  toolServers = [],
  remotes = [],
  bind,
  model = {},
  settings = {},
  pages = {},
  browser,
  onAppend,
}: Options) {
  await Promise.all(db.tables.map((table) => table.clear()));
  if (model) await saveModel({ ...MAIN, ...model }, KEY);
  await updateSettings(settings);

  const scripted = scriptedModel(...script);
  const servers: Record<string, Handler> = { 'model.test': (request) => scripted.handler(request) };
  const tabs = new Map<number, NonNullable<Reach['tab']>>();
  const fetched: string[] = [];
  const waits: number[] = [];
  const clock = { now: Date.UTC(2027, 0, 5) };
  let worker = boot();

  function boot() {
    let markDead!: () => void;
    const death = new Promise<void>((resolve) => {
      markDead = resolve;
    });
    const life = { dead: false, busy: new Set<Promise<void>>(), death };
    const store = createStore(() => {});
    const builtIn = [testTool('echo'), readPage, ...tools];
    const ports: Ports = {
      builtInTools: builtIn,
      toolsFor: async (...given) =>
        toolbox(
          { builtIn, servers: Array.isArray(toolServers) ? toolServers : await toolServers(), remotes },
          ...given,
        ),
      store: {
        ...store,
        async openJournal(chatId) {
          const journal = await store.openJournal(chatId);
          let previous: Promise<unknown> = Promise.resolve();
          async function append(facts: Fact[], options?: Placing) {
            if (facts.length === 0) return;
            await onAppend?.(facts, 'before');
            if (life.dead) return never();
            await journal.append(facts, options);
            await onAppend?.(facts, 'after');
            if (life.dead) return never();
          }
          return {
            ...journal,
            append(facts, options) {
              const done = previous.then(() => append(facts, options));
              previous = done.catch(() => {});
              return done;
            },
          };
        },
      },
      jobs: jobStore(nameFor),
      browser: {
        spareTab: async () => tabs.set(99, { id: 99, url: 'about:blank', title: '' }) && 99,
        language: 'en',
        tab: async (id) => tabs.get(id),
        hasAccess: async () => true,
        lookups: { memory: memoryLookup, tables: { all: allTables } },
        bind: ({ reach, ...permit }) => ({
          memory: bindMemory({ reach, ...permit }),
          http: { request: never },
          pages: {
            tabs: async () => [...tabs.values()],
            async read() {
              const url = reach.tab?.url ?? reach.address ?? '';
              if (!reach.tab && !reach.storedId) fetched.push(url);
              const text = pages[url] ?? 'An empty page.';
              if (text.startsWith('->')) throw new Redirected(text.slice(2));
              return { url, title: 'Page', text, links: [], notes: [] };
            },
          },
          ...bind?.({ reach, ...permit }),
        }),
        ...browser,
      },
      connect: async (saved) =>
        createModelClient({
          saved,
          key: await keyOfModel(saved.id),
          extensionOrigin: 'chrome-extension://test',
          learn: (learned) => saveLearned(saved, learned),
          fetch: async (input, init) => {
            const request = new Request(input, init);
            const response = await (life.dead ? never() : servers[new URL(request.url).host](request));
            return new Response(
              response.body?.pipeThrough(new TransformStream(), { signal: init?.signal ?? undefined }),
              response,
            );
          },
        }),
      oneAtATime: pLimit(1),
      now: () => clock.now,
      // Short waits pass at once, and long ones, such as a tool's usual timeout, never.
      async sleep(milliseconds, signal) {
        if (milliseconds >= 30_000)
          return new Promise((_, reject) => signal.addEventListener('abort', () => reject(signal.reason)));
        waits.push(milliseconds);
        clock.now += milliseconds;
      },
    };
    const runners = new Map<string, ChatRunner>();
    function runnerOf(chatId: string) {
      const onBusy = (work: Promise<void>) => life.busy.add(work) && work.then(() => life.busy.delete(work));
      if (!runners.has(chatId)) runners.set(chatId, new ChatRunner(chatId, ports, { onLive() {}, onBusy }));
      return runners.get(chatId) as ChatRunner;
    }
    function die() {
      life.dead = true;
      markDead();
    }
    return { life, runnerOf, die };
  }

  /** Waits until the worker rests or dies. */
  async function settled(command?: Promise<unknown>) {
    const { life } = worker;
    await Promise.race([command, life.death]);
    while (life.busy.size > 0 && !life.dead) await Promise.race([Promise.all(life.busy), life.death]);
  }

  const entries = (chatId = CHAT) => entriesAfter(chatId, 0);
  const ofType = async <Type extends Entry['type']>(type: Type, chatId = CHAT) =>
    (await entries(chatId)).filter((entry) => entry.type === type) as Extract<Entry, { type: Type }>[];

  async function post(text: string, { chatId = CHAT, tab = 0, attachments = [] as Attachment[], ...wishes } = {}) {
    await enqueue({ chatId, text, attachments, tab: tabs.get(tab), ...wishes }, undefined);
    worker.runnerOf(chatId).wake();
  }

  return {
    model: scripted,
    servers,
    tabs,
    fetched,
    waits,
    clock,
    entries,
    ofType,
    post,
    settled,
    runner: (chatId = CHAT) => worker.runnerOf(chatId),
    isDead: () => worker.life.dead,
    die: () => worker.die(),
    send: (...message: Parameters<typeof post>) => settled(post(...message)),
    stop: () => settled(worker.runnerOf(CHAT).stop()),
    continue: () => settled(worker.runnerOf(CHAT).continue()),
    async answer(choice: Choice) {
      const questionId = (await ofType('question')).at(-1)?.id ?? '';
      await settled(worker.runnerOf(CHAT).answer({ type: 'answer', chatId: CHAT, questionId, choice }));
    },
    async restart(what: 'worker' | 'browser' = 'worker') {
      worker.die();
      worker = boot();
      if (what === 'browser') await worker.runnerOf(CHAT).pauseAfterRestart();
      worker.runnerOf(CHAT).wake();
      await settled();
    },
    state: async (chatId = CHAT) => (await db.chats.get(chatId))?.state,
    ending: async () => (await entries()).at(-1),
    /** "ok", or the error's code, for each result so far. */
    outcomes: async () => (await ofType('result')).map(({ envelope }) => (envelope.ok ? 'ok' : envelope.error.code)),
  };
}
