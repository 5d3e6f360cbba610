// What has become of each call, for the loop and the panel alike.
import type { Call } from '@/schema/model';
import type { Choice, Reach } from '@/schema/policy';
import { pathTo } from './branches';
import type { Asked, EntryOf } from './entries';
import { beforeThisStep, type Path } from './path';

/** A call on its way to a result. A redirect or a new leg starts its approval and its `starts` afresh. */
export interface OpenCall {
  call: Call;
  starts: EntryOf<'started'>[];
  progress?: EntryOf<'progress'>;
  approval?: { asked: Asked; choice: Choice };
  hops: (Pick<EntryOf<'redirect'>, 'address' | 'tabId' | 'exchanges'> & { from?: EntryOf<'started'> })[];
  legs: (EntryOf<'leg'> & { from?: EntryOf<'started'>; approved?: Asked })[];
}

type CallState = OpenCall & { result?: EntryOf<'result'> };

/** In the order they were made. */
export function callsIn(entries: Path): CallState[] {
  const calls = new Map<string, CallState>();
  const note = (id: string, news: (state: CallState) => Partial<CallState>): void => {
    const state = calls.get(id);
    if (state) Object.assign(state, news(state));
  };
  let onCard: Asked[] = [];
  for (const entry of entries) {
    if (entry.type === 'assistant')
      for (const call of entry.calls) calls.set(call.id, { call, starts: [], hops: [], legs: [] });
    if (entry.type === 'question') onCard = entry.asked;
    if (entry.type === 'answer')
      for (const asked of onCard)
        note(asked.callId, () => ({
          approval: { asked, choice: entry.except?.includes(asked.callId) ? 'deny' : entry.choice },
        }));
    if (entry.type === 'started') note(entry.callId, ({ starts }) => ({ starts: [...starts, entry] }));
    if (entry.type === 'progress') note(entry.callId, () => ({ progress: entry }));
    if (entry.type === 'redirect')
      note(entry.callId, ({ starts, hops }) => ({
        starts: [],
        progress: undefined,
        approval: undefined,
        hops: [...hops, { ...entry, from: starts.at(-1) }],
      }));
    if (entry.type === 'leg')
      note(entry.callId, ({ starts, approval, legs }) => ({
        starts: [],
        approval: undefined,
        legs: [...legs, { ...entry, from: starts.at(-1), approved: approval?.asked }],
      }));
    if (entry.type === 'result') note(entry.envelope.toolCallId, () => ({ result: entry }));
  }
  return [...calls.values()];
}

/** The calls of the latest step that have no result yet. */
export const openCalls = (path: Path): OpenCall[] =>
  callsIn(path.slice(beforeThisStep(path).length)).filter(({ result }) => !result);

/** Of all of a chat's entries. A paused run keeps its calls open while another version is shown. */
export function openOnAnyBranch(all: Path): OpenCall[] {
  const parents = new Set(all.map(({ parentId }) => parentId));
  return all.filter(({ id }) => !parents.has(id)).flatMap(({ id }) => openCalls(pathTo(all, id)));
}

/** Set once a call has been handed to a sub-agent. */
export const roleOf = ({ starts }: OpenCall): Reach['delegates'] => starts.at(-1)?.reach.delegates;
