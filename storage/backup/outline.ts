// The first reading of a backup: it checks that the lines fit together, and keeps what is small.
import { sha256 } from '@/lib/digest';
import { type BackedUp, TABLES } from '@/storage/registry';
import { Lineage } from './lineage';
import { KINDS, type RowOf, type StoredLine } from './parts';
import { need, readBackup } from './read';
import { keyOf, NAMED_KINDS, ownerIdOf } from './stored';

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

export interface Outline {
  /** The lines of a table that has no owner. */
  linesOf<Kind extends BackedUp>(kind: Kind): RowOf<Kind>[];
  chats: Map<string, ChatOutline>;
  tables: Map<string, TableOutline>;
}

/** Carries a table's digest on over its next rows, as JSON. */
export const nextDigest = async (digest: string, json: string): Promise<string> =>
  (await sha256(digest + json)).toString('hex');

function noteInChat(owner: ChatOutline | undefined, { kind, row }: StoredLine): void {
  need(owner, 'a chat is missing');
  if (kind === 'chatGrants') owner.grants.push(row);
  if (NAMED_KINDS.includes(kind)) owner.ownedIds.add(String(keyOf(kind, row)));
  if (kind !== 'entries') return;
  need(row.seq === owner.entryIds.push(row.id), 'a chat is out of order');
  owner.lineage.add(row);
}

async function noteInTable(owner: TableOutline | undefined, { kind, row }: StoredLine): Promise<void> {
  need(owner, 'a table is missing');
  if (kind !== 'tableChunks') return;
  need(
    row.rows.every(({ length }) => length <= owner.table.columns.length + 1),
    'a row is wider than its table',
  );
  owner.rowCount += row.rows.length;
  owner.digest = await nextDigest(owner.digest, JSON.stringify(row.rows));
}

export async function outlineOf(file: Blob): Promise<Outline> {
  const unowned = new Map<BackedUp, unknown[]>(KINDS.map((kind) => [kind, []]));
  const outline: Outline = {
    linesOf: <Kind extends BackedUp>(kind: Kind) => unowned.get(kind) as RowOf<Kind>[],
    chats: new Map(),
    tables: new Map(),
  };
  const keys = new Set<string>();
  let bytesToCome = 0;

  for await (const lines of readBackup(file)) {
    for (const line of lines) {
      need(line.kind === 'bytes' ? bytesToCome > 0 : bytesToCome === 0, 'a file is not whole');
      if (line.kind === 'bytes') bytesToCome -= atob(line.row).length;
      if (line.kind === 'bytes' || line.kind === 'end') continue;

      const { kind, row } = line;
      // Entries are many, and their order shows the same.
      const key = kind === 'entries' ? undefined : keyOf(kind, row);
      need(key === undefined || keys.size < keys.add(`${kind} ${key}`).size, 'a row stands twice');
      if (kind === 'files') bytesToCome = row.size;
      if (kind === 'chats')
        outline.chats.set(row.id, { chat: row, entryIds: [], grants: [], ownedIds: new Set(), lineage: new Lineage() });
      if (kind === 'userTables') outline.tables.set(row.id, { table: row, rowCount: 0, digest: '' });

      const { owner } = TABLES[kind];
      if (!owner) unowned.get(kind)?.push(row);
      else if (owner === 'chats') noteInChat(outline.chats.get(ownerIdOf(owner, row)), line);
      else await noteInTable(outline.tables.get(ownerIdOf(owner, row)), line);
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
