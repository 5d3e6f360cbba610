import { Dexie } from 'dexie';
import type { ChatState, Journal } from '@/schema/chat';
import type { Entry, Fact } from '@/schema/entries';
import { shortId } from '@/schema/names';
import { cached } from './cached';
import { db } from './database';
import { jsonWithout, keySpellings } from './keys';
import { entriesAfter } from './queries';

const spellings = cached(db.keys, keySpellings);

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
    let parentId = path.at(-1)?.id ?? null;
    const masked: Fact[] = JSON.parse(jsonWithout(await spellings(), facts));
    const entries = masked.map((fact, index): Entry => {
      const entry = { ...fact, id: shortId(), chatId, parentId, seq: seq + index + 1, time };
      parentId = entry.id;
      return entry;
    });
    const head = { headId: parentId, seq: seq + entries.length, state: next, updatedAt: time };
    // Every step makes four appends, so this waits for the database as few times as it can.
    const store = (): Promise<boolean> =>
      Dexie.Promise.all([db.chats.get(chatId), db.entries.bulkAdd(entries)]).then(([chat]) => {
        if (!chat) throw new Error('The chat has been deleted.');
        return db.chats.put({ ...chat, ...head }).then(() => true);
      });
    const stored = await (dequeue === undefined
      ? db.transaction('rw', db.chats, db.entries, store)
      : // The user may have taken the message back at the last moment.
        db.transaction(
          'rw',
          db.chats,
          db.entries,
          db.queue,
          async () => (await db.queue.where({ id: dequeue }).delete()) > 0 && store(),
        ));
    if (!stored) return;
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
