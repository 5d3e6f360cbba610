import { nextStep } from '@/agent/next-step';
import type { Tool } from '@/agent/tool';
import { t } from '@/lib/words';
import type { Live } from '@/schema/host';
import { type OpenCall, openCalls, roleOf } from '@/schema/journal/calls';
import type { Ending, Fact, FactOf } from '@/schema/journal/entries';
import { lastOf, type Path, since } from '@/schema/journal/path';
import { isUnfinished } from '@/schema/journal/run-state';
import { failedResult, mayHaveActed, OUTCOME_UNKNOWN } from './failures';

const WHY: Record<Ending['outcome'], string> = {
  done: '',
  stopped: 'The user stopped the run',
  paused: 'The browser was restarted',
  failed: 'The run failed',
};

/** A sub-agent has its thread, and a remote agent its task, to go on from. */
const canGoOn = (open: OpenCall): boolean => Boolean(roleOf(open) || open.progress);

/** A result for each call that has none. Unless the user stopped the run, one that can go on stays open for Continue. */
export function unfinishedResults(path: Path, tools: Tool[], outcome: Ending['outcome']): FactOf<'result'>[] {
  const onCard = lastOf(since(path, 'assistant'), 'question')?.asked ?? [];
  const closed = openCalls(path).filter((open) => outcome === 'stopped' || !canGoOn(open));
  return closed.map((open) => {
    const { call, starts, legs } = open;
    const tool = tools.find(({ name }) => name === call.name);
    const line = starts.at(-1)?.line ??
      onCard.find(({ callId }) => callId === call.id)?.line ?? { lead: tool?.title ?? call.name };
    const stopped = (effect: string): FactOf<'result'> =>
      failedResult(open, line, {
        code: 'stopped',
        message: `${WHY[outcome]} before this call finished. ${effect}`,
        retryable: true,
      });
    const table = starts.at(-1)?.reach.job && open.progress?.data;
    if (table) return stopped(`Each row's job_status is in the table ${table}. Repeat no row that is done or unknown.`);
    if (roleOf(open)) return stopped('The sub-agent may have done part of its task: check before you repeat any.');
    const nothing = legs.at(-1)?.done.length ? 'The rest was not tried.' : 'It changed nothing.';
    return mayHaveActed(open, tool)
      ? failedResult(open, line, OUTCOME_UNKNOWN.failure)
      : stopped(open.hops.at(-1)?.tabId === undefined ? nothing : 'Its tab stands at a redirect.');
  });
}

/** Ends an unfinished run from outside the loop. The text so far is kept. */
export function cutShort(path: Path, tools: Tool[], ending: Ending, draft?: Live['draft']): Fact[] {
  if (!isUnfinished(path)) return [];
  const next = nextStep(path);
  if (next.kind === 'record' && next.fact.type === 'end' && next.fact.outcome === 'done') return [next.fact];

  const facts: Fact[] = unfinishedResults(path, tools, ending.outcome);
  if (draft && draft.afterSeq === path.at(-1)?.seq && (draft.text || draft.reasoning)) {
    facts.push({
      type: 'assistant',
      text: draft.text,
      reasoning: draft.reasoning || undefined,
      calls: [],
      incomplete: t('Stopped before the answer was finished.'),
    });
  }
  return [...facts, { type: 'end', ...ending }];
}
