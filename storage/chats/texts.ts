// The copy of each chat's messages that searches read. They keep it up to date, so an append pays nothing for it.
import pLimit from 'p-limit';
import { fold } from '@/lib/fold';
import type { ChatText } from '@/schema/data/memory';
import type { Chat } from '@/schema/journal/chat';
import type { Attachment, Entry } from '@/schema/journal/entries';
import { db } from '@/storage/database';
import { entriesAfter } from '@/storage/queries';

// An append waits for whatever is reading the entries, so each read is short.
const CHATS_AT_ONCE = 10;

function sitesIn(entry: Entry): (string | undefined)[] {
  if (entry.type === 'started') return [entry.reach.site];
  if (entry.type === 'result') return entry.sources.map(({ id }) => id);
  if (entry.type !== 'user') return [];
  return entry.attachments.map((attachment) => {
    if (attachment.kind === 'tab') return attachment.tab.url;
    if (attachment.kind === 'selection') return attachment.url;
    return attachment.kind === 'image' ? attachment.site : undefined;
  });
}

const namesOf = (attachment: Attachment): string[] =>
  'name' in attachment ? [('original' in attachment && attachment.original?.name) || attachment.name] : [];

/** An answer as it reads. A parser would cost too much for every message of every chat. */
const withoutMarks = (markdown: string): string =>
  markdown
    .replace(/^(?:#{1,6} |> |```.*|\|?[ :|-]*-{3}[ :|-]*$)/gm, '')
    .replace(/\[([^\]\n]{0,300})\]\([^\s)]+(?: "[^\n]{0,1000}?")?\)/g, '$1')
    .replace(/(?<![\w*])(\*{1,3}|~~|`)(\S(?:[^\n]{0,500}?\S)??)\1/g, '$2');

async function caughtUp(chatId: string): Promise<ChatText[]> {
  const [chat, known] = await Promise.all([db.chats.get(chatId), db.chatTexts.get(chatId)]);
  if (!chat) return [];
  const { seq = 0, messages = [], sites = [] } = known ?? {};
  const fresh = await entriesAfter(chatId, seq);
  const written = fresh.flatMap((entry) => {
    if ((entry.type !== 'user' && entry.type !== 'assistant') || entry.thread) return [];
    const files = entry.type === 'user' ? entry.attachments.flatMap(namesOf) : [];
    const text = [entry.type === 'user' ? entry.text : withoutMarks(entry.text), ...files].join('\n').trim();
    return text ? { entryId: entry.id, from: entry.type, time: entry.time, text, folded: fold(text) } : [];
  });
  const text = {
    chatId,
    seq: chat.seq,
    messages: [...messages, ...written],
    sites: [...new Set([...sites, ...fresh.flatMap(sitesIn)])].filter((site) => site !== undefined),
  };
  await db.chatTexts.put(text);
  return [text];
}

async function read(): Promise<(Chat & ChatText)[]> {
  const chats = await db.chats.toArray();
  const texts = new Map((await db.chatTexts.toArray()).map((text) => [text.chatId, text]));
  const stale = chats.filter(({ id, seq }) => texts.get(id)?.seq !== seq).map(({ id }) => id);
  while (stale.length > 0) {
    const some = stale.splice(0, CHATS_AT_ONCE);
    const made = await db.transaction('rw', db.chats, db.entries, db.chatTexts, () => Promise.all(some.map(caughtUp)));
    for (const text of made.flat()) texts.set(text.chatId, text);
  }
  return chats
    .sort((a, b) => b.updatedAt - a.updatedAt)
    .flatMap((chat) => {
      const text = texts.get(chat.id);
      return text ? { ...chat, ...text } : [];
    });
}

const inTurn = pLimit(1);

/** The latest chat first. Callers take turns, so that they do not all catch up at once. */
export const chatTexts = (): Promise<(Chat & ChatText)[]> => inTurn(read);
