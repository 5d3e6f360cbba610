import { z } from 'zod';
import type { RestorePreview } from './backup';
import { type FoundChat, MAX_MEMORY_LENGTH } from './memory';

export const DATA_COMMANDS = [
  /** Adds a memory, or changes the one with this id. */
  z.object({
    type: z.literal('save-memory'),
    id: z.string().optional(),
    text: z.string().trim().min(1).max(MAX_MEMORY_LENGTH),
    /** For Undo: a memory that comes back keeps its date. */
    createdAt: z.number().optional(),
  }),
  z.object({ type: z.literal('delete-memory'), id: z.string() }),
  z.object({ type: z.literal('list-left-out-memories') }),
  z.object({ type: z.literal('search-chats'), query: z.string(), limit: z.number() }),
  z.object({ type: z.literal('rename-chat'), chatId: z.string(), title: z.string().trim().min(1) }),
  /** Both take the file that the page has just handed over through the database. */
  z.object({ type: z.literal('preview-backup') }),
  z.object({ type: z.literal('restore-backup'), confirmed: z.unknown() }),
] as const satisfies z.ZodObject[];

export interface DataAnswers {
  /** The ids of those that a new chat has no room for. */
  'list-left-out-memories': string[];
  'search-chats': FoundChat[];
  'preview-backup': RestorePreview;
}
