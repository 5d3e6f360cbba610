import { onceEach } from '@/lib/once-each';
import { t } from '@/lib/words';
import type { Attachment, Entry, EntryOf } from '@/schema/journal/entries';
import { ATTACHMENT_SCHEME, MEMORIES } from '@/schema/names';
import type { Reach, Source } from '@/schema/policy';
import { TABLE_NAMES } from '@/schema/tables/names';
import { siteLabel, siteOf } from './sites';
import { addressesIn } from './typed';

/** What a chat has seen. It is read from the whole journal, so it survives summaries and restarts. */
export interface Seen {
  /** Empty until the chat holds outside content. */
  sources: Source[];
  typedText: string[];
  typedAddresses: string[];
  /** The addresses that tools returned as links. */
  links: string[];
  /** What tools brought in, with the arguments that asked for it. */
  readings: { sources: Source[]; result: unknown; asked: string }[];
  /** The short names, such as of places, that any branch or sub-agent has sent, oldest first. */
  shortNames: { tool: string; text: string }[];
  /** The sites of the tabs that the user had open in front of them, or attached. */
  openedSites: string[];
  /** The `effectsOf` each call whose outcome is unknown. */
  unknownEffects: string[];
}

export const privateSite = (site: string): Source => ({ id: site, label: siteLabel(site), private: true });

export const fileSource = ({ id, name }: { id: string; name: string }): Source => ({
  id: ATTACHMENT_SCHEME + id,
  label: name,
  private: true,
});

/**
 * How a repeat is recognised. The first is the same thing sent to the same place. The second is any use of the tool
 * there, since an action can be spelt in many ways; it stops counting once the user has approved one.
 */
export const effectsOf = (tool: string, { site, address, sends }: Reach): string[] => [
  JSON.stringify([tool, site, address, sends?.to, sends?.text]),
  JSON.stringify([tool, site]),
];

export function sourcesOf(attachment: Attachment): Source[] {
  // A tab, or a table's rows, are seen when they are read.
  if (attachment.kind === 'tab') return [];
  if (attachment.kind === 'table') return [TABLE_NAMES];
  if (attachment.kind === 'file') return [fileSource(attachment)];
  const site = siteOf((attachment.kind === 'selection' ? attachment.url : attachment.site) ?? '');
  if (site) return [privateSite(site)];
  const name = attachment.kind === 'image' ? attachment.name : t('a selection');
  return [fileSource({ id: name, name })];
}

const typedIn = ({ text, prompt }: EntryOf<'user'>): string => (prompt ? `${text}\n${prompt}` : text);

export const addressesTypedIn = onceEach((entry: EntryOf<'user'>): string[] => addressesIn(typedIn(entry)));

const attachedSites = (entry: EntryOf<'user'>): string[] =>
  entry.attachments.flatMap((attachment) => (attachment.kind === 'tab' ? (siteOf(attachment.tab.url) ?? []) : []));

function unknownEffectsIn(entries: readonly Entry[]): string[] {
  const starts = entries.filter((entry) => entry.type === 'started');
  const results = entries.filter((entry) => entry.type === 'result');
  return results
    .filter(({ envelope }) => !envelope.ok && envelope.error.code === 'outcome_unknown')
    .flatMap(({ envelope: { toolCallId, name }, seq }) => {
      const reach = starts.findLast(({ callId }) => callId === toolCallId)?.reach;
      if (!reach) return [];
      const laterCalls = results
        .filter((later) => later.seq > seq && later.envelope.name === name)
        .map(({ envelope }) => envelope.toolCallId);
      const approvedSince = starts.some(
        (later) => laterCalls.includes(later.callId) && later.seq > seq && later.reach.site === reach.site,
      );
      return effectsOf(name, reach).slice(0, approvedSince ? 1 : 2);
    });
}

/** What the model knows is on its `path`. What may have happened in the world is in `all` branches and threads. */
export function seenIn(path: readonly Entry[], all = path): Seen {
  // A sub-agent's task is not the user's typing.
  const users = path.filter((entry) => entry.type === 'user').filter(({ thread }) => !thread);
  const starts = path.filter((entry) => entry.type === 'started');
  const results = path.filter((entry) => entry.type === 'result');

  const sources = new Map<string, Source>();
  for (const source of [
    ...path.flatMap((entry) => (entry.type === 'setup' ? (entry.sources ?? []) : [])),
    ...users.flatMap((entry) => entry.attachments.flatMap(sourcesOf)),
    // From the start of a call, because even its error may quote the source.
    ...starts.flatMap((entry) => entry.reach.source ?? []),
    ...results.flatMap((entry) => entry.sources),
  ]) {
    if (!sources.get(source.id)?.private) sources.set(source.id, source);
  }

  const calls = new Map(
    all.flatMap((entry) => (entry.type === 'assistant' ? entry.calls : [])).map((call) => [call.id, call]),
  );
  return {
    // The memories need guarding only from outside content.
    sources: sources.size === 1 && sources.has(MEMORIES) ? [] : [...sources.values()],
    typedText: users.map(typedIn),
    typedAddresses: users.flatMap(addressesTypedIn),
    links: results.flatMap((entry) => entry.links),
    readings: results.flatMap(({ envelope, sources }) =>
      envelope.ok && sources.length > 0
        ? { sources, result: envelope.result, asked: calls.get(envelope.toolCallId)?.arguments ?? '' }
        : [],
    ),
    shortNames: all.flatMap((entry) =>
      entry.type === 'started' && entry.reach.sends?.plain === 'always'
        ? { tool: calls.get(entry.callId)?.name ?? '', text: entry.reach.sends.text }
        : [],
    ),
    openedSites: users.flatMap((entry) => [...attachedSites(entry), ...(entry.tab?.site ? [entry.tab.site] : [])]),
    unknownEffects: unknownEffectsIn(all),
  };
}
