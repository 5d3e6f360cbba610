// The end of the path: rate limit, `started`, the run under its timeout, the output's check, the result.

import { Paused } from '@/agent/jobs/paused';
import { cancelRemoteTasks } from '@/agent/remote-tasks';
import type { Run } from '@/agent/run';
import type { Progress, ToolContext } from '@/agent/tool';
import { decide, levelOf } from '@/permissions/decide';
import { openCalls } from '@/schema/journal/calls';
import type { FactOf, Listing } from '@/schema/journal/entries';
import type { Exchange } from '@/schema/journal/envelope';
import { beforeThisStep, type Path } from '@/schema/journal/path';
import { changesThings } from '@/schema/levels';
import type { Call } from '@/schema/model';
import type { Level, Reach, Source } from '@/schema/policy';
import type { Settings } from '@/schema/settings';
import { Redirected, ToolError, Unfinished } from '@/schema/tool-error';
import { replayableArguments } from './arguments';
import { type Drafted, type Failed, failed } from './draft-call';
import { failedResult, failureOf, OUTCOME_UNKNOWN } from './failures';
import type { StepContext } from './judge-call';
import { markUnlessBlocked } from './meant-page';
import { permitFor } from './permit';
import { underTimeout } from './timeout';

export interface Begun extends Omit<Drafted, 'kind'> {
  kind: 'begun';
  /** To be journalled before the call acts. One that goes on from its progress has begun before. */
  started?: FactOf<'started'>;
  resultTokens: number;
}

export async function beginCall(
  run: Run,
  draft: Drafted,
  settings: Settings,
  modelResultTokens: number,
): Promise<Begun | Failed> {
  const { open, tool, input, reach, line } = draft;
  const limited = await rateLimit(run, draft, settings.perMinute[tool.name] ?? tool.perMinute);
  if (limited) return failed(draft, limited.failure);
  const resultTokens = earlierPartSize(run.journal.path(), reach) ?? modelResultTokens;
  const begun: Begun = { ...draft, kind: 'begun', resultTokens };
  if (open.progress && !reach.delegates) return begun;
  const level = levelOf(tool.level, reach);
  return {
    ...begun,
    started: {
      type: 'started',
      callId: open.call.id,
      line,
      level,
      reach,
      resultTokens,
      input: ifChanged(open.call, input),
    },
  };
}

/** Gives nothing for a call that a sub-agent takes up: its result comes when the sub-agent has ended. */
export async function executeCall(
  run: Run,
  begun: Begun,
  { settings, seen, grants }: StepContext,
  question?: string,
): Promise<FactOf<'result' | 'redirect' | 'leg' | 'end'> | undefined> {
  const { open, tool, input, reach, line, resultTokens } = begun;
  const { id: callId, name } = open.call;
  const level = levelOf(tool.level, reach);
  if (reach.delegates) return void run.wake();

  const { legs } = open;
  const sources: Source[] = [...(legs.at(-1)?.sources ?? [])];
  const allSources = (): Source[] => [...(reach.source ? [reach.source] : []), ...sources];
  const exchanges: Exchange[] = [];
  const { chatId } = run.journal;
  let forUser: string | undefined;
  let picture: string | undefined;
  let listing: Listing | undefined;
  let { kept, downloads } = legs.at(-1) ?? {};
  const keep: ToolContext['keep'] = async ({ view, undo }) => {
    await run.store.keep({ callId, chatId, tool: name, view, undo });
    kept = { view: view !== undefined, undo: undo !== undefined };
  };
  try {
    const output = await underTimeout(run, tool, (limits) => {
      const permit = permitFor(run.store, name, {
        chatId,
        callId,
        reach,
        ...limits,
        mayAlsoRead: async (site, tool = name) =>
          decide({ tool, level: 'read', reach: { site } }, seen, grants).verdict === 'allow',
        onSource: (source) => sources.push(source),
        onDownload(download) {
          downloads = [...(downloads ?? []), download];
        },
        onExchange: (exchange) => exchanges.push(exchange),
      });
      const { language } = run.browser;
      return tool.run(input, {
        ...run.browser.bind(permit),
        signal: limits.signal,
        settings,
        language,
        resultTokens,
        question,
        legs,
        runJob: () => run.runJob(open, permit),
        keep,
        lists(given) {
          listing = reach.tab && { ...given, tabId: reach.tab.id };
        },
        show(dataUrl) {
          picture = dataUrl;
        },
        tell(words) {
          forUser = words;
        },
        progress: progressOf(run, begun, limits.signal),
      });
    });
    const checked = tool.output.safeParse(output);
    if (!checked.success) throw new ToolError('bad_output', 'The tool returned something unexpected. Try another way.');
    const result = checked.data;
    const tabId = tool.movesTo?.(result);
    return {
      type: 'result',
      envelope: { toolCallId: callId, name, ok: true, result },
      line: tool.describe(input, reach, result),
      look: tool.look,
      forUser,
      listing,
      picture,
      sources: allSources(),
      links: tool.links?.(result, input) ?? [],
      exchanges,
      kept,
      downloads,
      tabId,
      left: await pageLeft(run, level, tabId ?? reach.tab?.id),
    };
  } catch (error) {
    if (error instanceof Redirected)
      return { type: 'redirect', callId, address: error.address, tabId: error.tabId, exchanges };
    if (error instanceof Unfinished) {
      const left = await pageLeft(run, level, reach.tab?.id);
      const distinct = [...new Map(allSources().map((source) => [source.id, source])).values()];
      return { type: 'leg', callId, ...error.leg, sources: distinct, kept, downloads, left };
    }
    if (error instanceof Paused) return { type: 'end', ...error.ending };
    // It has run out of time.
    if (error === OUTCOME_UNKNOWN)
      await cancelRemoteTasks(
        run,
        openCalls(run.journal.path()).filter(({ call }) => call.id === callId),
      );
    return {
      ...failedResult(open, line, failureOf(error, run)),
      sources,
      exchanges,
      kept,
      downloads,
      left: await pageLeft(run, level, reach.tab?.id),
    };
  }
}

async function pageLeft({ browser, store }: Run, level: Level, tabId?: number): Promise<FactOf<'result'>['left']> {
  const tab = tabId !== undefined && changesThings(level) ? await browser.tab(tabId) : undefined;
  const page = tab && (await markUnlessBlocked(tab.url, await store.rules()));
  return tab && page ? { tabId: tab.id, page } : undefined;
}

const ifChanged = (call: Call, input: unknown): unknown =>
  replayableArguments(call) === call.arguments.trim() &&
  JSON.stringify(input) === JSON.stringify(JSON.parse(call.arguments))
    ? undefined
    : input;

function progressOf({ journal }: Run, { open, reach: { connection } }: Begun, signal: AbortSignal): Progress {
  const callId = open.call.id;
  const before = connection ? beforeThisStep(journal.path()) : [];
  const sameConnection = new Set(
    before.flatMap((entry) => (entry.type === 'started' && entry.reach.connection === connection ? entry.callId : [])),
  );
  const saved = before.filter((entry) => entry.type === 'progress');
  return {
    own: open.progress?.data,
    earlier: saved.filter((entry) => sameConnection.has(entry.callId)).map(({ data }) => data),
    // A call that has been stopped or timed out has its result, and nothing may follow that.
    save: (data) => journal.append(signal.aborted ? [] : [{ type: 'progress', callId, data }]),
  };
}

/** Parts of another size would begin elsewhere, and skip or repeat text, if the model changed between two reads. */
function earlierPartSize(path: Path, { storedId }: Reach): number | undefined {
  if (!storedId) return undefined;
  const starts = path.filter((entry) => entry.type === 'started');
  return starts.find(({ callId, reach }) => callId === storedId || reach.storedId === storedId)?.resultTokens;
}

async function rateLimit(
  { store, now }: Run,
  { open, tool }: Drafted,
  perMinute: number,
): Promise<ToolError | undefined> {
  const alreadyCounted = open.hops.length + open.legs.length + open.starts.length > 0;
  const wait = alreadyCounted ? undefined : await store.takeRate(tool.name, perMinute, now());
  if (wait === undefined) return undefined;
  const message = `${tool.name} is limited to ${perMinute} a minute. Try again in ${Math.ceil(wait / 1000)} s.`;
  return new ToolError('rate_limited', message, { retryable: true });
}
