import { maskKeysInDrafts } from '@/storage/draft-queries';
import { chatsHoldingKeys, maskKeysIn } from '@/storage/scrub';
import type { RunnerOf } from './handler';

/** After a key is saved: masks it in the chats that it had reached before. */
export async function scrubChats(runnerOf: RunnerOf): Promise<void> {
  await maskKeysInDrafts();
  for (const chatId of await chatsHoldingKeys()) {
    await runnerOf(chatId).retire(() => maskKeysIn(chatId));
    runnerOf(chatId).wake();
  }
}
