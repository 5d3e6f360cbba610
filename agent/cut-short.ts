import type { Ending, Fact } from '@/schema/entries';
import type { Live } from '@/schema/host';
import { failedResult, OUTCOME_UNKNOWN } from './failures';
import { nextStep } from './next-step';
import { isUnfinished, lastOf, openCalls, type Path, since } from './path';
import type { Tool } from './tool';

const WHY: Record<Ending['outcome'], string> = {
  done: '',
  stopped: 'The user stopped the run',
  paused: 'The browser was restarted',
  failed: 'The run failed',
};

/** Ends an unfinished run from outside the loop. The text so far is kept, and every open call gets its result. */
export function cutShort(path: Path, tools: Tool[], ending: Ending, draft?: Live['draft']): Fact[] {
  if (!isUnfinished(path)) return [];
  const next = nextStep(path);
  if (next.kind === 'end' && next.ending.outcome === 'done') return [{ type: 'end', ...next.ending }];

  const onCard = lastOf(since(path, 'assistant'), 'question')?.asked ?? [];
  const facts: Fact[] = openCalls(path).map(({ call, starts }) => {
    const tool = tools.find(({ name }) => name === call.name);
    const line = starts.at(-1)?.line ??
      onCard.find(({ callId }) => callId === call.id)?.line ?? { lead: tool?.title ?? 'Unknown tool' };
    const mayHaveActed = starts.length > 0 && tool?.replay !== 'safe';
    const notRun = {
      code: 'stopped',
      message: `${WHY[ending.outcome]} before this call finished. It changed nothing.`,
      retryable: true,
    };
    return failedResult(call, line, mayHaveActed ? OUTCOME_UNKNOWN.failure : notRun);
  });
  if (draft && draft.afterSeq === path.at(-1)?.seq && (draft.text || draft.reasoning)) {
    facts.push({
      type: 'assistant',
      text: draft.text,
      reasoning: draft.reasoning || undefined,
      calls: [],
      incomplete: 'Stopped before the answer was finished.',
    });
  }
  return [...facts, { type: 'end', ...ending }];
}
