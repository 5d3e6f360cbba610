// The backup's format, which docs/data.md describes.
import { z } from 'zod';
import { RemoteAgent } from './a2a';
import { PageContent } from './document';
import { Attachment, Fact, Wishes } from './entries';
import { MAX_MEMORY_LENGTH } from './memory';
import { SavedModel } from './model';
import { ChatGrant, SiteRule, Tab } from './policy';
import { Recipe } from './recipes';
import { Settings } from './settings';
import { isReservedName } from './table-names';
import type { Row as TableRow } from './tables';

export const BACKUP_FORMAT = 'sidehand-backup';
export const BACKUP_VERSION = 2;

const id = z.string().min(1);
const count = z.int().nonnegative();
/** What a `Date` can hold. */
const time = z.number().min(0).max(8.64e15);

export const BackupHeader = z.object({ format: z.literal(BACKUP_FORMAT), version: z.int().min(1) });

const Place = z.object({ id, chatId: id, parentId: id.nullable(), thread: id.optional(), seq: count, time });

const Setting = z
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

/** Its tools are listed afresh, and its sign-in is made again. */
const McpAddress = z.object({ ...connection, url: z.url({ protocol: /^https?$/ }) });

const line = <Kind extends string, Row extends z.ZodType>(
  kind: Kind,
  row: Row,
): z.ZodObject<{ kind: z.ZodLiteral<Kind>; row: Row }> => z.object({ kind: z.literal(kind), row });

/** Every line after the header. A kind is the name of the row's table, except for the last two. */
export const BackupLine = z.discriminatedUnion('kind', [
  line('settings', Setting),
  line('models', SavedModel),
  line('rules', SiteRule),
  line('mcpServers', McpAddress),
  line('remoteAgents', RemoteAgent.extend(connection)),
  line('recipes', Recipe),
  line(
    'memories',
    z.object({
      id,
      text: z
        .string()
        .min(1)
        .max(2 * MAX_MEMORY_LENGTH),
      createdAt: time,
    }),
  ),
  line(
    'chats',
    z.object({
      id,
      title: z.string(),
      headId: id.nullable(),
      seq: count,
      state: z.enum(['idle', 'working', 'waiting']),
      modelId: id.nullable(),
      createdAt: time,
      updatedAt: time,
      refsTaken: count.optional(),
    }),
  ),
  line('entries', z.intersection(Fact, Place)),
  line(
    'queue',
    Wishes.extend({
      replaces: id.optional(),
      chatId: id,
      text: z.string(),
      attachments: z.array(Attachment),
      tab: Tab.optional(),
    }),
  ),
  line('chatGrants', ChatGrant),
  line(
    'documents',
    z.object({ id, chatId: id, document: PageContent.extend({ url: z.string(), notes: z.array(z.string()) }) }),
  ),
  line(
    'kept',
    z.object({
      callId: id,
      chatId: id,
      tool: z.string(),
      view: z.unknown().optional(),
      undone: z.boolean().optional(),
    }),
  ),
  line('files', z.object({ id, chatId: id, name: z.string(), type: z.string(), size: count })),
  line(
    'userTables',
    z.object({
      id,
      name: id.refine((name) => name === name.toLowerCase() && !isReservedName(name)),
      columns: z.array(Column).refine((columns) => new Set(columns.map(({ name }) => name)).size === columns.length),
      rowCount: count,
      nextRowId: count,
      revision: count,
      madeByTool: z.boolean().optional(),
      createdAt: time,
    }),
  ),
  line('tableChunks', z.object({ tableId: id, index: count, rows: z.array(Cells) })),
  /** The next piece of the latest file. */
  line('bytes', z.base64()),
  /** How many lines stand between the header and this one. */
  line('end', count),
]);
export type BackupLine = z.infer<typeof BackupLine>;
export type RowOf<Kind extends BackupLine['kind']> = Extract<BackupLine, { kind: Kind }>['row'];

/** What restoring a file would add. Nothing else changes. */
export interface RestorePreview {
  chats: { added: number; longer: number; copied: number };
  memories: string[];
  /** `was` is the name in the backup, if another table has it. */
  tables: { name: string; rowCount: number; was?: string }[];
  models: SavedModel[];
  mcpServers: RowOf<'mcpServers'>[];
  remoteAgents: RemoteAgent[];
  recipes: Recipe[];
  settings: Partial<Settings>;
  /** For each site, only what its rule gains. */
  rules: SiteRule[];
  chatGrants: { title: string; grant: ChatGrant }[];
  /** The settings and sites for which the backup says otherwise, and the present choice stays. */
  kept: { settings: (keyof Settings)[]; sites: string[] };
}
