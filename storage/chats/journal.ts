import { Dexie, type Table } from 'dexie';
import pLimit from 'p-limit';
import { latestUnder, pathTo, threadsIn } from '@/schema/journal/branches';
import type { Chat, Journal, Placing } from '@/schema/journal/chat';
import type { Entry, Fact } from '@/schema/journal/entries';
import { chatState } from '@/schema/journal/run-state';
import { shortId } from '@/schema/names';
import { db } from '@/storage/database';
import { withoutKeys } from '@/storage/keys';
import { entriesAfter } from '@/storage/queries';

const NO_ENTRIES: readonly Entry[] = [];

const readChat = (chatId: string): Promise<[Chat | undefined, Entry[]]> =>
  db.transaction('r', db.chats, db.entries, () => Promise.all([db.chats.get(chatId), entriesAfter(chatId, 0)]));

export async function readPath(chatId: string): Promise<Entry[]> {
  const [chat, entries] = await readChat(chatId);
  return pathTo(entries, chat?.headId);
}

/** The connection whose words a fact may hold. */
function speakerOf(fact: Fact, path: readonly Entry[]): string | undefined {
  const callId = fact.type === 'result' ? fact.envelope.toolCallId : fact.type === 'progress' && fact.callId;
  const started = callId ? path.findLast((entry) => entry.type === 'started' && entry.callId === callId) : undefined;
  return started?.type === 'started' ? started.reach.connection : undefined;
}

interface Rereader {
  reread(changed: Entry[]): Promise<void>;
}

/** Each chat's open journal, which is told of the entries that were rewritten. */
const rereaders = new Map<string, WeakRef<Rereader>>();

/** The one change that is ever made to stored entries. `rewrite` keeps their order, and may read the tables `also`. */
export async function rewriteEntries(
  chatId: string,
  also: Table[],
  rewrite: (entries: Entry[]) => Promise<Entry[]>,
): Promise<void> {
  const changed = await db.transaction('rw', [db.chats, db.entries, ...also], async () => {
    const stored = await entriesAfter(chatId, 0);
    const differing = (await rewrite(stored)).filter(
      (entry, at) => JSON.stringify(entry) !== JSON.stringify(stored[at]),
    );
    if (differing.length === 0) return differing;
    await db.entries.bulkPut(differing);
    await db.chats.update(chatId, (chat) => {
      chat.rewrites = (chat.rewrites ?? 0) + 1;
    });
    return differing;
  });
  if (changed.length > 0) await rereaders.get(chatId)?.deref()?.reread(changed);
}

/** Reads the chat once and then keeps up with its own appends, which is sound because there is one writer. */
export async function openJournal(chatId: string, onStateChange: () => void): Promise<Journal> {
  const [chat, stored] = await readChat(chatId);
  // These are replaced and never changed, so that a path that was handed out stays as it was.
  let all = stored;
  let path = pathTo(stored, chat?.headId);
  let threads = threadsIn(stored);
  let { seq = 0, state = 'idle' } = chat ?? {};
  const inTurn = pLimit(1);

  function baseOf({ thread, replaces }: Placing): Entry[] {
    if (thread) return threads.get(thread) ?? [];
    // Not always on the path: another window may have changed the branch since.
    const replaced = replaces && all.find((entry) => entry.id === replaces && !entry.thread);
    return replaced ? pathTo(all, replaced.parentId) : path;
  }

  async function append(facts: Fact[], placing: Placing): Promise<void> {
    if (facts.length === 0) return;
    const { thread, dequeue } = placing;
    const time = Date.now();
    const base = baseOf(placing);
    let parentId = base.at(-1)?.id ?? null;
    const masked = await Promise.all(facts.map((fact) => withoutKeys(fact, speakerOf(fact, base))));
    const entries = masked.map((fact, index): Entry => {
      const entry = { ...fact, id: shortId(), chatId, parentId, ...(thread && { thread }), seq: seq + index + 1, time };
      parentId = entry.id;
      return entry;
    });
    const nextPath = thread ? path : base.concat(entries);
    const nextThreads = thread ? new Map(threads).set(thread, base.concat(entries)) : threads;
    const head = {
      headId: nextPath.at(-1)?.id ?? null,
      seq: seq + entries.length,
      state: chatState(nextPath, nextThreads),
      updatedAt: time,
    };
    // Every step makes four appends, so this waits for the database as few times as it can.
    const store = (): Promise<boolean> =>
      Dexie.Promise.all([db.chats.get(chatId), db.entries.bulkAdd(entries)]).then(([row]) => {
        if (!row) throw new Error('The chat has been deleted.');
        return db.chats.put({ ...row, ...head }).then(() => true);
      });
    const isStored = await (dequeue === undefined
      ? db.transaction('rw', db.chats, db.entries, store)
      : // The user may have taken the message back at the last moment.
        db.transaction(
          'rw',
          db.chats,
          db.entries,
          db.queue,
          async () => (await db.queue.where({ id: dequeue }).delete()) > 0 && store(),
        ));
    if (!isStored) return;
    const changed = head.state !== state;
    [all, path, threads, seq, state] = [all.concat(entries), nextPath, nextThreads, head.seq, head.state];
    if (changed) onStateChange();
  }

  async function showBranch(entryId: string): Promise<void> {
    const head = latestUnder(all, entryId);
    if (!head || head.thread || path.some(({ id }) => id === entryId)) return;
    await db.chats.update(chatId, { headId: head.id });
    path = pathTo(all, head.id);
  }

  function reread(changed: Entry[]): void {
    const bySeq = new Map(changed.map((entry) => [entry.seq, entry]));
    all = all.map((entry) => bySeq.get(entry.seq) ?? entry);
    [path, threads] = [pathTo(all, path.at(-1)?.id), threadsIn(all)];
  }

  const journal: Journal & Rereader = {
    chatId,
    path: () => path,
    all: () => all,
    thread: (callId) => threads.get(callId) ?? NO_ENTRIES,
    append: (facts, placing = {}) => inTurn(() => append(facts, placing)),
    showBranch: (entryId) => inTurn(() => showBranch(entryId)),
    reread: (changed) => inTurn(() => reread(changed)),
  };
  rereaders.set(chatId, new WeakRef(journal));
  return journal;
}
