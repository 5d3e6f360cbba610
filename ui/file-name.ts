import { getChat } from '@/storage/queries';

const NAME_WORDS = 5;

/** Files and tables are named after their chat, so that they can be told apart. */
export async function nameAfterChat(chatId: string): Promise<string> {
  const words = (await getChat(chatId))?.title.match(/[\p{L}\p{M}\p{N}]{1,20}/gu) ?? ['answer'];
  return words.slice(0, NAME_WORDS).join('-');
}
