// A step's calls run in parallel, except on a page that one of them changes: there the model means them in order.
import { ToolError } from '@/schema/tool-error';
import { lastOf, since } from './path';
import type { Plan, Ready } from './plan-call';
import type { Run } from './run';

const SKIPPED = new ToolError('skipped', 'Not tried, because an earlier action of this step failed.', {
  retryable: true,
});

/** A call that waits is planned again once those before it have their results. */
export function mustWait(plan: Ready, plans: Plan[]): boolean {
  const tabId = plan.reach.tab?.id;
  const conflicts = (earlier: Plan): boolean =>
    earlier.kind !== 'fail' &&
    Boolean(
      earlier.tool.movesTo ||
        (earlier.reach.tab?.id === tabId && (earlier.tool.writesToSites || plan.tool.writesToSites)),
    );
  return tabId !== undefined && plans.slice(0, plans.indexOf(plan)).some(conflicts);
}

/** A form must not be submitted after the call that was to fill it has failed. */
export function skipAfterFailedAction({ journal, tools }: Run, plans: Plan[]): Plan[] {
  const path = journal.path();
  const calls = lastOf(path, 'assistant')?.calls ?? [];
  const failed = [
    ...since(path, 'assistant').flatMap((entry) =>
      entry.type === 'result' && !entry.envelope.ok ? entry.envelope.toolCallId : [],
    ),
    ...plans.flatMap((plan) => (plan.kind === 'fail' ? plan.open.call.id : [])),
  ];
  const first = calls.findIndex(
    ({ id, name }) => failed.includes(id) && tools.some((tool) => tool.name === name && tool.writesToSites),
  );
  if (first < 0) return plans;
  return plans.map((plan) =>
    plan.kind !== 'fail' && plan.tool.writesToSites && plan.reach.tab && calls.indexOf(plan.open.call) > first
      ? { kind: 'fail', open: plan.open, line: plan.line, error: SKIPPED.failure }
      : plan,
  );
}
