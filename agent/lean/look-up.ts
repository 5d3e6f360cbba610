// A small model answers best with the text before it, so code reads what the question is about, where that needs no card.
import { ownCall } from '@/agent/calls/own-call';
import type { Run } from '@/agent/run';
import { isGranted } from '@/permissions/grants';
import { hostPattern } from '@/permissions/sites';
import type { FactOf } from '@/schema/journal/entries';
import { lastOf, type Path, since } from '@/schema/journal/path';
import type { ToolSpec } from '@/schema/model';
import { ATTACHMENT_SCHEME } from '@/schema/names';
import type { Settings } from '@/schema/settings';
import { parseSlashCommand } from '@/schema/slash-commands';
import { cuesIn } from './cues';
import { READ_TAB } from './forms';
import { askedIn } from './offer';

/** What to pick passages by. Nothing where the text is wanted from its start, as for a summary. */
export function questionIn(path: Path): string | undefined {
  const user = lastOf(path, 'user');
  if (!user) return undefined;
  const asked = parseSlashCommand(user.text)?.rest ?? askedIn(user);
  return asked && !cuesIn(asked).has('whole') && !/^\s*\/translate/i.test(user.text) ? asked : undefined;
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

/** The read that goes before the run's first request, if the message calls for the page or for no tool at all. */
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

  // Earlier results are not sent again, so a question on an attached file reads it afresh.
  const content = path.flatMap((entry) => (entry.type === 'user' ? entry.attachments : [])).at(-1);
  const { site } = user.tab ?? {};
  const input =
    content?.kind === 'file' && !cuesIn(askedIn(user)).has('site')
      ? { url: ATTACHMENT_SCHEME + content.id }
      : site && (await mayRead(run, site, settings)) && {};
  return input
    ? { type: 'assistant', text: '', calls: [ownCall(READ_TAB.name, input)], byUser: true, lookUp: true }
    : undefined;
}
