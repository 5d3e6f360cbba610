import { fold } from '@/lib/fold';
import type { ChatMatch, FoundChat, Snippet } from '@/schema/data/memory';
import { withoutKeys } from '@/storage/keys';
import { chatTexts } from './texts';

const MOST_WORDS = 30;

/** How much of `text` it takes to make `length` folded characters. */
function unfoldedLength(text: string, length: number): number {
  let [low, high] = [0, text.length];
  while (low < high) {
    const middle = Math.ceil((low + high) / 2);
    if (fold(text.slice(0, middle)).length <= length) low = middle;
    else high = middle - 1;
  }
  return low;
}

function snippetOf(message: { text: string; folded: string }, word: string, before: number, after: number): Snippet {
  const { text, folded } = message;
  const at = folded.indexOf(word);
  const [start, end] = [unfoldedLength(text, at), unfoldedLength(text, at + word.length)];
  const tidy = (part: string): string => part.replace(/\p{Surrogate}/gu, '').replace(/\s+/g, ' ');
  return [
    tidy(start > before ? `…${text.slice(start - before, start).replace(/^\S{0,12}\s+/, '')}` : text.slice(0, start)),
    tidy(text.slice(start, end)),
    tidy(text.slice(end, end + after) + (end + after < text.length ? '…' : '')),
  ];
}

/** For the user: the chats that hold every word somewhere. Matching titles come first, then the latest. */
export async function findChats(query: string, limit: number): Promise<FoundChat[]> {
  const words = (fold(query).match(/[^\s"“”«»]+/g) ?? []).slice(0, MOST_WORDS);
  const found = (await chatTexts()).flatMap(({ chatId, title, messages }) => {
    const foldedTitle = fold(title);
    const missing = words.filter((word) => !foldedTitle.includes(word));
    const matches = missing.every((word) => messages.some(({ folded }) => folded.includes(word)));
    return matches && words.length > 0 ? { chatId, messages, missing } : [];
  });
  found.sort((a, b) => Math.sign(a.missing.length) - Math.sign(b.missing.length));
  return found.slice(0, limit).map(({ chatId, messages, missing }) => {
    for (const word of missing.length > 0 ? [words.join(' '), ...missing] : []) {
      const message = messages.findLast(({ folded }) => folded.includes(word));
      if (message) return { chatId, snippet: snippetOf(message, word, 24, 100), entryId: message.entryId };
    }
    return { chatId };
  });
}

interface Asker {
  chatId: string;
  isDenied(site: string): Promise<boolean>;
}

/**
 * For the model: the messages that hold every word or, failing that, the rarest of them.
 * A chat that used a site which is now blocked is left out whole, since its title and its answers may quote the site.
 */
export async function searchMessages(
  query: string,
  limit: number,
  asker: Asker,
): Promise<{ rows: ChatMatch[]; total: number }> {
  const segments = [...new Intl.Segmenter(undefined, { granularity: 'word' }).segment(fold(query))];
  const words = [...new Set(segments.flatMap(({ segment }) => (/[\p{L}\p{N}]/u.test(segment) ? segment : [])))];
  const others = (await chatTexts()).filter(({ chatId }) => chatId !== asker.chatId);
  const denied = new Set<string>();
  const sites = new Set(others.flatMap((chat) => chat.sites));
  await Promise.all([...sites].map(async (site) => (await asker.isDenied(site)) && denied.add(site)));

  const messages = others
    .filter((chat) => !chat.sites.some((site) => denied.has(site)))
    .flatMap(({ title, messages }) => messages.map((message) => ({ ...message, title })));
  const rarestFirst = words
    .slice(0, MOST_WORDS)
    .map((word) => ({ word, holders: new Set(messages.filter(({ folded }) => folded.includes(word))) }))
    .sort((a, b) => a.holders.size - b.holders.size);
  const scored = messages.flatMap((message) => {
    const held = rarestFirst.filter(({ holders }) => holders.has(message));
    const score = held.reduce((sum, { holders }) => sum + Math.log(1 + messages.length / holders.size), 0);
    return held[0] ? { message, score, word: held[0].word, whole: held.length === rarestFirst.length } : [];
  });
  const matches = scored.some(({ whole }) => whole) ? scored.filter(({ whole }) => whole) : scored;
  const best = matches.sort((a, b) => b.score - a.score || b.message.time - a.message.time).slice(0, limit);
  // Masked before it is cut, or half a key would get through.
  const rows = (await withoutKeys(best)).map(({ message, word }) => ({
    chat: message.title,
    // Swedish dates are ISO 8601.
    date: new Date(message.time).toLocaleDateString('sv'),
    from: message.from,
    text: snippetOf({ text: message.text, folded: fold(message.text) }, word, 200, 400).join(''),
  }));
  return { rows, total: matches.length };
}
