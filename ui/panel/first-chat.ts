import type { Host } from '@/schema/host';
import { getChat } from '@/storage/queries';

export const LAST_CHAT = 'last-chat';

export const chatInAddress = (): string | null => new URLSearchParams(location.search).get('chat');

/** The chat that the panel opens on: the last one, unless the badge was for a run that finished in another. */
export async function firstChat(host: Host): Promise<string> {
  const named = chatInAddress();
  if (named) return named;
  const last = localStorage.getItem(LAST_CHAT) ?? crypto.randomUUID();
  const { promise, resolve } = Promise.withResolvers<string[]>();
  const finished = await promise.finally(host.watchFinished(resolve));
  const [latest] = finished;
  if (!latest || finished.includes(last)) return last;
  // If storage fails, the panel says so when it reads the chat.
  const lastChat = await getChat(last).catch(() => undefined);
  return lastChat?.state === 'waiting' ? last : latest;
}
