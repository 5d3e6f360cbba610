// A message means the page that a tab showed when it was written, not whatever the user opens in that tab afterwards.

import type { Run } from '@/agent/run';
import { threadsUnder } from '@/agent/threads';
import { sha256 } from '@/lib/digest';
import { pageOf } from '@/lib/fragment';
import { isBlocked } from '@/permissions/rules';
import { siteOf } from '@/permissions/sites';
import type { Entry, EntryOf } from '@/schema/journal/entries';
import { changesThings } from '@/schema/levels';
import type { Reach, SiteRule } from '@/schema/policy';

/** Tells a page again without storing the address of one that may never be read. */
const pageMark = async (url: string): Promise<string> => (await sha256(pageOf(url))).toString('hex', 0, 8);

export async function markUnlessBlocked(url: string, rules: SiteRule[]): Promise<string | undefined> {
  const site = siteOf(url);
  return site && !isBlocked(rules, site) ? pageMark(url) : undefined;
}

const attachedPages = ({ attachments }: EntryOf<'user'>, tabId: number): string[] =>
  attachments.flatMap((each) => (each.kind === 'tab' && each.tab.id === tabId ? each.tab.url : []));

/** Since the user last had a reason to go elsewhere while the run stood still. */
function isRunsOwnTab(entries: Entry[], tabId: number): boolean {
  const lastRest = entries.findLastIndex(
    ({ type, thread }) => type === 'answer' || (!thread && (type === 'user' || type === 'continue')),
  );
  return entries
    .slice(lastRest + 1)
    .some((entry) =>
      entry.type === 'started'
        ? entry.reach.tab?.id === tabId && changesThings(entry.level)
        : entry.type === 'result' && entry.tabId === tabId,
    );
}

/** Whether a call would use a page that the user did not mean, and that the run has neither used nor led to. */
export async function isOtherPage({ journal, parent }: Run, { tab, address }: Reach): Promise<boolean> {
  // To open an address is not to use the page that it replaces.
  if (!tab || address) return false;
  const chat = parent?.path() ?? journal.path();
  const all = [chat, ...threadsUnder(chat, journal)].flat().sort((a, b) => a.seq - b.seq);
  const user = all
    .filter((entry) => entry.type === 'user')
    .findLast((each) => !each.thread && (each.tab?.id === tab.id || attachedPages(each, tab.id).length > 0));
  const later = all.filter(({ seq }) => seq > (user?.seq ?? 0));
  if (isRunsOwnTab(later, tab.id)) return false;

  const attached = user ? attachedPages(user, tab.id) : [];
  const used = later.flatMap((entry) =>
    entry.type === 'started' && entry.reach.tab?.id === tab.id ? entry.reach.tab.url : [],
  );
  const marks = [
    ...(user && attached.length === 0 ? [user.tab?.page] : []),
    ...(await Promise.all([...new Set([...attached, ...used])].map(pageMark))),
    ...later.flatMap((entry) => ('left' in entry && entry.left?.tabId === tab.id ? entry.left.page : [])),
  ];
  return marks.length > 0 && !marks.includes(await pageMark(tab.url));
}
