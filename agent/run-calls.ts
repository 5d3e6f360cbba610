import { choicesFor } from '@/permissions/answers';
import { seenIn } from '@/permissions/seen';
import { unlessAborted } from '@/schema/abort';
import type { Fact, FactOf } from '@/schema/entries';
import type { Call } from '@/schema/model';
import { mustWait, skipAfterFailedAction } from './call-order';
import { resultTokensFor, windowOf } from './context';
import { executeCall } from './execute-call';
import { failedResult } from './failures';
import { deadLoopWarning } from './limits';
import { lastOf, needsModel, type OpenCall } from './path';
import { type Circumstances, planCall, type Ready } from './plan-call';
import type { Run } from './run';
import { withConnectedTools } from './setup';
import { knownBeforeThisStep } from './threads';

/** Takes one step's calls as far as they can go: those that are allowed run together, and the rest share one card. */
export async function runCalls(bare: Run, calls: OpenCall[]): Promise<void> {
  const run = await withConnectedTools(bare);
  const { journal } = run;
  const [circumstances, resultTokens] = await Promise.all([circumstancesOf(run), resultTokensOf(run)]);
  // Looking at a page can take long, and Stop must not wait for it. Planning appends nothing, so it can be abandoned.
  const planned = await unlessAborted(run.signal, () =>
    Promise.all(calls.map((open) => planCall(run, open, circumstances))),
  );
  run.signal.throwIfAborted();
  const plans = skipAfterFailedAction(run, planned);

  const warned = (call: Call, fact: FactOf<'result' | 'redirect'>): Fact =>
    fact.type === 'result' ? { ...fact, warning: deadLoopWarning(journal.path(), call, fact.envelope) } : fact;
  const facts = plans.flatMap((plan) =>
    plan.kind === 'fail' ? warned(plan.open.call, failedResult(plan.open.call, plan.line, plan.error)) : [],
  );
  const asks = plans.filter((plan) => plan.kind === 'ask');
  if (asks.length > 0) {
    const asked = asks.map((plan) => plan.asked);
    facts.push({
      type: 'question',
      asked,
      choices: choicesFor(asked),
      patterns: [...new Set(asks.flatMap((plan) => plan.patterns))],
    });
  }
  await journal.append(facts);

  // Waits for all, so that nothing is appended once this has thrown.
  const outcomes = await Promise.allSettled(
    plans
      .filter((plan): plan is Ready => plan.kind === 'ready' && !mustWait(plan, plans))
      .map(async (plan) => {
        const fact = await executeCall(run, plan, circumstances, resultTokens);
        if (fact) await journal.append([warned(plan.open.call, fact)]);
      }),
  );
  for (const outcome of outcomes) if (outcome.status === 'rejected') throw outcome.reason;
}

async function circumstancesOf(run: Run): Promise<Circumstances> {
  const { store, journal, tools } = run;
  const [settings, rules, chat] = await Promise.all([
    store.settings(),
    store.rules(),
    store.chatGrants(journal.chatId),
  ]);
  const seen = seenIn(knownBeforeThisStep(run), journal.all());
  const writingTools = tools.filter((tool) => tool.writesToSites).map(({ name }) => name);
  const { toolsOff, readPublicPages } = settings;
  return { settings, seen, grants: { rules, chat, toolsOff, readPublicPages, writingTools } };
}

/** A slash command leaves the model's server alone, so that it works with the server down. */
async function resultTokensOf({ store, journal, connect, signal }: Run): Promise<number> {
  const path = journal.path();
  const askedId = lastOf(path, 'assistant')?.byUser ? undefined : lastOf(path, 'setup')?.model.id;
  const model = needsModel(path) ? await (askedId ? store.model(askedId) : store.chatModel(journal.chatId)) : undefined;
  const facts = model && (await (await connect(model)).facts(signal));
  return resultTokensFor(windowOf(path, facts?.contextTokens));
}
