export interface MemoryRow {
  id: string;
  text: string;
  createdAt: number;
}

export interface ChatMatch {
  chat: string;
  date: string;
  from: 'user' | 'assistant';
  text: string;
}

export interface MemoryLookup {
  /** The newest first. */
  all(): Promise<MemoryRow[]>;
}

export interface Memory {
  /** Other chats than the one that asks, best first. Needs `PAST_CHATS` as the reach's site. */
  searchChats(query: string, limit: number): Promise<{ rows: ChatMatch[]; total: number }>;
}
