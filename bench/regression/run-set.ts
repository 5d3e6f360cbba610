import { DEFAULT_SETTINGS } from '@/schema/defaults';
import type { Entry } from '@/schema/journal/entries';
import type { BrowserName } from '@/scripts/browsers';
import { command } from '@/tests/acting/conversation';
import { App } from '@/tests/support/browser-app';
import type { Step } from '@/tests/support/scripted-model';
import type { Handler } from '@/tests/support/serve';
import { missesOf } from './checks';
import { runTask } from './run-task';
import type { Task } from './task';

export interface Endpoint {
  provider: string;
  baseUrl: string;
  model: string;
  key: string;
}

export type Score = ReturnType<typeof costOf> &
  Pick<Task, 'id' | 'kind' | 'language' | 'half'> & { misses: string[]; answer: string; calls: string[] };

/** These say nothing about a model's skill, and would fail every task alike. */
export const SET_UP_FAULTS =
  /unreachable|bad_key|no_credit|daily_limit|wrong_address|unknown_model|origin_refused|no_access/;

/** The one way out of the imitated network. The extension sees the endpoint's own address. */
export const forward: Handler = async (request) => {
  const headers = [...request.headers].filter(([name]) => !/^(?:proxy-|connection$|accept-encoding$)/.test(name));
  const body = request.body && (await request.arrayBuffer());
  const { method, signal } = request;
  const reply = await fetch(request.url, { method, headers, body, signal, redirect: 'manual' }).catch(() => undefined);
  if (!reply) return Response.error();
  // Node has already unpacked the body.
  const kept = [...reply.headers].filter(([name]) => !/^(?:content-(?:encoding|length)|transfer-encoding)$/.test(name));
  return new Response(reply.body, { status: reply.status, headers: kept });
};

function costOf(entries: Entry[]) {
  const usages = entries.flatMap((entry) => ('usage' in entry && entry.usage) || []);
  return {
    steps: entries.filter(({ type }) => type === 'request').length,
    input: usages.reduce((sum, { input = 0 }) => sum + input, 0),
    output: usages.reduce((sum, { output = 0 }) => sum + output, 0),
  };
}

/** Yields each task's score. The model is a real endpoint, or a script for each task. */
export async function* runSet(
  tasks: Task[],
  model: Endpoint | ((task: Task) => Step[]),
  { browser, steps = 10 }: { browser: BrowserName; steps?: number },
): AsyncGenerator<Score> {
  const app = await new App(browser).start();
  const isScripted = typeof model === 'function';
  const connect = () => isScripted || app.network.mount({ [new URL(model.baseUrl).host]: forward });
  try {
    connect();
    await app.setUpModel(isScripted ? {} : model);
    await command(app, { type: 'update-settings', changes: { limits: { ...DEFAULT_SETTINGS.limits, steps } } });
    await app.keepAsBaseline();
    for (const task of tasks) {
      await app.reset();
      connect();
      if (isScripted) app.model.script(...model(task));
      const { outcome, entries } = await runTask(app, task);
      if (SET_UP_FAULTS.test(outcome.ending))
        throw new Error(entries.findLast((entry) => entry.type === 'end')?.message ?? outcome.ending);
      const { id, kind, language, half } = task;
      const calls = entries.flatMap((entry) =>
        entry.type === 'assistant' ? entry.calls.map((call) => `${call.name} ${call.arguments}`) : [],
      );
      yield {
        id,
        kind,
        language,
        half,
        misses: missesOf(task, outcome),
        answer: outcome.answer,
        calls,
        ...costOf(entries),
      };
    }
  } finally {
    await app.stop();
  }
}
