import { unlessAborted } from '@/lib/abort';
import { siteOf } from '@/permissions/sites';
import { openCalls } from '@/schema/journal/calls';
import type { QueuedMessage } from '@/schema/journal/chat';
import { type Attachment, type Entry, type Fact, Wishes } from '@/schema/journal/entries';
import { isResumable } from '@/schema/journal/run-state';
import type { Call } from '@/schema/model';
import { ATTACHMENT_SCHEME, shortId } from '@/schema/names';
import { pagesRead, parseSlashCommand } from '@/schema/slash-commands';
import { describeNotes, describeTable } from '@/schema/tables/names';
import { unfinishedResults } from './calls/cut-short';
import { markUnlessBlocked } from './calls/meant-page';
import { ownCall } from './calls/own-call';
import { cancelRemoteTasks } from './remote-tasks';
import type { Run } from './run';

/** Starts a run with the oldest waiting message. False if there is none. */
export async function takeMessage(run: Run): Promise<boolean> {
  const { store, journal, browser, builtInTools, now, signal } = run;
  const [queue, rules] = await Promise.all([store.queued(journal.chatId), store.rules()]);
  const [message] = queue;
  if (!message || awaitsContinue(journal.path().at(-1), queue)) return false;
  signal.throwIfAborted();

  const { text, replaces } = message;
  const shown = message.tab && (await markUnlessBlocked(message.tab.url, rules));
  // Another version of a message means the page that the first one meant.
  const first = journal.all().find(({ id }) => id === replaces);
  const page = first?.type === 'user' ? first.tab?.page : shown;
  const tab = message.tab && { id: message.tab.id, ...(shown && { site: siteOf(message.tab.url), page }) };
  const { attachments, calls } = usersOwnCalls(message, shown !== undefined && shown === page);
  const leftRunning = await unlessAborted(signal, () => cancelRemoteTasks(run, openCalls(journal.path())));
  // A run that paused keeps its agents' calls open for Continue, and the user has moved on.
  const abandoned = replaces ? [] : unfinishedResults(journal.path(), builtInTools, 'stopped');
  const facts: Fact[] = abandoned.length > 0 ? [...abandoned, { type: 'end', outcome: 'stopped' }] : [];
  const { language } = browser;
  facts.push({
    type: 'user',
    ...Wishes.parse(message),
    text,
    attachments: await Promise.all(attachments.map((each) => outlined(each, run))),
    tab,
    localTime: localTime(now()),
    language,
    leftRunning,
  });
  if (calls.length > 0) facts.push({ type: 'assistant', text: '', calls, byUser: true });
  await journal.append(facts, { dequeue: message.id, replaces });
  return true;
}

/** A run that paused or failed keeps its Continue or Retry, until the user has seen that and sends something more. */
function awaitsContinue(last: Entry | undefined, queue: QueuedMessage[]): boolean {
  return isResumable(last) && queue.every(({ afterSeq = 0 }) => afterSeq < last.seq);
}

function localTime(time: number): string {
  const weekday = new Date(time).toLocaleString('en', { weekday: 'short' });
  // Swedish dates are ISO 8601.
  const stamp = new Date(time).toLocaleString('sv', { dateStyle: 'short', timeStyle: 'short' });
  return `${weekday} ${stamp} ${Intl.DateTimeFormat().resolvedOptions().timeZone}`;
}

const NOTES_CHARACTERS = 4000;

async function outlined(attachment: Attachment, { browser }: Run): Promise<Attachment> {
  if (attachment.kind !== 'table') return attachment;
  const table = (await browser.lookups.tables.all()).find(({ name }) => name === attachment.name);
  return { ...attachment, outline: table && describeTable(table) + describeNotes(table, NOTES_CHARACTERS) };
}

function readOf(attachment: Attachment): Call[] {
  if (attachment.kind === 'tab') return [ownCall('read_page', { tab: attachment.tab.id })];
  return attachment.kind === 'file' ? [ownCall('read_page', { url: ATTACHMENT_SCHEME + attachment.id })] : [];
}

/** Slash commands and attachments become ordinary calls, so they take the same path as the model's. */
function usersOwnCalls(
  { text, attachments, tab, call }: QueuedMessage,
  showsMeantPage: boolean,
): { attachments: Attachment[]; calls: Call[] } {
  if (call) return { attachments, calls: [{ id: shortId(), ...call }] };
  const { named, current } = pagesRead(text, attachments);
  if (current) {
    return {
      attachments: tab && showsMeantPage ? [...attachments, { kind: 'tab', tab }] : attachments,
      calls: [ownCall('read_page', { tab: tab?.id })],
    };
  }
  const reads = attachments.flatMap(readOf);
  const { command, rest } = parseSlashCommand(text) ?? {};
  if (command && 'tool' in command.does && command.name !== 'read')
    return { attachments, calls: [ownCall(command.does.tool, { [command.does.parameter]: rest }), ...reads] };
  const pages = named.map((url) => ownCall('read_page', { url }));
  return { attachments, calls: command?.name === 'read' ? [...pages, ...reads] : [...reads, ...pages] };
}
