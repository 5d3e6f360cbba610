// A call's actions are taken in legs, each as far as the policy could see. The model gets one report of them all.
import type { Acted, Action, Attempt, Leg } from '@/schema/acting/acting';
import { ToolError } from '@/schema/tool-error';
import { partsOfLines } from '@/tools/reading/controls';

const NEW_PAGE_TOKENS = 2000;
const MOST_IDLE_LEGS = 4;

function withinBudget(changed: string, maxTokens: number): string {
  const [first = [], ...rest] = partsOfLines(changed.split('\n'), maxTokens);
  const more = rest.length > 0 ? [`${rest.flat().length} more lines: read the controls.`] : [];
  return [...first, ...more].join('\n');
}

/** What was said of a page that the tab has since left is dropped. */
export function joined(before: Leg | undefined, now: Leg, actions: Action[], resultTokens: number): Leg {
  const earlier = before?.done ?? [];
  const done = now.done.map((outcome, index) => {
    const { ref, name } = actions[earlier.length + index] ?? {};
    return `${ref ?? name ?? 'page'}: ${outcome}`;
  });
  const samePage = now.moved ? undefined : before;
  const changed = withinBudget(now.changed, now.moved ? Math.min(NEW_PAGE_TOKENS, resultTokens) : resultTokens);
  return {
    done: [...earlier, ...done],
    changed: withinBudget([samePage?.changed, changed].filter(Boolean).join('\n'), resultTokens),
    filled: [...new Set([...(samePage?.filled ?? []), ...now.filled])],
    moved: now.moved || Boolean(before?.moved),
  };
}

/** Whether the page keeps changing between the policy's look and the action. */
export const isStuck = (legs: Leg[]): boolean => legs.at(-MOST_IDLE_LEGS)?.done.length === legs.at(-1)?.done.length;

export function stoppedAt(
  { done, changed }: Acted,
  failure: NonNullable<Attempt['failure']>,
  count: number,
): ToolError {
  const untried = done.length + 1 < count ? ', and the rest were not tried' : '';
  const lines = [
    `Action ${done.length + 1} of ${count} failed${untried}. ${failure.message}`,
    ...(done.length > 0 ? [`Done before it: ${done.join('; ')}`] : []),
    `Changed:\n${changed}`,
  ];
  return new ToolError(failure.code, lines.join('\n'), { done, forUser: failure.forUser });
}
