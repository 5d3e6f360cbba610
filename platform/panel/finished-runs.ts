// Runs that ended while no panel showed their chat. Session storage outlives the background.
import { browser } from 'wxt/browser';

const UNFINISHED = 'unfinished';
// One item for each chat, so that marking one as seen cannot undo the noting of another.
const FINISHED = 'finished:';

const lockOf = (chatId: string): string => `shown:${chatId}`;

/** The chats with a finished run that the user has not seen, the latest first. */
export async function finishedChats(): Promise<string[]> {
  return Object.entries(await browser.storage.session.get<Record<string, number>>(null))
    .filter(([name]) => name.startsWith(FINISHED))
    .sort(([, a], [, b]) => b - a)
    .map(([name]) => name.slice(FINISHED.length));
}

export const markSeen = (chatId: string): Promise<void> => browser.storage.session.remove(FINISHED + chatId);

/** In the background. A chat that was in the last such list, and is not in this one, has finished. */
export async function noteUnfinished(chatIds: string[]): Promise<void> {
  const { [UNFINISHED]: before = [] } = await browser.storage.session.get<Record<string, string[]>>(UNFINISHED);
  if (before.join() === chatIds.join()) return;
  const { held = [] } = await navigator.locks.query();
  const unseen = before.filter((id) => !chatIds.includes(id) && !held.some(({ name }) => name === lockOf(id)));
  await browser.storage.session.set({
    [UNFINISHED]: chatIds,
    ...Object.fromEntries(unseen.map((id) => [FINISHED + id, Date.now()])),
  });
}

/** In the panel. A lock, because the browser gives it up however the panel is closed. */
export function markShown(chatId: string): () => void {
  const { promise, resolve } = Promise.withResolvers<void>();
  void navigator.locks.request(lockOf(chatId), { mode: 'shared' }, () => promise);
  return resolve;
}
