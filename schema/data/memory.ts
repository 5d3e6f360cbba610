import { t } from '@/lib/words';
import { MEMORIES } from '@/schema/names';
import type { Source } from '@/schema/policy';

export const MAX_MEMORY_LENGTH = 500;
/** What the memories may add to each request. */
export const MEMORY_TOKENS = 1000;
export const MEMORY_TOOL = 'remember';
/** Starts the line of a system prompt that ends in the memories as a JSON list. Deleting one finds its copies by this. */
export const MEMORY_HEADING = 'What the user had you remember';

export interface MemoryRow {
  id: string;
  text: string;
  createdAt: number;
}

/** Two memories are the same if they differ only in case, spacing or the final stop. */
export const gistOf = (text: string): string =>
  text
    .normalize('NFKC')
    .toLowerCase()
    .replace(/\s+/g, ' ')
    .replace(/[ .!。]+$/, '')
    .trim();

export interface ChatMatch {
  chat: string;
  date: string;
  from: 'user' | 'assistant';
  text: string;
}

/** What the user and the assistant wrote in a chat, up to the entry numbered `seq`. */
export interface ChatText {
  chatId: string;
  seq: number;
  messages: { entryId: string; from: ChatMatch['from']; time: number; text: string; folded: string }[];
  /** The sites and addresses that the chat has read or used. */
  sites: string[];
}

/** The part of a message around what was found in it. */
export type Snippet = [before: string, found: string, after: string];

export interface FoundChat {
  chatId: string;
  /** Absent if only the title matches. */
  snippet?: Snippet;
  /** The message that the snippet is from. */
  entryId?: string;
}

export interface MemoryLookup {
  /** The newest first. */
  all(): Promise<MemoryRow[]>;
}

export interface Memory {
  /** Other chats than the one that asks, best first. Needs `PAST_CHATS` as the reach's site. */
  searchChats(query: string, limit: number): Promise<{ rows: ChatMatch[]; total: number }>;
  /** Needs `savesMemory`, as does `forget`. `known`: an earlier memory says the same, and this is its id. */
  save(text: string): Promise<{ id: string; known: boolean }>;
  forget(id: string): Promise<void>;
}

export const MEMORIES_SOURCE: Source = { id: MEMORIES, label: t('your memories and instructions'), private: true };
