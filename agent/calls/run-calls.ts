import { questionIn } from '@/agent/lean/look-up';
import { leannessOf } from '@/agent/lean/mode';
import { deadLoopWarning } from '@/agent/limits';
import { leanShare, resultTokensFor, windowOf } from '@/agent/model/window';
import type { Run } from '@/agent/run';
import { knownBeforeThisStep } from '@/agent/threads';
import type { ToolContext } from '@/agent/tool';
import { unlessAborted } from '@/lib/abort';
import { choicesFor } from '@/permissions/answers';
import { seenIn } from '@/permissions/seen';
import type { OpenCall } from '@/schema/journal/calls';
import type { FactOf } from '@/schema/journal/entries';
import { lastOf } from '@/schema/journal/path';
import { needsModel } from '@/schema/journal/run-state';
import type { Call } from '@/schema/model';
import { turnsOf } from './call-order';
import { isAboutContent } from './consent';
import { type Drafted, draftCalls, type Failed, type Offer } from './draft-call';
import { type Begun, beginCall, executeCall } from './execute-call';
import { failedResult } from './failures';
import { type Asking, judgeCall, type StepContext } from './judge-call';
import { tabsInUse } from './tab-writers';

type Judged = Drafted | Asking | Failed;

/** Takes one step's calls as far as they can go: those that are allowed run together, and the rest share one card. */
export async function runCalls(run: Run, calls: OpenCall[]): Promise<void> {
  const { journal } = run;
  const [settings, tools, { resultTokens, question }] = await Promise.all([
    run.store.settings(),
    run.tools(),
    readerOf(run, calls.length),
  ]);
  // A call that waits is looked at only in case it can join a card.
  const turns = turnsOf(journal.path(), tools, calls).filter(
    ({ waitsFor, open }) => waitsFor.length === 0 || !open.approval,
  );
  // Looking at a page can take long, and Stop must not wait for it.
  const drafts = await unlessAborted(run.signal, () => draftCalls(run, turns, { settings, tools }));
  const { begun, context } = await run.oneAtATime(() => admit(run, drafts, { settings, tools }, resultTokens));

  // Waits for all, so that nothing is appended once this has thrown.
  const outcomes = await Promise.allSettled(
    begun.map(async (each) => {
      const fact = await executeCall(run, each, context, question);
      if (fact) await journal.append([fact.type === 'result' ? warned(run, each.open.call, fact) : fact]);
    }),
  );
  for (const outcome of outcomes) if (outcome.status === 'rejected') throw outcome.reason;
}

const warned = ({ journal }: Run, call: Call, fact: FactOf<'result'>): FactOf<'result'> => ({
  ...fact,
  warning: deadLoopWarning(journal.path(), call, fact.envelope),
});

/** Judges the calls and journals what follows, before any other run is judged: it may want the same tab. */
async function admit(
  run: Run,
  drafts: (Drafted | Failed)[],
  offer: Offer,
  resultTokens: number,
): Promise<{ begun: Begun[]; context: StepContext }> {
  const context = await stepContextOf(run, drafts, offer);
  const judged = await Promise.all(
    drafts.map((draft) => (draft.kind === 'drafted' ? judgeCall(run, draft, context) : draft)),
  );
  const due: (Begun | Asking | Failed)[] = [];
  for (const each of judged.filter(({ waitsFor }) => waitsFor.length === 0))
    due.push(each.kind === 'drafted' ? await beginCall(run, each, offer.settings, resultTokens) : each);
  run.signal.throwIfAborted();

  const failures = due
    .filter((each) => each.kind === 'failed')
    .map(({ open, line, error, quotes }) => {
      const fact = failedResult(open, line, error);
      return warned(run, open.call, { ...fact, sources: [...fact.sources, ...(quotes ? [quotes] : [])] });
    });
  const begun = due.filter((each) => each.kind === 'begun');
  await run.journal.append([...failures, ...cardFor(judged), ...begun.flatMap(({ started }) => started ?? [])]);
  return { begun, context };
}

/** A call that waits behind the card joins it, unless what it would send is yet to be seen. */
function cardFor(judged: Judged[]): FactOf<'question'>[] {
  const heldUp = new Set<Call>();
  const asks: Asking[] = [];
  for (const each of judged) {
    const isBehindCard = each.waitsFor.some((call) => heldUp.has(call));
    const isDue = each.waitsFor.length === 0;
    const asksNow =
      each.kind === 'asking' && (isDue || (isBehindCard && !(each.tabWillChange && isAboutContent(each.asked))));
    if (asksNow) asks.push(each);
    if (asksNow || isBehindCard) heldUp.add(each.open.call);
  }
  const asked = asks.map((each) => each.asked);
  const patterns = [...new Set(asks.flatMap((each) => each.patterns))];
  return asks.length > 0 ? [{ type: 'question', asked, choices: choicesFor(asked), patterns }] : [];
}

async function stepContextOf(run: Run, drafts: (Drafted | Failed)[], { settings, tools }: Offer): Promise<StepContext> {
  const { store, journal } = run;
  const step = drafts.filter((draft) => draft.kind === 'drafted');
  const writesToTab = step.some(({ tool, reach }) => (tool.writesToSites || reach.turnsPages) && reach.tab);
  const [rules, chat, inUse] = await Promise.all([
    store.rules(),
    store.chatGrants(journal.chatId),
    writesToTab ? tabsInUse(run, tools) : [],
  ]);
  const seen = seenIn(knownBeforeThisStep(run), journal.all());
  const writingTools = tools.filter((tool) => tool.writesToSites).map(({ name }) => name);
  const { toolsOff, readPublicPages } = settings;
  return { settings, seen, grants: { rules, chat, toolsOff, readPublicPages, writingTools }, step, tabsInUse: inUse };
}

/** What the model can take of a result. A slash command leaves its server alone, so that it works with the server down. */
async function readerOf(
  { store, journal, connect, signal }: Run,
  callCount: number,
): Promise<Pick<ToolContext, 'resultTokens' | 'question'>> {
  const path = journal.path();
  const askedId = lastOf(path, 'assistant')?.byUser ? undefined : lastOf(path, 'setup')?.model.id;
  const model = needsModel(path) ? await (askedId ? store.model(askedId) : store.chatModel(journal.chatId)) : undefined;
  const facts = model && (await (await connect(model)).facts(signal));
  const resultTokens = resultTokensFor(windowOf(path, facts?.contextTokens));
  if (!model || !facts || !leannessOf(model, facts) || lastOf(path, 'user')?.recipe) return { resultTokens };
  // In lean mode a step's results join one message, which nothing can shorten later.
  return { resultTokens: leanShare(resultTokens, callCount), question: questionIn(path) };
}
