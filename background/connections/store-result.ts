import { ATTACHMENT_SCHEME } from '@/schema/names';
import type { Permit } from '@/schema/ports';
import type { PageDocument } from '@/schema/reading/document';
import { storeDocument } from '@/storage/chats/chats';

/** Keeps a connection's long result whole, where `read_page` finds it. */
export function storeResult(
  { callId, chatId, reach, signal }: Permit,
  title: string,
  text: string,
): Promise<PageDocument> {
  // After Stop the chat may be deleted, and must leave nothing behind.
  signal.throwIfAborted();
  return storeDocument(
    callId,
    chatId,
    { url: ATTACHMENT_SCHEME + callId, title, text, links: [], notes: [] },
    reach.connection,
  );
}
