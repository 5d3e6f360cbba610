import type { EntryOf, Fact } from '@/schema/entries';
import type { Fault, ModelClient, ModelReply, ModelRequest } from '@/schema/model';
import { blocksToSummarise, summaryRequest } from './compaction';
import { clipResults, correctedTokens, requestTokens, windowOf } from './context';
import { toMessages } from './messages';
import { lastOf, type Path, since } from './path';
import { attemptsAt, retryDelay, streakOf } from './retries';
import type { Run } from './run';
import { changedSetup } from './setup';

// Shares of the model's window. The rest is room for the reply, and for our estimate being low.
const COMPACT_AT = 0.75;
const CLIP_AT = 0.85;
const SUMMARY_INPUT = 0.5;
const SMALLEST_SUMMARY_INPUT = 2000;

const SHORTEN = 'Choose a model with a larger context, or start a new chat and attach long text as a file.';
const NO_MODEL: Fault = {
  kind: 'no_model',
  message: 'This chat has no model. Set one up or choose one, then try again. /weather, /calc and /read work without.',
};

/** Makes one request: for the next reply, or first for a summary if the conversation has outgrown the window. */
export async function askModel(run: Run): Promise<void> {
  const { journal, store, signal } = run;
  const retryAt = lastOf(since(journal.path(), 'request', 'continue', 'user'), 'failure')?.retryAt ?? 0;
  if (retryAt > run.now()) await run.sleep(retryAt - run.now(), signal);

  const [settings, model] = await Promise.all([store.settings(), store.chatModel(journal.chatId)]);
  if (!model) return journal.append([{ type: 'failure', fault: NO_MODEL }]);
  const change = await changedSetup(run, model, settings);
  if (change) await journal.append([change]);

  const path = journal.path();
  const { system = '', tools = [] } = lastOf(path, 'setup') ?? {};
  const whole = { system, tools, messages: toMessages(path) };
  const client = await run.connect(model);
  const { contextTokens } = await client.facts(signal);
  const room = windowOf(path, contextTokens);
  const estimate = requestTokens(whole);
  const overflows = overflowsIn(streakOf(path, 'answer'), 'answer');
  const justOverflowed = overflowsIn(streakOf(path, 'summary'), 'answer') > 0;

  if (justOverflowed || correctedTokens(path, estimate) > COMPACT_AT * room) {
    const count = blocksToSummarise(path, room, justOverflowed);
    const cheaper = count > 0 && settings.summaryModelId ? await store.model(settings.summaryModelId) : undefined;
    const summariser = cheaper ? await run.connect(cheaper) : client;
    const summariserRoom = cheaper ? ((await summariser.facts(signal)).contextTokens ?? room) : room;
    const most = Number.isFinite(summariserRoom)
      ? SUMMARY_INPUT * summariserRoom
      : Math.max(SMALLEST_SUMMARY_INPUT, SUMMARY_INPUT * estimate);
    const summary = summaryRequest(path, count, most / 2 ** overflowsIn(streakOf(path, 'summary'), 'summary'));
    if (summary) {
      const { request, keepFrom } = summary;
      return send(run, summariser, 'summary', request, ({ text, usage }) => ({
        type: 'summary',
        text,
        keepFrom,
        usage,
      }));
    }
  }

  // Each overflow that no summary could mend halves the request.
  const budget = Math.min(CLIP_AT * room, justOverflowed ? estimate / 2 ** overflows : Infinity);
  const request = clipResults(whole, budget);
  const refusal = lastOf(path, 'failure')?.fault;
  if (justOverflowed && refusal && requestTokens(request) >= (lastOf(path, 'request')?.estimatedTokens ?? 0)) {
    return journal.append([{ type: 'failure', fault: { ...refusal, message: `${refusal.message} ${SHORTEN}` } }]);
  }
  // Some servers would drop the start of the message without a word.
  if (contextTokens && requestTokens(request) > contextTokens) {
    return journal.append([{ type: 'failure', fault: tooLong(requestTokens(request), contextTokens) }]);
  }
  return send(run, client, 'answer', request, ({ reasoning, ...reply }) => ({
    type: 'assistant',
    ...reply,
    ...(reasoning && { reasoning }),
  }));
}

type Purpose = EntryOf<'request'>['purpose'];

function overflowsIn(streak: Path, purpose: Purpose): number {
  return streak.filter((entry, index) => {
    const request = streak[index - 1];
    return (
      entry.type === 'failure' &&
      entry.fault.kind === 'overflow' &&
      request?.type === 'request' &&
      request.purpose === purpose
    );
  }).length;
}

const tooLong = (tokens: number, contextTokens: number): Fault => ({
  kind: 'overflow',
  message: `The latest messages take about ${tokens.toLocaleString('en')} tokens, and this model holds ${contextTokens.toLocaleString('en')}. ${SHORTEN}`,
});

async function send(
  run: Run,
  client: ModelClient,
  purpose: Purpose,
  request: ModelRequest,
  record: (reply: ModelReply) => Fact,
): Promise<void> {
  const { journal, signal } = run;
  signal.throwIfAborted();
  const attempt = attemptsAt(journal.path(), purpose) + 1;
  await journal.append([{ type: 'request', purpose, attempt, estimatedTokens: requestTokens(request) }]);

  const afterSeq = journal.path().at(-1)?.seq ?? 0;
  const outcome = await client.ask(request, {
    signal,
    onDraft: (draft) => purpose === 'answer' && run.show({ draft: { ...draft, afterSeq } }),
  });
  if (outcome.ok && (purpose === 'answer' || outcome.reply.text.trim())) return journal.append([record(outcome.reply)]);

  const cause: Fault = outcome.ok ? { kind: 'empty', message: 'The model wrote nothing.' } : outcome.fault;
  const fault =
    purpose === 'summary'
      ? { ...cause, message: `The older messages could not be summarised. ${cause.message}` }
      : cause;
  const delay = retryDelay(fault, attempt);
  const usage = outcome.ok ? outcome.reply.usage : outcome.usage;
  return journal.append([
    { type: 'failure', fault, usage, ...(delay !== undefined && { retryAt: run.now() + delay }) },
  ]);
}
