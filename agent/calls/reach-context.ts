import type { Run } from '@/agent/run';
import { knownBeforeThisStep } from '@/agent/threads';
import type { ReachContext } from '@/agent/tool';
import { withoutFragment } from '@/lib/fragment';
import { isPrivateNetwork } from '@/lib/private-network';
import { t } from '@/lib/words';
import { privateSite } from '@/permissions/seen';
import { siteLabel, siteOf, typedAddress } from '@/permissions/sites';
import { idOfFile } from '@/schema/files/chat-files';
import type { OpenCall } from '@/schema/journal/calls';
import { beforeThisStep, lastOf, type Path, since } from '@/schema/journal/path';
import { ACT_TOOL, ATTACHMENT_SCHEME } from '@/schema/names';
import type { Reach, Tab } from '@/schema/policy';
import type { Settings } from '@/schema/settings';
import { ToolError } from '@/schema/tool-error';
import { atHand, filesIn } from './at-hand';

const LOCAL_FILE = new ToolError(
  'unreadable',
  'This tab shows a local file, which extensions may not read. Ask the user to add it with Attach.',
  { forUser: t('Extensions may not read a local file in a tab. Add it with “Attach”.') },
);
const BROWSERS_OWN = new ToolError(
  'unreadable',
  "This tab shows one of the browser's own pages, which extensions may not read. Ask the user to open a web page.",
  { forUser: t("Extensions may not read the browser's own pages. Open a web page and try again.") },
);

export function reachContextOf(
  run: Run,
  settings: Settings,
  { hops, legs }: OpenCall,
): Omit<ReachContext, 'reachOfJob'> {
  const hop = hops.at(-1);
  const { journal, browser, parent } = run;
  const path = beforeThisStep(journal.path());
  const chat = parent?.path() ?? path;
  return {
    ...browser.lookups,
    chatId: journal.chatId,
    settings,
    hop,
    backgroundTab: !parent && lastOf(chat, 'user')?.scheduled ? lastOf(chat, 'user')?.tab?.id : undefined,
    legs,
    language: browser.language,
    async reachOfTab(id = ownTab(journal.path())) {
      if (id === undefined)
        throw new ToolError('no_tab', 'No web page was open. Ask the user to open one, or give an address.');
      const tab = await browser.tab(id);
      if (!tab || (id === lastOf(chat, 'user')?.tab?.id && wasRenumbered(chat, tab)))
        throw new ToolError(
          'no_tab',
          `Tab ${id} is closed or never existed. List the tabs, or ask the user to open the page.`,
        );
      const site = siteOf(tab.url);
      if (site) return { site, tab, source: privateSite(site) };
      throw tab.url.startsWith('file:') ? LOCAL_FILE : BROWSERS_OWN;
    },
    reachOfAddress: async (address) =>
      hop
        ? reachOfFetch(hop.address)
        : address.startsWith(ATTACHMENT_SCHEME)
          ? reachOfFile(knownBeforeThisStep(run), address)
          : reachOfFetch(typedAddress(address)),
    atHand: () => atHand(knownBeforeThisStep(run)),
    preferStored: (reach) => (hop ? undefined : storedCopy(path, reach)) ?? reach,
  };
}

/** The tab that was current when the user wrote, or the one that the run has opened since: never wherever the user has gone. */
export function ownTab(path: Path): number | undefined {
  const moves = since(path, 'user').flatMap((entry) => (entry.type === 'result' ? (entry.tabId ?? []) : []));
  return moves.at(-1) ?? lastOf(path, 'user')?.tab?.id;
}

/** After a browser restart a tab's id may belong to another tab. */
function wasRenumbered(path: Path, { url }: Tab): boolean {
  const restarted = since(path, 'user').some((entry) => entry.type === 'end' && entry.cause === 'restart');
  return restarted && siteOf(url) !== lastOf(path, 'user')?.tab?.site;
}

export function reachOfFetch(address: string): Reach {
  if (!URL.canParse(address))
    throw new ToolError('bad_address', 'That is not an address. Give a whole one, starting with https://.');
  const url = new URL(address);
  if (url.username || url.password)
    throw new ToolError('bad_address', 'An address may not hold a user name or password. Leave them out.');
  url.hash = '';
  const site = siteOf(url.href);
  // The policy denies it.
  if (!site) return { address: url.href };
  return {
    site,
    address: url.href,
    sends: { to: [site], text: url.href },
    source: { id: site, label: siteLabel(site), private: isPrivateNetwork(site) },
  };
}

function reachOfFile(path: Path, address: string): Reach {
  const id = withoutFragment(address.slice(ATTACHMENT_SCHEME.length));
  // A connection's long result is stored like a file, under its call's id.
  const call = path.filter((entry) => entry.type === 'started').find(({ callId }) => callId === id);
  if (call?.reach.connection) return { storedId: id, source: call.reach.source };
  const file = filesIn(path).find((each) => idOfFile(each) === id);
  if (!file) throw new ToolError('no_file', 'No such file is attached to this chat. Ask the user to attach it.');
  // A download is read by whoever may read its site, and acting on a page shows what it holds.
  return { storedId: id, source: file.source, ...(file.site && { site: file.site, like: ACT_TOOL }) };
}

/** Parts must come from one copy, or a page that changes between two reads would lose or repeat text. */
function storedCopy(path: Path, wanted: Reach): Reach | undefined {
  const run = since(path, 'user');
  const started = run.filter((entry) => entry.type === 'started');
  // An action, or a sub-agent, may have changed the page.
  const starts = started.slice(
    started.findLastIndex(({ level, reach }) => reach.delegates || (level !== 'read' && reach.site)) + 1,
  );
  const isSameDocument = ({ tab, address, storedId, detail }: Reach): boolean =>
    !storedId &&
    detail?.view === wanted.detail?.view &&
    (wanted.tab
      ? tab?.id === wanted.tab.id && tab.url === wanted.tab.url && tab.documentId === wanted.tab.documentId
      : wanted.address !== undefined && address === wanted.address);
  const succeeded = new Set(
    run.flatMap((entry) => (entry.type === 'result' && entry.envelope.ok ? entry.envelope.toolCallId : [])),
  );
  const callId = starts.findLast((entry) => succeeded.has(entry.callId) && isSameDocument(entry.reach))?.callId;
  // After redirects, the copy belongs to the last hop's site.
  const origin = starts.findLast((entry) => entry.callId === callId);
  if (!origin) return undefined;
  const { sends, ...reach } = origin.reach;
  return { ...reach, storedId: origin.callId };
}
