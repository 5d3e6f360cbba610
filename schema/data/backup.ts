// The lines of a backup that have no schema elsewhere, and what a restore shows. docs/dev/formats.md describes the format.
import { z } from 'zod';
import { RemoteAgent } from '@/schema/connections/a2a';
import { Attachment, Fact, Wishes } from '@/schema/journal/entries';
import type { SavedModel } from '@/schema/model';
import { type ChatGrant, type SiteRule, Tab } from '@/schema/policy';
import { PageContent } from '@/schema/reading/document';
import type { Recipe } from '@/schema/recipes/recipes';
import { Settings } from '@/schema/settings';
import { isReservedName } from '@/schema/tables/names';
import type { Row as TableRow } from '@/schema/tables/tables';
import { MAX_MEMORY_LENGTH } from './memory';

export const BACKUP_FORMAT = 'sidehand-backup';

const id = z.string().min(1);
const count = z.int().nonnegative();
/** What a `Date` can hold. */
const time = z.number().min(0).max(8.64e15);

export const BackupHeader = z.object({ format: z.literal(BACKUP_FORMAT), version: z.int().min(2) });

const Place = z.object({ id, chatId: id, parentId: id.nullable(), thread: id.optional(), seq: count, time });

export const SettingLine = z
  .object({ name: Settings.keyof(), value: z.unknown() })
  .refine(({ name, value }) => Settings.shape[name]?.safeParse(value).success);

// One check for a whole row: a schema for each cell takes many times as long.
const Cells = z.custom<TableRow>(
  (row) =>
    Array.isArray(row) &&
    Number.isInteger(row[0]) &&
    row.every((cell) => cell === null || typeof cell === 'string' || typeof cell === 'number'),
);

const Column = z.object({
  name: id,
  label: z.string(),
  type: z.enum(['text', 'integer', 'number', 'date', 'datetime']),
  unit: z.string().optional(),
  decimals: count.optional(),
});

const connection = { id: z.string().regex(/^[\w-]+$/), name: z.string().regex(/^\w{1,60}$/) };

export const McpServerLine = z.object({ ...connection, url: z.url({ protocol: /^https?$/ }) });
export const RemoteAgentLine = RemoteAgent.extend(connection);

export const MemoryLine = z.object({
  id,
  text: z
    .string()
    .min(1)
    .max(2 * MAX_MEMORY_LENGTH),
  createdAt: time,
});

export const ChatLine = z.object({
  id,
  title: z.string(),
  headId: id.nullable(),
  seq: count,
  state: z.enum(['idle', 'working', 'waiting']),
  modelId: id.nullable(),
  createdAt: time,
  updatedAt: time,
  messageIds: z.array(id).optional(),
  refsTaken: count.optional(),
  rewrites: count.optional(),
});

export const EntryLine = z.intersection(Fact, Place);

export const QueueLine = Wishes.extend({
  replaces: id.optional(),
  chatId: id,
  text: z.string(),
  attachments: z.array(Attachment),
  tab: Tab.optional(),
});

const Note = z.string().or(z.object({ forModel: z.string(), forUser: z.string() }));
export const DocumentLine = z.object({
  id,
  chatId: id,
  document: PageContent.extend({ url: z.string(), notes: z.array(Note) }),
});

export const KeptLine = z.object({
  callId: id,
  chatId: id,
  tool: z.string(),
  view: z.unknown().optional(),
  undone: z.boolean().optional(),
});

export const FileLine = z.object({ id, chatId: id, name: z.string(), type: z.string(), size: count });

export const TableLine = z.object({
  id,
  name: id.refine((name) => name === name.toLowerCase() && !isReservedName(name)),
  columns: z.array(Column).refine((columns) => new Set(columns.map(({ name }) => name)).size === columns.length),
  rowCount: count,
  nextRowId: count,
  revision: count,
  createdAt: time,
  notes: z.array(z.string()).optional(),
});

export const ChunkLine = z.object({ tableId: id, index: count, rows: z.array(Cells) });

export type Item = [text: string, detail?: string];

/** Additions of one kind, in words for the user. */
export interface Additions {
  title: string;
  items: Item[];
  /** What the user must do after the restore. */
  afterwards?: string;
}

/** What restoring a file would add. Nothing else changes. */
export interface RestorePreview {
  chats: { added: number; longer: number; copied: number };
  /** Those of the tables that need no plan of their own, such as memories and connections. */
  lists: Additions[];
  /** `was` is the name in the backup, if another table has it. */
  tables: { name: string; rowCount: number; was?: string }[];
  models: SavedModel[];
  recipes: Recipe[];
  settings: Partial<Settings>;
  /** For each site, only what its rule gains. */
  rules: SiteRule[];
  chatGrants: { title: string; grant: ChatGrant }[];
  /** The settings and sites for which the backup says otherwise, and the present choice stays. */
  kept: { settings: (keyof Settings)[]; sites: string[] };
}
