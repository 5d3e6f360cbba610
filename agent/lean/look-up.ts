// A small model answers best with the text before it, so code reads what the question is about, where that needs no card.
import { ownCall } from '@/agent/calls/own-call';
import type { Run } from '@/agent/run';
import { isGranted } from '@/permissions/grants';
import { hostPattern } from '@/permissions/sites';
import type { EntryOf, FactOf } from '@/schema/journal/entries';
import { lastOf, type Path, since } from '@/schema/journal/path';
import type { ToolSpec } from '@/schema/model';
import { ATTACHMENT_SCHEME } from '@/schema/names';
import type { Settings } from '@/schema/settings';
import { parseSlashCommand } from '@/schema/slash-commands';
import { cuesIn } from './cues';
import { READ_TAB } from './forms';
import { askedIn } from './offer';
import { keywordsOf } from './relevance';

const LONGEST_QUESTION = 600;

/** What to pick passages by. Nothing where the text is wanted from its start, as for a summary. */
export function questionIn(path: Path): string | undefined {
  const user = lastOf(path, 'user');
  if (!user) return undefined;
  const asked = parseSlashCommand(user.text)?.rest.slice(0, LONGEST_QUESTION) ?? askedIn(user);
  const isForWhole = cuesIn(asked).has('whole') || /^\s*\/translate/i.test(user.text);
  return (!isForWhole && keywordsOf(asked).join(' ')) || undefined;
}

async function mayRead(
  { store, journal, browser }: Run,
  site: string,
  { toolsOff, readPublicPages }: Settings,
): Promise<boolean> {
  const [rules, chat] = await Promise.all([store.rules(), store.chatGrants(journal.chatId)]);
  const grants = { rules, chat, toolsOff, readPublicPages, writingTools: [] };
  return (
    isGranted(site, { tool: READ_TAB.name, level: 'read', reach: { site } }, grants) &&
    browser.hasAccess([hostPattern(site)])
  );
}

/** The read that goes before the run's first request, if the message calls for the page, or is a question that calls for no tool. */
export async function lookUp(
  run: Run,
  called: ToolSpec[],
  settings: Settings,
): Promise<FactOf<'assistant'> | undefined> {
  const path = run.journal.path();
  const user = lastOf(path, 'user');
  if (!user || user.attachments.length > 0 || since(path, 'user').some(({ type }) => type === 'assistant'))
    return undefined;
  if (called.some((tool) => tool !== READ_TAB) || settings.toolsOff.includes(READ_TAB.name)) return undefined;

  const cues = cuesIn(askedIn(user));
  if (called.length === 0 && !cues.has('question') && !cues.has('whole') && !cues.has('page')) return undefined;

  // Earlier results are not sent again, so a question on attached files reads them afresh.
  const attached = path.findLast(
    (entry): entry is EntryOf<'user'> => entry.type === 'user' && entry.attachments.length > 0,
  );
  const files = (attached?.attachments ?? []).flatMap((each) =>
    each.kind === 'file' ? { url: ATTACHMENT_SCHEME + each.id } : [],
  );
  const { site } = user.tab ?? {};
  const reads =
    files.length > 0 && !cues.has('site') ? files : site && (await mayRead(run, site, settings)) ? [{}] : [];
  const calls = reads.map((input) => ownCall(READ_TAB.name, input));
  return calls.length > 0 ? { type: 'assistant', text: '', calls, byUser: true, lookUp: true } : undefined;
}
