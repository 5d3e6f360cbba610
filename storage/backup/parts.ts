// Each table's part in a backup and in a restore. docs/dev/formats.md describes the format.

import { z } from 'zod';
import { freeName } from '@/lib/free-name';
import { t } from '@/lib/words';
import type { RemoteAgent } from '@/schema/connections/a2a';
import type { McpServer } from '@/schema/connections/mcp';
import * as lines from '@/schema/data/backup';
import { gistOf, type MemoryRow } from '@/schema/data/memory';
import { splitAddress } from '@/schema/data/secrets';
import type { Kept, QueuedMessage } from '@/schema/journal/chat';
import { SavedModel } from '@/schema/model';
import { ChatGrant, SiteRule } from '@/schema/policy';
import { Recipe } from '@/schema/recipes/recipes';
import { problemWith } from '@/schema/recipes/text';
import { problemWithSchedule } from '@/schema/schedules/problems';
import { type Schedule, ScheduleLine } from '@/schema/schedules/schedule';
import { taskOf } from '@/schema/schedules/words';
import type { BackedUp, Stored } from '@/storage/registry';
import { list, owned, type Part } from './part';

const asItIs = <Row>(row: Row): Row => row;

/** One that is here stays as it is, so no file can send its token elsewhere. */
function freshConnections<Line extends { id: string; url: string; name: string }>(all: Line[], here: Line[]): Line[] {
  const taken = new Set(here.map(({ name }) => name.toLowerCase()));
  return all
    .filter((line) => !here.some(({ id, url }) => id === line.id || url === line.url))
    .map((line) => {
      const name = freeName(line.name, (each) => taken.has(each.toLowerCase()));
      taken.add(name.toLowerCase());
      return { ...line, name };
    });
}

function freshMemories(all: MemoryRow[], here: MemoryRow[]): MemoryRow[] {
  const ids = new Set(here.map(({ id }) => id));
  const gists = new Set(here.map(({ text }) => gistOf(text)));
  return all.filter(({ id, text }) => !ids.has(id) && gists.size < gists.add(gistOf(text)).size);
}

const RECONNECT = t('Under Connections, give each server and agent its access, and its token or sign-in.');

export const PARTS = {
  settings: { line: lines.SettingLine, restored: 'by its plan' },
  models: { line: SavedModel, restored: 'by its plan' },
  rules: { line: SiteRule, restored: 'by its plan' },
  // Its tools are listed afresh, and its sign-in is made again.
  mcpServers: list({
    line: lines.McpServerLine,
    toLine: ({ id, name, url }: McpServer) => ({ id, name, url: splitAddress(url).rest }),
    fresh: freshConnections,
    toRow: ({ id, name, url }) => ({ id, name, url, tools: [], leftOut: [], checkedAt: 0, ttlMs: 0 }),
    title: t('MCP servers'),
    item: ({ name, url }) => [name, url],
    afterwards: RECONNECT,
  }),
  remoteAgents: list({
    line: lines.RemoteAgentLine,
    toLine: (agent: RemoteAgent) => ({
      ...agent,
      url: splitAddress(agent.url).rest,
      cardUrl: splitAddress(agent.cardUrl).rest,
    }),
    fresh: freshConnections,
    toRow: asItIs,
    title: t('Remote agents'),
    item: ({ title, cardUrl, url, description, skills }) => [
      title,
      [...new Set([url, cardUrl, description, ...skills])].join(' · '),
    ],
    afterwards: RECONNECT,
  }),
  recipes: { line: Recipe.refine((recipe) => !problemWith(recipe)), restored: 'by its plan' },
  schedules: list({
    line: ScheduleLine.refine((line) => !problemWithSchedule(line)),
    toLine: (schedule: Schedule) => ScheduleLine.parse(schedule),
    fresh: (all, here) => all.filter(({ id }) => !here.some((each) => each.id === id)),
    toRow: (line) => ({ ...ScheduleLine.parse(line), paused: true, nextAt: 0 }),
    title: t('Schedules'),
    item: (line) => [taskOf(line), [line.cron, line.url ?? []].flat().join(' · ')],
    afterwards: t('Schedules are restored paused. Switch on those that you want under Schedules.'),
  }),
  memories: list({
    line: lines.MemoryLine,
    fresh: freshMemories,
    toRow: asItIs<MemoryRow>,
    title: t('Memories'),
    item: ({ text }) => [text],
  }),

  chats: { line: lines.ChatLine, restored: 'by its writer' },
  entries: { line: lines.EntryLine, restored: 'by its writer' },
  queue: owned({
    line: lines.QueueLine,
    toLine: ({ id, ...message }: QueuedMessage) => message,
    // Whatever the file says, it was not sent after the pause, which would count as the user's go-ahead.
    toRow: (line) => ({ ...line, id: undefined, afterSeq: 0 }),
  }),
  chatGrants: { line: ChatGrant, restored: 'by its plan' },
  documents: owned({ line: lines.DocumentLine, toRow: asItIs<Stored<'documents'>> }),
  // What Undo holds fits only the tabs and tables of that moment. A chat that is made longer keeps its own.
  kept: owned({
    line: lines.KeptLine,
    toLine: ({ undo, ...kept }: Kept) => kept,
    toRow: (line, here) => here ?? { ...line, undo: undefined },
  }),
  files: { line: lines.FileLine, restored: 'by its writer' },

  userTables: { line: lines.TableLine, restored: 'by its plan' },
  tableChunks: owned({ line: lines.ChunkLine, toRow: asItIs<Stored<'tableChunks'>> }),
} satisfies { [Name in BackedUp]: Part<Stored<Name>, unknown> };

export const KINDS = Object.keys(PARTS) as BackedUp[];

/** For code that treats all tables alike. */
export const partOf = (kind: BackedUp): Part<unknown, unknown> => PARTS[kind];

export type Restored<How> = {
  [Kind in BackedUp]: (typeof PARTS)[Kind]['restored'] extends How ? Kind : never;
}[BackedUp];

const LINES = {
  ...(Object.fromEntries(KINDS.map((kind) => [kind, PARTS[kind].line])) as {
    [Kind in BackedUp]: (typeof PARTS)[Kind]['line'];
  }),
  /** The next piece of the latest file. */
  bytes: z.base64(),
  /** How many lines stand between the header and this one. */
  end: z.int().nonnegative(),
};

export type RowOf<Kind extends keyof typeof LINES> = z.infer<(typeof LINES)[Kind]>;

/** Every line after the header. */
export type BackupLine = { [Kind in keyof typeof LINES]: { kind: Kind; row: RowOf<Kind> } }[keyof typeof LINES];

export type StoredLine = Extract<BackupLine, { kind: BackedUp }>;

const Line = z.object({ kind: z.enum([...KINDS, 'bytes', 'end']), row: z.unknown() });

export function isBackupLine(json: unknown): json is BackupLine {
  const line = Line.safeParse(json).data;
  return line !== undefined && LINES[line.kind].safeParse(line.row).success;
}
