// The middle of the one path that every call takes: the policy, and the user's approval.

import type { Run } from '@/agent/run';
import { t } from '@/lib/words';
import { type Denial, decide, levelOf } from '@/permissions/decide';
import type { Grants } from '@/permissions/grants';
import type { Seen } from '@/permissions/seen';
import { hostPattern, hostPatternsWithTwins, siteOf } from '@/permissions/sites';
import type { Asked } from '@/schema/journal/entries';
import type { Reach, Reason } from '@/schema/policy';
import type { Settings } from '@/schema/settings';
import { ToolError } from '@/schema/tool-error';
import { approvalOf, isConsented, isUsersOwnRewrite, wasOnCard, wasSettled } from './consent';
import { type Drafted, type Failed, failed } from './draft-call';
import { failureOf } from './failures';
import { isOtherPage } from './meant-page';

export interface Asking extends Omit<Drafted, 'kind'> {
  kind: 'asking';
  asked: Asked;
  /** The host permissions that its approval needs. */
  patterns: string[];
}

export interface StepContext {
  settings: Settings;
  seen: Seen;
  grants: Grants;
  /** The calls of this step. */
  step: Drafted[];
  /** The tabs that other chats and sub-agents are working in. */
  tabsInUse: number[];
}

const TAB_IN_USE = new ToolError(
  'tab_in_use',
  'Another chat or sub-agent is working in that tab, so nothing was done. Open the page in a new tab with open_page, or tell the user.',
  { retryable: true },
);

// None names the site: the model must not learn even that much about a blocked one.
const DENIALS: Record<Denial, string> = {
  tool_off: 'The user has switched this tool off. Do without it.',
  not_web: 'Only http and https addresses can be used.',
  blocked: "The user does not allow this on that site. Do not try again; they can change it in Sidehand's settings.",
  secret_field: 'Passwords, cards and one-time codes are for the user alone. Ask them to fill this field.',
  private_network:
    'That address is on a private network, and the user has not typed or opened it. Ask them to, if they want it read.',
};

const DENIALS_FOR_USER: Partial<Record<Denial, string>> = {
  not_web: t('Only web pages can be read by their address. Give one that starts with https://, or attach the file.'),
  secret_field: t('Sidehand never fills in passwords, cards or one-time codes. Fill in that field yourself.'),
  private_network: t('That address leads to a private network. Open it in a tab and read it there.'),
};

const sitesTouched = ({ site, sends, storedId }: Reach): string[] =>
  storedId ? [] : [...new Set([site ?? [], sends?.to ?? []].flat().filter(siteOf))];

/** Runs again after an answer, because the rules and the page may both have changed while the card waited. */
async function reasonsToAsk(
  run: Run,
  draft: Drafted,
  { seen, grants, step, tabsInUse }: StepContext,
): Promise<Reason[]> {
  const { open, tool, reach } = draft;
  const judged = {
    tool: tool.name,
    level: levelOf(tool.level, reach),
    reach,
    consented: isConsented(run.journal.path(), open, reach),
    otherPage: !draft.tabWillChange && (await isOtherPage(run, reach)),
    redirectedFrom: open.hops[0]?.from?.reach.address,
    alongside: step.flatMap((each) => (each.tool === tool ? (each.reach.sends?.text ?? []) : [])),
  };
  const decision = decide(judged, seen, grants);
  if (decision.verdict === 'deny')
    throw new ToolError('denied', DENIALS[decision.denial], { forUser: DENIALS_FOR_USER[decision.denial] });
  if ((tool.writesToSites || reach.turnsPages) && reach.tab && tabsInUse.includes(reach.tab.id)) throw TAB_IN_USE;
  // What a resumed call sends has been sent already.
  const unanswered =
    decision.verdict === 'ask' && !open.progress
      ? decision.reasons.filter((each) => !wasSettled(open, each, reach))
      : [];
  const reasons = run.beyondJob?.(reach, unanswered) ?? unanswered;

  const approved = approvalOf(draft);
  if (reasons.some((reason) => !approved || !wasOnCard(approved, reason))) return reasons;

  // The click in the menu has given access to the tab.
  if (isUsersOwnRewrite(run.journal.path(), open.call.id)) return [];
  const patterns = sitesTouched(reach).map(hostPattern);
  if (patterns.length === 0 || (await run.browser.hasAccess(patterns))) return [];
  if (!approved || draft.askedEarly) return [{ kind: 'browser' }];
  throw new ToolError(
    'no_access',
    "The browser's own permission for this site was not given. Ask the user whether to try again.",
    { retryable: true },
  );
}

/** Gives the draft back if it may run. */
export async function judgeCall(run: Run, draft: Drafted, context: StepContext): Promise<Drafted | Asking | Failed> {
  const { open, tool, line, reach } = draft;
  try {
    const reasons = await reasonsToAsk(run, draft, context);
    if (reasons.length === 0) return draft;
    const patterns = sitesTouched(reach).flatMap(
      reach.address || reach.job ? hostPatternsWithTwins : (site) => [hostPattern(site)],
    );
    return {
      ...draft,
      kind: 'asking',
      asked: { callId: open.call.id, tool: tool.name, line, reach, reasons },
      patterns,
    };
  } catch (error) {
    return failed(draft, failureOf(error, run));
  }
}
