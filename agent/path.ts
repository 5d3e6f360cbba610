// Questions that several parts of the loop ask of a chat's entries.
import { pathTo } from '@/schema/journal/branches';
import type { Asked, Entry, EntryOf } from '@/schema/journal/entries';
import type { Call } from '@/schema/model';
import type { Choice, Reach } from '@/schema/policy';
import { parseSlashCommand } from '@/schema/slash-commands';

export type Path = readonly Entry[];

export const lastOf = <Type extends Entry['type']>(path: Path, type: Type): EntryOf<Type> | undefined =>
  path.findLast((entry): entry is EntryOf<Type> => entry.type === type);

/** The entries after the latest one of these types. */
export const since = (path: Path, ...types: Entry['type'][]): Path =>
  path.slice(path.findLastIndex((entry) => types.includes(entry.type)) + 1);

/** All that the model knew when it wrote the latest calls: none of their results. */
export const beforeThisStep = (path: Path): Path =>
  path.slice(
    0,
    path.findLastIndex((entry) => entry.type === 'assistant'),
  );

/** A run that paused or failed can be continued. */
export const isResumable = (entry: Entry | undefined): entry is EntryOf<'end'> =>
  entry?.type === 'end' && (entry.outcome === 'paused' || entry.outcome === 'failed');

export const isUnfinished = (path: Path): boolean => path.length > 0 && path.at(-1)?.type !== 'end';

/** A recipe runs by itself until a `continue` entry hands it to the model. */
export const isReplaying = (path: Path): boolean =>
  lastOf(path, 'user')?.recipe !== undefined && !lastOf(since(path, 'user'), 'continue');

/** False if the latest message runs tools and nothing else: a slash command, a call by hand or a recipe. */
export function needsModel(path: Path): boolean {
  const user = lastOf(path, 'user');
  if (user?.call || isReplaying(path)) return false;
  const slash = parseSlashCommand(user?.text ?? '');
  return !slash || 'prompt' in slash.command.does;
}

/** A call of the latest step that has no result yet. A redirect starts its approval and its `starts` afresh. */
export interface OpenCall {
  call: Call;
  starts: EntryOf<'started'>[];
  progress?: EntryOf<'progress'>;
  approval?: { asked: Asked; choice: Choice };
  hops: { from: EntryOf<'started'> | undefined; address: string; tabId?: number }[];
}

export function openCalls(path: Path): OpenCall[] {
  const calls = lastOf(path, 'assistant')?.calls ?? [];
  const open = new Map<string, OpenCall>(calls.map((call) => [call.id, { call, starts: [], hops: [] }]));
  let onCard: Asked[] = [];
  for (const entry of since(path, 'assistant')) {
    if (entry.type === 'result') open.delete(entry.envelope.toolCallId);
    if (entry.type === 'started') open.get(entry.callId)?.starts.push(entry);
    if (entry.type === 'progress') Object.assign(open.get(entry.callId) ?? {}, { progress: entry });
    if (entry.type === 'question') onCard = entry.asked;
    if (entry.type === 'answer') {
      for (const asked of onCard) {
        const state = open.get(asked.callId);
        if (state) state.approval = { asked, choice: entry.choice };
      }
    }
    if (entry.type === 'redirect') {
      const state = open.get(entry.callId);
      const hop = { from: state?.starts.at(-1), address: entry.address, tabId: entry.tabId };
      if (state) open.set(entry.callId, { call: state.call, starts: [], hops: [...state.hops, hop] });
    }
  }
  return [...open.values()];
}

/** Of all of a chat's entries. A paused run keeps its calls open while another version is shown. */
export function openOnAnyBranch(all: Path): OpenCall[] {
  const parents = new Set(all.map(({ parentId }) => parentId));
  return all.filter(({ id }) => !parents.has(id)).flatMap(({ id }) => openCalls(pathTo(all, id)));
}

/** Set once a call has been handed to a sub-agent. */
export const roleOf = ({ starts }: OpenCall): Reach['delegates'] => starts.at(-1)?.reach.delegates;

export interface Step {
  assistant: EntryOf<'assistant'>;
  results: EntryOf<'result'>[];
}

/** Each reply with the results of its calls. */
export function stepsIn(path: Path): Step[] {
  const steps: Step[] = [];
  for (const entry of path) {
    if (entry.type === 'assistant') steps.push({ assistant: entry, results: [] });
    if (entry.type === 'result') steps.at(-1)?.results.push(entry);
  }
  return steps;
}
