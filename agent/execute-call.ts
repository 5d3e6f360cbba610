// The second half of the path: rate limit, `started`, the run under its timeout, the output's check, the result.
import { decide, levelOf } from '@/permissions/decide';
import { standingAccess } from '@/permissions/rules';
import type { FactOf } from '@/schema/entries';
import type { Exchange } from '@/schema/envelope';
import type { Source } from '@/schema/policy';
import { Redirected, ToolError } from '@/schema/tool-error';
import { failedResult, failureOf, OUTCOME_UNKNOWN } from './failures';
import type { Circumstances, Ready } from './plan-call';
import type { Run } from './run';

const DEFAULT_TIMEOUT_MS = 30_000;

export async function executeCall(
  run: Run,
  ready: Ready,
  circumstances: Circumstances,
  resultTokens: number,
): Promise<FactOf<'result' | 'redirect'>> {
  const { open, tool, input, reach, line } = ready;
  const { settings, seen, grants } = circumstances;
  const { id: callId, name } = open.call;
  const limited = await rateLimit(run, ready, settings.perMinute[name] ?? tool.perMinute);
  if (limited) return failedResult(open.call, line, limited.failure);

  run.signal.throwIfAborted();
  await run.journal.append([{ type: 'started', callId, line, level: levelOf(tool.level, reach), reach }]);

  const sources: Source[] = reach.source ? [reach.source] : [];
  const exchanges: Exchange[] = [];
  try {
    const output = await underTimeout(run, ready, (signal) => {
      const clients = run.browser.bind({
        chatId: run.journal.chatId,
        callId,
        reach,
        signal,
        isDenied: async (site) => standingAccess(await run.store.rules(), site, name) === 'deny',
        mayAlsoRead: async (site) =>
          decide({ tool: name, level: 'read', reach: { site } }, seen, grants).verdict === 'allow',
        onSource: (source) => sources.push(source),
        onExchange: (exchange) => exchanges.push(exchange),
      });
      return tool.run(input, { ...clients, signal, settings, language: run.browser.language, resultTokens });
    });
    const checked = tool.output.safeParse(output);
    if (!checked.success) throw new ToolError('bad_output', 'The tool returned something unexpected. Try another way.');
    const result = checked.data;
    return {
      type: 'result',
      envelope: { toolCallId: callId, name, ok: true, result },
      line: tool.describe(input, reach, result),
      sources,
      links: tool.links?.(result, input) ?? [],
      exchanges,
    };
  } catch (error) {
    if (error instanceof Redirected) return { type: 'redirect', callId, address: error.address };
    return { ...failedResult(open.call, line, failureOf(error, run)), exchanges };
  }
}

async function rateLimit(
  { store, now }: Run,
  { open, tool }: Ready,
  perMinute: number,
): Promise<ToolError | undefined> {
  const alreadyCounted = open.hops.length > 0 || open.starts.length > 0;
  const wait = alreadyCounted ? undefined : await store.takeRate(tool.name, perMinute, now());
  if (wait === undefined) return undefined;
  const message = `${tool.name} is limited to ${perMinute} a minute. Try again in ${Math.ceil(wait / 1000)} s.`;
  return new ToolError('rate_limited', message, { retryable: true });
}

/** Settles on Stop or at the timeout even if the tool ignores its signal. */
async function underTimeout<Output>(
  run: Run,
  { tool }: Ready,
  work: (signal: AbortSignal) => Promise<Output>,
): Promise<Output> {
  run.signal.throwIfAborted();
  const { timeoutMs = DEFAULT_TIMEOUT_MS } = tool;
  const finished = new AbortController();
  const signal = AbortSignal.any([run.signal, finished.signal]);
  const timeout = run.sleep(timeoutMs, signal).then(() => {
    if (tool.replay === 'never') throw OUTCOME_UNKNOWN;
    throw new ToolError('timeout', `No result came within ${timeoutMs / 1000} s. Try once more, or another way.`, {
      retryable: true,
    });
  });
  try {
    return await Promise.race([timeout, (async () => work(signal))()]);
  } finally {
    finished.abort();
  }
}
