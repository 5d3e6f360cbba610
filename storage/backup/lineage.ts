// Checks that a chat's entries form the tree that the loop would have written. A call that a file leaves open
// would run at the user's next click, on an approval that only the file vouches for.
import type { Entry } from '@/schema/journal/entries';
import { need } from './read';

/** An entry that another may follow. */
interface Tip {
  isEnd: boolean;
  thread?: string;
  /** The calls that have no result up to here, and whether a sub-agent or a remote agent has each. */
  open: ReadonlyMap<string, boolean>;
}

function openAfter(before: Tip['open'], entry: Entry): Tip['open'] {
  if (entry.type === 'assistant') return new Map(entry.calls.map(({ id }) => [id, false]));
  const open = new Map(before);
  if (entry.type === 'result') open.delete(entry.envelope.toolCallId);
  if ((entry.type === 'started' || entry.type === 'redirect') && open.has(entry.callId))
    open.set(entry.callId, entry.type === 'started' && Boolean(entry.reach.delegates));
  if (entry.type === 'progress' && open.has(entry.callId)) open.set(entry.callId, true);
  return open;
}

export class Lineage {
  /** The leaves, and the ends of runs, since an edited message branches off there. */
  private readonly tips = new Map<string | null, Tip>();
  private readonly threadHeads = new Map<string, string>();

  add(entry: Entry): void {
    const { id, parentId, thread } = entry;
    const parent = this.tips.get(parentId);
    const follows = thread
      ? parentId === (this.threadHeads.get(thread) ?? null)
      : parentId === null || (parent && !parent.thread);
    need(follows, 'a chat is out of order');

    const open = openAfter(parent?.open ?? new Map(), entry);
    const isEnd = entry.type === 'end';
    // A pause leaves those open: Continue follows them, and never sends them again.
    need(!isEnd || [...open.values()].every(Boolean), 'a call has no result');
    if (!parent?.isEnd) this.tips.delete(parentId);
    this.tips.set(id, { isEnd, thread, open });
    if (thread) this.threadHeads.set(thread, id);
  }

  /** A restore ends the run at the head and those of sub-agents. Any other would start when its branch is shown. */
  fits(headId: string | null): boolean {
    const head = this.tips.get(headId);
    const isAtRest = [...this.tips.values()].every((tip) => tip === head || tip.isEnd || tip.thread);
    return isAtRest && (head ? !head.thread : this.tips.size === 0 && headId === null);
  }

  hasUnfinishedThread(): boolean {
    return [...this.tips.values()].some(({ thread, isEnd }) => thread && !isEnd);
  }
}
