// The start of the one path that every call takes: parse, schema, business rules and reach.

import { reachOfJob } from '@/agent/jobs/plan';
import { offeredTools } from '@/agent/model/setup';
import type { Run } from '@/agent/run';
import type { ReachContext, Tool } from '@/agent/tool';
import { t } from '@/lib/words';
import { privateSite } from '@/permissions/seen';
import type { OpenCall } from '@/schema/journal/calls';
import type { Line, ToolFailure } from '@/schema/journal/envelope';
import type { Reach, Source } from '@/schema/policy';
import type { Settings } from '@/schema/settings';
import { ToolError } from '@/schema/tool-error';
import { parseArguments } from './arguments';
import type { Turn } from './call-order';
import { failureOf, mayHaveActed, OUTCOME_UNKNOWN } from './failures';
import { reachContextOf } from './reach-context';

export interface Drafted extends Turn {
  kind: 'drafted';
  tool: Tool;
  input: unknown;
  reach: Reach;
  line: Line;
}

export interface Failed extends Turn {
  kind: 'failed';
  line: Line;
  error: ToolFailure;
  quotes?: Source;
}

/** What the step's calls can choose from. */
export interface Offer {
  settings: Settings;
  tools: Tool[];
}

const MOST_HOPS = 10;
const MOST_STARTS = 3;

const SKIPPED = new ToolError('skipped', 'Not tried, because an earlier call of this step that it builds on failed.', {
  retryable: true,
});

/** Whatever keeps a call that had begun from going on, the model must not hear that nothing was done. */
export const failed = (turn: Turn & { tool?: Tool; line: Line }, error: ToolFailure, quotes?: Source): Failed => ({
  ...turn,
  kind: 'failed',
  error: mayHaveActed(turn.open, turn.tool) ? OUTCOME_UNKNOWN.failure : error,
  quotes,
});

function refuseLostCause(open: OpenCall, tool: Tool): void {
  const { starts, progress, approval, hops } = open;
  // A call with progress is followed and never begun, so one that a backup has left open sends nothing.
  if (progress ? tool.replay !== 'resume' || !progress.data : mayHaveActed(open, tool)) throw OUTCOME_UNKNOWN;
  if (starts.length >= MOST_STARTS && !progress)
    throw new ToolError('crashed', 'The browser stopped Sidehand each time this call ran. Try another way.');
  if (hops.length > MOST_HOPS)
    throw new ToolError(
      'redirect_loop',
      'The address redirects without end. It may need cookies: ask the user to open it in a tab.',
    );
  if (approval?.choice === 'deny')
    throw new ToolError(
      'denied',
      'The user denied this. Do not try it again or work around it; ask what they would prefer.',
    );
}

/** The tab as an earlier call will leave it, so that one card can ask for both. */
function expectedTab(mover: Drafted | Failed): ReachContext['reachOfTab'] {
  return async () => {
    const { site, address, tab }: Reach = mover.kind === 'drafted' ? mover.reach : {};
    if (!site || !address) throw SKIPPED;
    return { site, tab: { id: tab?.id ?? -1, url: address, title: '' }, source: privateSite(site) };
  };
}

async function draftCall(
  run: Run,
  turn: Turn,
  { settings, tools }: Offer,
  mover?: Drafted | Failed,
): Promise<Drafted | Failed> {
  const { call, starts, approval } = turn.open;
  const tool = tools.find(({ name }) => name === call.name);
  const line = starts.at(-1)?.line ?? approval?.asked.line ?? { lead: tool?.title ?? t('Unknown tool') };
  let quotes: Source | undefined;
  try {
    if (!tool) {
      const names = offeredTools(tools, settings).map(({ name }) => name);
      throw new ToolError('unknown_tool', `There is no such tool. Use one of: ${names.join(', ')}.`);
    }
    refuseLostCause(turn.open, tool);
    const parsed = parseArguments(call, tool.input);
    if (!parsed.ok) return failed({ ...turn, tool, line }, parsed.error);
    if (turn.skipped) throw SKIPPED;

    quotes = tool.refusalsQuote;
    const base = { ...reachContextOf(run, settings, turn.open), ...(mover && { reachOfTab: expectedTab(mover) }) };
    const context: ReachContext = { ...base, reachOfJob: (request) => reachOfJob(run, request, tools, context) };
    // A job goes on with the rows that were approved, whatever its query would give by now.
    const approved = turn.open.progress && starts.at(-1)?.reach;
    const reach = approved?.job ? approved : await tool.reach(parsed.value, context);
    return { ...turn, kind: 'drafted', tool, input: parsed.value, reach, line: tool.describe(parsed.value, reach) };
  } catch (error) {
    return failed({ ...turn, tool, line }, failureOf(error, run), quotes);
  }
}

/** Appends nothing, so it can be abandoned. The draft of a call that waits for another is only a forecast. */
export function draftCalls(run: Run, turns: Turn[], offer: Offer): Promise<(Drafted | Failed)[]> {
  const drafts = new Map<string | undefined, Promise<Drafted | Failed>>();
  for (const turn of turns) {
    const draft = async (): Promise<Drafted | Failed> => draftCall(run, turn, offer, await drafts.get(turn.mover?.id));
    drafts.set(turn.open.call.id, draft());
  }
  return Promise.all(drafts.values());
}
