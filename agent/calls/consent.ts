import type { Step } from '@/schema/acting/acting';
// When the user has already agreed to a call, without a standing grant.

import { pageOf } from '@/lib/fragment';
import { addressesTypedIn } from '@/permissions/seen';
import { covers } from '@/permissions/sites';
import type { OpenCall } from '@/schema/journal/calls';
import type { Asked } from '@/schema/journal/entries';
import { lastOf, type Path, since } from '@/schema/journal/path';
import type { Reach, Reason } from '@/schema/policy';
import { ToolError } from '@/schema/tool-error';
import type { Drafted } from './draft-call';

export function isConsented(path: Path, { call, hops }: OpenCall, reach: Reach): boolean {
  const { site, storedId } = reach;
  // A hop within the site tells it nothing that the first request did not.
  const from = hops.at(-1)?.from?.reach.site;
  if (hops.length > 0) return from !== undefined && site !== undefined && covers(from, site);
  if (isUsersOwnRewrite(path, call.id)) return true;
  return isUsersOwnRead(path, call.id, reach) || (storedId !== undefined && wasReadOnce(path, storedId));
}

/** That call can reach only the field that the user right-clicked, and only in the document that held it then. */
export const isUsersOwnRewrite = (path: Path, callId: string): boolean =>
  lastOf(path, 'user')?.rewrite === true && madeByUser(path, callId);

/** The consent is for the page that the user attached or named, not for wherever its tab has gone since. */
function isUsersOwnRead(path: Path, callId: string, { site, tab }: Reach): boolean {
  const user = lastOf(path, 'user');
  if (!user || !madeByUser(path, callId)) return false;
  if (!tab) return !site || addressesTypedIn(user).some((named) => covers(named, site));
  return user.attachments.some((each) => each.kind === 'tab' && pageOf(each.tab.url) === pageOf(tab.url));
}

/** A recipe's or a schedule's call, or one written by hand, is judged like the model's. */
const madeByUser = (path: Path, callId: string): boolean =>
  !lastOf(path, 'user')?.recipe &&
  !lastOf(path, 'user')?.scheduled &&
  !lastOf(path, 'user')?.call &&
  since(path, 'user').some(
    (entry) =>
      entry.type === 'assistant' && entry.byUser && !entry.lookUp && entry.calls.some(({ id }) => id === callId),
  );

/** One read covers all of its parts. A read under a grant does not count, so that revoking the grant stops the rest. */
function wasReadOnce(path: Path, callId: string): boolean {
  const run = since(path, 'user');
  const cards = run.flatMap((entry) =>
    entry.type === 'question' && entry.asked.some((asked) => asked.callId === callId) ? entry.id : [],
  );
  return (
    madeByUser(path, callId) ||
    run.some(
      (entry) =>
        entry.type === 'answer' &&
        entry.choice === 'once' &&
        cards.includes(entry.questionId) &&
        !entry.except?.includes(callId),
    )
  );
}

/** A page's title and anchor change by themselves, and neither changes what the user approved. */
const fingerprint = ({ tab, ...reach }: Reach): string =>
  JSON.stringify([reach, tab?.id, tab && pageOf(tab.url), tab?.documentId]);

/** Whether the user approves of what the page or the table holds, and not merely of the place. */
export const isAboutContent = ({ reasons }: Asked): boolean =>
  reasons.some(({ kind }) => kind === 'dangerous' || kind === 'unknown' || kind === 'other_page');

const sending = ({ address, sends, definition }: Reach): string => JSON.stringify([address, sends, definition]);

/** What the user approved of this call, if that still holds. Only the step's own earlier calls may change its target. */
export function approvalOf({ open, reach, askedEarly }: Drafted): Asked | undefined {
  const asked = open.approval?.asked;
  if (!asked || fingerprint(asked.reach) === fingerprint(reach)) return asked;
  if (askedEarly) return !isAboutContent(asked) && sending(asked.reach) === sending(reach) ? asked : undefined;
  const message =
    'The page, a value in it or the tool changed while the approval waited, so it is void and nothing was done. Call again if it is still wanted.';
  throw new ToolError('page_changed', message, { retryable: true });
}

export const wasOnCard = (asked: Asked, reason: Reason): boolean =>
  asked.reasons.some((shown) => JSON.stringify(shown) === JSON.stringify(reason));

/** As a card shows it. Nothing if it sends a secret value, which no card can vouch for. */
function asShown({ action, target, file }: Step): string | undefined {
  if (!target || target.form?.holds.some(({ value }) => value === undefined)) return undefined;
  const { element: _, form, onto, ...shown } = target;
  return JSON.stringify([action, shown, form?.holds, onto?.name, file]);
}

/** The call's own action has loaded the page again, and what is left to do is just what a card showed. */
function isAsApproved(approved: Reach, doneSince: number, { tab, detail }: Reach): boolean {
  const shown = approved.detail?.steps?.slice(doneSince) ?? [];
  const isSamePage = tab && approved.tab?.id === tab.id && pageOf(approved.tab.url) === pageOf(tab.url);
  const isShown = (step: Step, place: number): boolean =>
    step.pending ||
    (shown[place] !== undefined && asShown(step) !== undefined && asShown(step) === asShown(shown[place]));
  return Boolean(isSamePage && doneSince > 0 && detail?.steps?.every(isShown));
}

/** A call's first card lists all that it will enter, so its later legs need not ask about the same site and sources. */
export const wasSettled = ({ legs }: OpenCall, reason: Reason, reach: Reach): boolean =>
  legs.some(({ approved }, place) => {
    if (!approved || !wasOnCard(approved, reason)) return false;
    const doneSince = (legs.at(-1)?.done.length ?? 0) - (legs[place - 1]?.done.length ?? 0);
    return reason.kind === 'site' || reason.kind === 'flow' || isAsApproved(approved.reach, doneSince, reach);
  });
