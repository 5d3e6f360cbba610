// The first reading of a backup: it checks that the lines fit together, and keeps what is small.
import type { BackupLine, RowOf } from '@/schema/backup';
import { sha256 } from '@/schema/digest';
import { Lineage } from './lineage';
import { need, readBackup } from './read';
import { PLAIN_KINDS } from './stored';

export interface ChatOutline {
  chat: RowOf<'chats'>;
  /** By sequence number, from 1. */
  entryIds: string[];
  grants: RowOf<'chatGrants'>[];
  /** The ids of its documents, kept results and files. */
  ownedIds: Set<string>;
  lineage: Lineage;
}

export interface TableOutline {
  table: RowOf<'userTables'>;
  rowCount: number;
  digest: string;
}

type PlainKind = (typeof PLAIN_KINDS)[number];

const isPlain = (line: BackupLine): line is Extract<BackupLine, { kind: PlainKind }> =>
  (PLAIN_KINDS as readonly string[]).includes(line.kind);

export type Outline = { [Kind in PlainKind]: RowOf<Kind>[] } & {
  chats: Map<string, ChatOutline>;
  tables: Map<string, TableOutline>;
};

/** Carries a table's digest on over its next rows, as JSON. */
export const nextDigest = async (digest: string, json: string): Promise<string> =>
  (await sha256(digest + json)).toString('hex');

/** What no two lines of one kind may share. */
function keyOf({ kind, row }: BackupLine): string | undefined {
  if (kind === 'settings' || kind === 'recipes') return row.name;
  if (kind === 'rules') return row.site;
  if (kind === 'kept') return row.callId;
  if (kind === 'tableChunks') return `${row.tableId} ${row.index}`;
  return kind === 'entries' || kind === 'queue' || kind === 'bytes' || kind === 'end' ? undefined : row.id;
}

function noteOwned(owner: ChatOutline | undefined, { kind, row }: BackupLine): void {
  need(owner, 'a chat is missing');
  if (kind === 'chatGrants') owner.grants.push(row);
  if (kind === 'documents' || kind === 'files') owner.ownedIds.add(row.id);
  if (kind === 'kept') owner.ownedIds.add(row.callId);
  if (kind !== 'entries') return;
  need(row.seq === owner.entryIds.push(row.id), 'a chat is out of order');
  owner.lineage.add(row);
}

export async function outlineOf(file: Blob): Promise<Outline> {
  const outline: Outline = {
    settings: [],
    models: [],
    rules: [],
    memories: [],
    mcpServers: [],
    remoteAgents: [],
    recipes: [],
    chats: new Map(),
    tables: new Map(),
  };
  const keys = new Set<string>();
  let bytesToCome = 0;

  for await (const lines of readBackup(file)) {
    for (const line of lines) {
      const { kind, row } = line;
      const key = keyOf(line);
      need(key === undefined || keys.size < keys.add(`${kind} ${key}`).size, 'a row stands twice');
      need(kind === 'bytes' ? bytesToCome > 0 : bytesToCome === 0, 'a file is not whole');
      if (kind === 'files') bytesToCome = row.size;

      if (kind === 'bytes') bytesToCome -= atob(row).length;
      else if (kind === 'chats')
        outline.chats.set(row.id, { chat: row, entryIds: [], grants: [], ownedIds: new Set(), lineage: new Lineage() });
      else if (kind === 'userTables') outline.tables.set(row.id, { table: row, rowCount: 0, digest: '' });
      else if (kind === 'tableChunks') {
        const owner = outline.tables.get(row.tableId);
        need(owner, 'a table is missing');
        need(
          row.rows.every(({ length }) => length <= owner.table.columns.length + 1),
          'a row is wider than its table',
        );
        owner.rowCount += row.rows.length;
        owner.digest = await nextDigest(owner.digest, JSON.stringify(row.rows));
      } else if (isPlain(line)) (outline[line.kind] as unknown[]).push(row);
      else if (typeof row === 'object' && 'chatId' in row) noteOwned(outline.chats.get(row.chatId), line);
    }
  }

  for (const { chat, entryIds, lineage } of outline.chats.values()) {
    need(
      lineage.fits(chat.headId) && new Set(entryIds).size === chat.seq && entryIds.length === chat.seq,
      'a chat is not whole',
    );
  }
  for (const { table, rowCount } of outline.tables.values()) need(table.rowCount === rowCount, 'a table is not whole');
  return outline;
}
