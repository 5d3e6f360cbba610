import type { EntryOf } from '@/schema/journal/entries';
import type { Message } from '@/schema/model';

/** Messages that stay together: a user's message, or a reply with the results of its calls. */
export interface Block {
  entry: EntryOf<'user' | 'note' | 'assistant'>;
  /** Without those that have been retired. */
  results: EntryOf<'result'>[];
  messages: Message[];
}
