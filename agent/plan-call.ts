// The first half of the one path that every call takes: parse, schema, business rules and reach, policy, approval.
import { type Denial, decide, levelOf } from '@/permissions/decide';
import type { Grants } from '@/permissions/grants';
import type { Seen } from '@/permissions/seen';
import { hostPattern, hostPatternsWithTwins, siteOf } from '@/permissions/sites';
import type { Asked } from '@/schema/entries';
import type { Line, ToolFailure } from '@/schema/envelope';
import type { Reach, Reason } from '@/schema/policy';
import type { Settings } from '@/schema/settings';
import { ToolError } from '@/schema/tool-error';
import { t } from '@/schema/words';
import { parseArguments } from './arguments';
import { isConsented, isSameTarget, wasOnCard } from './consent';
import { failureOf, mayHaveActed, OUTCOME_UNKNOWN } from './failures';
import type { OpenCall } from './path';
import type { Run } from './run';
import { offeredTools } from './setup';
import { surroundingsOf } from './surroundings';
import type { Tool } from './tool';

export interface Ready {
  kind: 'ready';
  open: OpenCall;
  tool: Tool;
  input: unknown;
  reach: Reach;
  line: Line;
}
export type Plan =
  | Ready
  | (Omit<Ready, 'kind'> & { kind: 'ask'; asked: Asked; patterns: string[] })
  | { kind: 'fail'; open: OpenCall; line: Line; error: ToolFailure };

export interface Circumstances {
  settings: Settings;
  seen: Seen;
  grants: Grants;
}

const MOST_HOPS = 10;
const MOST_STARTS = 3;

// None names the site: the model must not learn even that much about a blocked one.
const DENIALS: Record<Denial, string> = {
  tool_off: 'The user has switched this tool off. Do without it.',
  not_web: 'Only http and https addresses can be used.',
  blocked: "The user does not allow this on that site. Do not try again; they can change it in Sidehand's settings.",
  secret_field: 'Passwords, cards and one-time codes are for the user alone. Ask them to fill this field.',
  private_network:
    'That address is on a private network, and the user has not typed or opened it. Ask them to, if they want it read.',
};

export async function planCall(run: Run, open: OpenCall, circumstances: Circumstances): Promise<Plan> {
  const { call, starts, approval, hops } = open;
  const tool = run.tools.find(({ name }) => name === call.name);
  let line: Line = starts.at(-1)?.line ?? approval?.asked.line ?? { lead: tool?.title ?? t('Unknown tool') };
  // Whatever keeps a call that had begun from going on, the model must not hear that nothing was done.
  const fail = (error: ToolFailure): Plan => ({
    kind: 'fail',
    open,
    line,
    error: mayHaveActed(open, tool) ? OUTCOME_UNKNOWN.failure : error,
  });
  try {
    if (!tool) {
      const names = offeredTools(run.tools, circumstances.settings).map(({ name }) => name);
      throw new ToolError('unknown_tool', `There is no such tool. Use one of: ${names.join(', ')}.`);
    }
    refuseLostCause(open, tool);
    const parsed = parseArguments(call, tool.input);
    if (!parsed.ok) return fail(parsed.error);

    const reach = await tool.reach(parsed.value, surroundingsOf(run, circumstances.settings, hops.at(-1)));
    line = tool.describe(parsed.value, reach);
    const reasons = await reasonsToAsk(run, open, tool, reach, circumstances);
    const ready: Ready = { kind: 'ready', open, tool, input: parsed.value, reach, line };
    if (reasons.length === 0) return ready;
    const patterns = sitesTouched(reach).flatMap(
      reach.address && !reach.tab ? hostPatternsWithTwins : (site) => [hostPattern(site)],
    );
    return { ...ready, kind: 'ask', asked: { callId: call.id, tool: tool.name, line, reach, reasons }, patterns };
  } catch (error) {
    return fail(failureOf(error, run));
  }
}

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

const sitesTouched = ({ site, sends, storedId }: Reach): string[] =>
  storedId ? [] : [...new Set([site ?? [], sends?.to ?? []].flat().filter(siteOf))];

/** Runs again after an answer, because the rules and the page may both have changed while the card waited. */
async function reasonsToAsk(
  run: Run,
  open: OpenCall,
  tool: Tool,
  reach: Reach,
  { seen, grants }: Circumstances,
): Promise<Reason[]> {
  const judged = {
    tool: tool.name,
    level: levelOf(tool.level, reach),
    reach,
    consented: isConsented(run.journal.path(), open, reach),
    redirectedFrom: open.hops[0]?.from?.reach.address,
  };
  const decision = decide(judged, seen, grants);
  if (decision.verdict === 'deny') throw new ToolError('denied', DENIALS[decision.denial]);
  // What a resumed call sends has been sent already.
  const reasons = decision.verdict === 'ask' && !open.progress ? decision.reasons : [];

  const approved = open.approval?.asked;
  if (approved && !isSameTarget(approved, reach)) {
    const message =
      'The page or the tool changed while the approval waited, so it is void and nothing was done. Call again if it is still wanted.';
    throw new ToolError('page_changed', message, { retryable: true });
  }
  if (reasons.some((reason) => !approved || !wasOnCard(approved, reason))) return reasons;

  const patterns = sitesTouched(reach).map(hostPattern);
  if (patterns.length === 0 || (await run.browser.hasAccess(patterns))) return [];
  if (!approved) return [{ kind: 'browser' }];
  throw new ToolError(
    'no_access',
    "The browser's own permission for this site was not given. Ask the user whether to try again.",
    { retryable: true },
  );
}
