import type { ChatState, Journal } from '@/schema/chat';
import type { Entry, Fact } from '@/schema/entries';
import { shortId } from '@/schema/names';
import { db } from './database';
import { withoutKeys } from './keys';
import { entriesAfter } from './queries';

function stateAfter(state: ChatState, { type }: Fact): ChatState {
  if (type === 'end') return 'idle';
  if (type === 'question') return 'waiting';
  return type === 'user' || type === 'continue' || type === 'answer' ? 'working' : state;
}

export async function readPath(chatId: string): Promise<{ path: Entry[]; seq: number; state: ChatState }> {
  const [chat, entries] = await db.transaction('r', db.chats, db.entries, () =>
    Promise.all([db.chats.get(chatId), entriesAfter(chatId, 0)]),
  );
  const byId = new Map(entries.map((entry) => [entry.id, entry]));
  const path: Entry[] = [];
  for (let entry = byId.get(chat?.headId ?? ''); entry; entry = byId.get(entry.parentId ?? '')) path.push(entry);
  return { path: path.reverse(), seq: chat?.seq ?? 0, state: chat?.state ?? 'idle' };
}

/** Reads the chat once and then keeps up with its own appends, which is sound because there is one writer. */
export async function openJournal(chatId: string, onStateChange: () => void): Promise<Journal> {
  let { path, seq, state } = await readPath(chatId);
  let appending: Promise<unknown> = Promise.resolve();

  async function append(facts: Fact[], dequeue: number | undefined): Promise<void> {
    if (facts.length === 0) return;
    const time = Date.now();
    const next = facts.reduce(stateAfter, state);
    const entries = await db.transaction('rw', db.chats, db.entries, db.queue, db.keys, async () => {
      const [masked, chat, queued] = await Promise.all([
        withoutKeys(facts),
        db.chats.get(chatId),
        dequeue === undefined || db.queue.get(dequeue),
      ]);
      if (!chat) throw new Error('The chat has been deleted.');
      // The user took the message back at the last moment.
      if (!queued) return [];
      let parentId = chat.headId;
      const placed = masked.map((fact, index): Entry => {
        const entry = { ...fact, id: shortId(), chatId, parentId, seq: seq + index + 1, time };
        parentId = entry.id;
        return entry;
      });
      await Promise.all([
        db.entries.bulkAdd(placed),
        db.chats.put({ ...chat, headId: parentId, seq: seq + placed.length, state: next, updatedAt: time }),
        dequeue !== undefined && db.queue.delete(dequeue),
      ]);
      return placed;
    });
    if (entries.length === 0) return;
    // A new array, so that a path that was handed out never changes.
    path = path.concat(entries);
    seq += entries.length;
    const changed = next !== state;
    state = next;
    if (changed) onStateChange();
  }

  return {
    chatId,
    path: () => path,
    append(facts, options) {
      const done = appending.then(() => append(facts, options?.dequeue));
      appending = done.catch(() => {});
      return done;
    },
  };
}
