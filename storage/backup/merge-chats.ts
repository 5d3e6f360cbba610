import { t } from '@/lib/words';
import { pathTo, threadsIn } from '@/schema/journal/branches';
import type { Entry, Fact } from '@/schema/journal/entries';
import { ID_ALPHABET, shortId } from '@/schema/names';
import { db } from '@/storage/database';
import { entriesAfter } from '@/storage/queries';
import { type ChatPlan, CLOSING } from './plan-chats';
import { NAMED_KINDS } from './stored';

/** A paused chat's queue waits for the user. */
const PAUSED = {
  outcome: 'paused',
  cause: 'restart',
  message: t('This was not finished when the backup was made.'),
} as const;

/** The facts that end a run, if the path has an unfinished one. */
export type EndRun = (path: Entry[], ending: typeof PAUSED) => Fact[];

/** Another id of the same shape, and the same each time, so that a copy can be made longer later. */
function idFor(chatId: string, id: string): string {
  const shift = (index: number): number => chatId.charCodeAt(chatId.length - 1 - (index % chatId.length));
  return id.replace(/./g, (letter, index) =>
    ID_ALPHABET.charAt((letter.charCodeAt(0) + shift(index)) % ID_ALPHABET.length),
  );
}

/** Turns a row of the backup's chat into one of the chat here. */
export type Adopt = <Row extends object>(row: Row) => Row;

/**
 * Makes way for a chat's rows. A copy gets documents, results and files of its own, so that either chat can be
 * deleted; their ids are changed wherever they stand, a call's arguments included.
 */
export async function openChat({ id: chatId, base, ownedIds }: ChatPlan): Promise<Adopt> {
  if (base) {
    await db.entries.where('[chatId+seq]').between([chatId, base.shared], [chatId, Infinity], false).delete();
    await db.chatTexts.delete(chatId);
  }
  const ids = [...ownedIds];
  const found = await Promise.all(NAMED_KINDS.map((kind) => db.table(kind).bulkGet(ids)));
  const taken = ids.filter((_, index) => found.some((rows) => (rows[index]?.chatId ?? chatId) !== chatId));
  const rename = (json: string): string => taken.reduce((text, id) => text.replaceAll(id, idFor(chatId, id)), json);
  return (row) => ({ ...(taken.length > 0 ? JSON.parse(rename(JSON.stringify(row))) : row), chatId });
}

/** Stores the chat's own row once its entries are in, at rest whatever the backup says. */
export async function closeChat(plan: ChatPlan, modelId: string | null, endRun: EndRun): Promise<void> {
  const { id, how, base, chat, lineage } = plan;
  const title =
    base?.chat.title ?? (how === 'copied' ? t('{title} (from a backup)', { title: chat.title }) : chat.title);
  const row = { ...chat, id, title, modelId: base?.chat.modelId ?? modelId, state: 'idle' as const };
  await db.chats.put(row);

  const [head, queued] = await Promise.all([db.entries.get([id, chat.seq]), db.queue.where({ chatId: id }).count()]);
  if (head?.id === chat.headId && head.type === 'end' && queued === 0 && !lineage.hasUnfinishedThread()) return;
  const stored = await entriesAfter(id, 0);
  const path = pathTo(stored, chat.headId);
  const facts = endRun(path, PAUSED);
  const last = facts.at(-1) ?? path.at(-1);
  if (queued > 0 && (last?.type !== 'end' || last.cause !== PAUSED.cause)) facts.push({ type: 'end', ...PAUSED });

  const entries: Entry[] = [];
  function append(closing: Fact[], after: Entry | undefined): string | null {
    let parentId = after?.id ?? null;
    for (const fact of closing) {
      const place = { id: CLOSING + shortId(), chatId: id, parentId, seq: chat.seq + entries.length + 1 };
      entries.push({ ...fact, ...place, ...(after?.thread && { thread: after.thread }), time: chat.updatedAt });
      parentId = place.id;
    }
    return parentId;
  }
  for (const thread of threadsIn(stored).values()) append(endRun(thread, PAUSED), thread.at(-1));
  const headId = append(facts, path.at(-1));
  await Promise.all([db.entries.bulkAdd(entries), db.chats.put({ ...row, headId, seq: chat.seq + entries.length })]);
}
