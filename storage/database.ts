import { Dexie, type EntityTable, type Table } from 'dexie';
import type { RemoteAgent } from '@/schema/a2a';
import type { AttachedFile, Chat, Kept, QueuedMessage } from '@/schema/chat';
import type { PageDocument } from '@/schema/document';
import type { MessageDraft } from '@/schema/drafts';
import type { Entry } from '@/schema/entries';
import type { McpServer } from '@/schema/mcp';
import type { ChatText, MemoryRow } from '@/schema/memory';
import type { SavedModel } from '@/schema/model';
import type { ChatGrant, SiteRule } from '@/schema/policy';
import type { Recipe } from '@/schema/recipes';
import type { Settings } from '@/schema/settings';
import type { TableChunk, TableInfo } from '@/schema/tables';

export interface Database extends Dexie {
  chats: Table<Chat, string>;
  entries: Table<Entry, [chatId: string, seq: number]>;
  queue: EntityTable<QueuedMessage, 'id'>;
  /** Whole documents, under the id of the call that read them. The journal holds only the parts that were sent. */
  documents: Table<{ id: string; chatId: string; document: PageDocument }, string>;
  files: Table<AttachedFile, string>;
  /** One row for each setting that the user has changed. */
  settings: Table<{ name: keyof Settings; value: unknown }, string>;
  models: Table<SavedModel, string>;
  /** `server` is a model's base URL or a search engine's origin: the only place that the key is sent. */
  keys: Table<{ server: string; key: string }, string>;
  rules: Table<SiteRule, string>;
  chatGrants: Table<ChatGrant, string>;
  kept: Table<Kept, string>;
  memories: Table<MemoryRow, string>;
  /** What a search reads. It follows from the entries, and is brought up to date by the search itself. */
  chatTexts: Table<ChatText, string>;
  userTables: Table<TableInfo, string>;
  tableChunks: Table<TableChunk, [tableId: string, index: number]>;
  /** When each tool ran in the last minute. */
  rates: Table<{ tool: string; times: number[] }, string>;
  mcpServers: Table<McpServer, string>;
  remoteAgents: Table<RemoteAgent, string>;
  recipes: Table<Recipe, string>;
  drafts: Table<MessageDraft, string>;
  /** The files of drafts, apart from their text so that typing does not write them again. */
  draftFiles: Table<AttachedFile, string>;
}

export const db = new Dexie('sidehand') as Database;

db.version(2).stores({
  chats: 'id, updatedAt, state',
  entries: '[chatId+seq]',
  queue: '++id, chatId',
  documents: 'id, chatId',
  files: 'id, chatId',
  settings: 'name',
  models: 'id',
  keys: 'server',
  rules: 'site',
  chatGrants: 'id, chatId',
  kept: 'callId, chatId',
  memories: 'id, createdAt',
  chatTexts: 'chatId',
  userTables: 'id, &name',
  tableChunks: '[tableId+index]',
  rates: 'tool',
  mcpServers: 'id',
  remoteAgents: 'id',
  recipes: 'name',
  drafts: 'chatId',
  draftFiles: 'id, chatId',
});
