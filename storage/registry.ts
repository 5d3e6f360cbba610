// Every table. The database, deletion and masking follow from these rows, and `backup/parts.ts` must have a part for
// each one that is backed up. Nothing here may load zod, which the panel does without.
import type { RemoteAgent } from '@/schema/connections/a2a';
import type { McpServer } from '@/schema/connections/mcp';
import type { ChatText, MemoryRow } from '@/schema/data/memory';
import type { Job } from '@/schema/jobs/job';
import type { AttachedFile, Chat, Kept, QueuedMessage } from '@/schema/journal/chat';
import type { MessageDraft } from '@/schema/journal/drafts';
import type { Entry } from '@/schema/journal/entries';
import type { SavedModel } from '@/schema/model';
import type { ChatGrant, SiteRule } from '@/schema/policy';
import type { PageDocument } from '@/schema/reading/document';
import type { Recipe } from '@/schema/recipes/recipes';
import type { Schedule } from '@/schema/schedules/schedule';
import type { Settings } from '@/schema/settings';
import type { TableChunk, TableInfo } from '@/schema/tables/tables';

/** Of the database and of the backup. docs/dev/formats.md says when and how to raise it. */
export const VERSION = 3;

/** The tables that own the rows of others, and the indexed field in which those name them. */
export const OWNER_FIELDS = { chats: 'chatId', userTables: 'tableId' } as const;
export type Owner = keyof typeof OWNER_FIELDS;

interface Declaration<Row> {
  /** Dexie's: the primary key, then the indexes. */
  indexes: string;
  /** Its rows are deleted with their owner's, and follow it in a backup. */
  owner: null | { [Name in Owner]: (typeof OWNER_FIELDS)[Name] extends keyof Row ? Name : never }[Owner];
  /**
   * What becomes of a stored row that holds a secret. Whichever it is, no secret leaves in a backup or a request.
   * - `masked`: the secret is replaced, but not in the fields that are `exact`.
   * - `dropped`: the row is deleted, and made again when it is needed.
   * - `untouched`: the row is the user's own file, says where a secret may go, or holds no text of anyone's.
   */
  masking: 'masked' | 'dropped' | 'untouched';
  exact?: (keyof Row & string)[];
}

/** `types` is only for the compiler. */
type Registered<Row, Key> = Declaration<Row> & { types?: { row: Row; key: Key } };

const backedUp = <Row, Key = string>(table: Declaration<Row>): Registered<Row, Key> & { backup: true } => ({
  ...table,
  backup: true,
});
const localOnly = <Row, Key = string>(table: Declaration<Row>): Registered<Row, Key> & { backup: false } => ({
  ...table,
  backup: false,
});

/** In the order of a backup's lines. */
export const TABLES = {
  /** One row for each setting that the user has changed. */
  settings: backedUp<{ name: keyof Settings; value: unknown }>({ indexes: 'name', owner: null, masking: 'masked' }),
  models: backedUp<SavedModel>({ indexes: 'id', owner: null, masking: 'untouched' }),
  rules: backedUp<SiteRule>({ indexes: 'site', owner: null, masking: 'untouched' }),
  mcpServers: backedUp<McpServer>({ indexes: 'id', owner: null, masking: 'untouched' }),
  remoteAgents: backedUp<RemoteAgent>({ indexes: 'id', owner: null, masking: 'untouched' }),
  recipes: backedUp<Recipe>({ indexes: 'name', owner: null, masking: 'masked', exact: ['name'] }),
  schedules: backedUp<Schedule>({ indexes: 'id', owner: null, masking: 'masked', exact: ['id'] }),
  memories: backedUp<MemoryRow>({ indexes: 'id, createdAt', owner: null, masking: 'masked' }),

  chats: backedUp<Chat>({ indexes: 'id, updatedAt, state', owner: null, masking: 'masked' }),
  entries: backedUp<Entry, [chatId: string, seq: number]>({
    indexes: '[chatId+seq]',
    owner: 'chats',
    masking: 'masked',
  }),
  queue: backedUp<QueuedMessage, number>({ indexes: '++id, chatId', owner: 'chats', masking: 'masked' }),
  chatGrants: backedUp<ChatGrant>({ indexes: 'id, chatId', owner: 'chats', masking: 'masked', exact: ['id'] }),
  /** Whole documents, under the id of the call that read them. The journal holds only the parts that were sent. */
  documents: backedUp<{ id: string; chatId: string; document: PageDocument }>({
    indexes: 'id, chatId',
    owner: 'chats',
    masking: 'masked',
  }),
  /** Undo must put back exactly what was there. */
  kept: backedUp<Kept>({ indexes: 'callId, chatId', owner: 'chats', masking: 'masked', exact: ['undo'] }),
  files: backedUp<AttachedFile>({ indexes: 'id, chatId', owner: 'chats', masking: 'untouched' }),
  /** Not backed up: a job that went on from an older state would do rows twice. Its table is. */
  jobs: localOnly<Job>({ indexes: 'callId, chatId', owner: 'chats', masking: 'masked' }),
  /** What a search reads. It follows from the entries, and is brought up to date by the search itself. */
  chatTexts: localOnly<ChatText>({ indexes: 'chatId', owner: 'chats', masking: 'dropped' }),
  drafts: localOnly<MessageDraft>({ indexes: 'chatId', owner: 'chats', masking: 'masked' }),
  /** The files of drafts, apart from their text so that typing does not write them again. */
  draftFiles: localOnly<AttachedFile>({ indexes: 'id, chatId', owner: 'chats', masking: 'untouched' }),

  userTables: backedUp<TableInfo>({ indexes: 'id, &name', owner: null, masking: 'untouched' }),
  tableChunks: backedUp<TableChunk, [tableId: string, index: number]>({
    indexes: '[tableId+index]',
    owner: 'userTables',
    masking: 'untouched',
  }),

  /** `server` names the only place that the key is sent: a search engine's origin, or a set-up or connection. */
  keys: localOnly<{ server: string; key: string }>({ indexes: 'server', owner: null, masking: 'untouched' }),
  /** When each tool ran in the last minute. */
  rates: localOnly<{ tool: string; times: number[] }>({ indexes: 'tool', owner: null, masking: 'untouched' }),
  /** Work that the background takes up again if it is killed first. */
  chores: localOnly<{ name: 'sweep' }>({ indexes: 'name', owner: null, masking: 'untouched' }),
};

export type TableName = keyof typeof TABLES;
type TypesOf<Name extends TableName> = NonNullable<(typeof TABLES)[Name]['types']>;
export type Stored<Name extends TableName> = TypesOf<Name>['row'];
export type KeyOf<Name extends TableName> = TypesOf<Name>['key'];
export type BackedUp = { [Name in TableName]: (typeof TABLES)[Name]['backup'] extends true ? Name : never }[TableName];

export const TABLE_NAMES = Object.keys(TABLES) as TableName[];
