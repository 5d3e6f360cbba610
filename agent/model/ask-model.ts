import { leannessOf } from '@/agent/lean/mode';
import { prepareLean } from '@/agent/lean/prepare';
import type { Run } from '@/agent/run';
import { LANGUAGE, t } from '@/lib/words';
import { lastOf, since } from '@/schema/journal/path';
import type { Fault, ModelClient, ModelRequest } from '@/schema/model';
import { blocksToSummarise, summaryRequest } from './compaction';
import { wholeRequest } from './request';
import { overflowsIn, streakOf } from './retries';
import { sendRequest } from './send-request';
import { changedSetup, offeredTools } from './setup';
import { clipResults, correctedTokens, requestTokens, windowOf } from './window';

// Shares of the model's window. The rest is room for the reply, and for our estimate being low.
const COMPACT_AT = 0.75;
const CLIP_AT = 0.85;
const SUMMARY_INPUT = 0.5;
const SMALLEST_SUMMARY_INPUT = 2000;

const SHORTEN = t('Choose a model with a larger context, or start a new chat and attach long text as a file.');
const NO_MODEL: Fault = {
  kind: 'no_model',
  message: t(
    'This chat has no model. Set one up or choose one, then try again. /weather, /calc and /read work without.',
  ),
};

interface Situation {
  client: ModelClient;
  /** The request with nothing shortened. */
  whole: ModelRequest;
  /** The model's window, or Infinity. */
  room: number;
  /** The server has refused the request as too long, and nothing has been summarised since. */
  overflowed: boolean;
}

/** Makes one request: for the next reply, or first for a summary if the conversation has outgrown the window. */
export async function askModel(run: Run): Promise<void> {
  const { journal, store, signal } = run;
  const retryAt = lastOf(since(journal.path(), 'request', 'continue', 'user'), 'failure')?.retryAt ?? 0;
  if (retryAt > run.now()) await run.sleep(retryAt - run.now(), signal);

  const [settings, model] = await Promise.all([store.settings(), store.chatModel(journal.chatId)]);
  if (!model) return journal.append([{ type: 'failure', fault: NO_MODEL }]);
  const [tools, client] = await Promise.all([run.tools(), run.connect(model)]);
  const facts = await client.facts(signal);
  const { forceTool, rewrite, recipe } = lastOf(journal.path(), 'user') ?? {};
  const offered = rewrite ? [] : offeredTools(tools, settings, forceTool);
  // To take over from a recipe, a model must see each call that was made, and may need any tool.
  const leanness = !recipe && leannessOf(model, facts);
  const offer = leanness ? await prepareLean(run, offered, settings, leanness) : { tools: offered };
  if ('type' in offer) return journal.append([offer]);
  const change = await changedSetup(run, model, settings, offer);
  if (change) await journal.append([change]);

  const path = journal.path();
  const { contextTokens } = facts;
  const situation = {
    client,
    whole: wholeRequest(path),
    room: windowOf(path, contextTokens),
    overflowed: overflowsIn(streakOf(path, 'summary'), 'answer') > 0,
  };
  if (!(await summarised(run, situation, settings.summaryModelId))) await askForReply(run, situation, contextTokens);
}

/** False if no summary is needed, or none would help. */
async function summarised(
  run: Run,
  { client, whole, room, overflowed }: Situation,
  cheaperId: string | null,
): Promise<boolean> {
  const path = run.journal.path();
  const estimate = requestTokens(whole);
  if (!overflowed && correctedTokens(path, estimate) <= COMPACT_AT * room) return false;
  const count = blocksToSummarise(path, room, overflowed);
  if (count === 0) return false;

  const cheaper = cheaperId ? await run.store.model(cheaperId) : undefined;
  const summariser = cheaper ? await run.connect(cheaper) : client;
  const itsRoom = (cheaper && (await summariser.facts(run.signal)).contextTokens) || room;
  const most = Number.isFinite(itsRoom)
    ? SUMMARY_INPUT * itsRoom
    : Math.max(SMALLEST_SUMMARY_INPUT, SUMMARY_INPUT * estimate);
  const budget = most / 2 ** overflowsIn(streakOf(path, 'summary'), 'summary');
  const summary = summaryRequest(path, count, budget);
  if (!summary) return false;
  await sendRequest(run, {
    client: summariser,
    request: summary.request,
    purpose: 'summary',
    budget,
    blocks: count,
    model: cheaper && { baseUrl: cheaper.baseUrl, model: cheaper.model },
    record: ({ text, usage }) => ({ type: 'summary', text, keepFrom: summary.keepFrom, usage }),
  });
  return true;
}

function askForReply(
  run: Run,
  { client, whole, room, overflowed }: Situation,
  contextTokens = Infinity,
): Promise<void> {
  const path = run.journal.path();
  const giveUp = (cause: string): Promise<void> =>
    run.journal.append([{ type: 'failure', fault: { kind: 'overflow', message: `${cause} ${SHORTEN}` } }]);

  // Each overflow that no summary could mend halves the request.
  const halved = overflowed ? requestTokens(whole) / 2 ** overflowsIn(streakOf(path, 'answer'), 'answer') : Infinity;
  const budget = Math.min(CLIP_AT * room, halved);
  const request = clipResults(whole, budget);
  const tokens = requestTokens(request);
  if (overflowed && tokens >= (lastOf(path, 'request')?.estimatedTokens ?? 0))
    return giveUp(lastOf(path, 'failure')?.fault.message ?? '');
  // Some servers would drop the start of the message without a word.
  if (tokens > contextTokens) {
    return giveUp(
      t('The latest messages take about {tokens} tokens, and this model holds {most}.', {
        tokens: tokens.toLocaleString(LANGUAGE),
        most: contextTokens.toLocaleString(LANGUAGE),
      }),
    );
  }
  return sendRequest(run, {
    client,
    request,
    purpose: 'answer',
    budget: Number.isFinite(budget) ? budget : undefined,
    record: ({ reasoning, ...reply }) => ({ type: 'assistant', ...reply, reasoning: reasoning || undefined }),
  });
}
