// The first reading of a backup: it checks that the lines fit together, and keeps what is small.
import type { BackupLine, RowOf } from '@/schema/backup';
import { damaged, readBackup } from './read';

export interface ChatOutline {
  chat: RowOf<'chats'>;
  /** By sequence number, from 1. */
  entryIds: string[];
  grants: RowOf<'chatGrants'>[];
  /** The ids of its documents, kept results and files. */
  ownedIds: Set<string>;
  /** The calls of its latest reply that have no result. */
  openCalls: Set<string>;
}

export interface TableOutline {
  table: RowOf<'userTables'>;
  rowCount: number;
  digest: string;
}

export interface Outline {
  settings: RowOf<'settings'>[];
  models: RowOf<'models'>[];
  rules: RowOf<'rules'>[];
  memories: RowOf<'memories'>[];
  chats: Map<string, ChatOutline>;
  tables: Map<string, TableOutline>;
}

/** Carries a table's digest on over its next rows, as JSON. */
export async function nextDigest(digest: string, json: string): Promise<string> {
  const hash = await crypto.subtle.digest('SHA-256', new TextEncoder().encode(digest + json));
  return new Uint8Array(hash).join();
}

function need(holds: unknown, what: string): asserts holds {
  if (!holds) throw damaged(what);
}

/** What no two lines of one kind may share. */
function keyOf({ kind, row }: BackupLine): string | undefined {
  if (kind === 'settings') return row.name;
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
  const { entryIds } = owner;
  const follows = row.parentId === null || entryIds.lastIndexOf(row.parentId) >= 0;
  need(follows && row.seq === entryIds.push(row.id), 'a chat is out of order');
  if (row.type === 'assistant') owner.openCalls = new Set(row.calls.map(({ id }) => id));
  if (row.type === 'result') owner.openCalls.delete(row.envelope.toolCallId);
  // Such a call would run at the user's next message, on an approval that only the file vouches for.
  need(row.type !== 'end' || owner.openCalls.size === 0, 'a call has no result');
}

export async function outlineOf(file: Blob): Promise<Outline> {
  const outline: Outline = { settings: [], models: [], rules: [], memories: [], chats: new Map(), tables: new Map() };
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
        outline.chats.set(row.id, { chat: row, entryIds: [], grants: [], ownedIds: new Set(), openCalls: new Set() });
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
      } else if (kind === 'settings' || kind === 'models' || kind === 'rules' || kind === 'memories') {
        (outline[kind] as unknown[]).push(row);
      } else if (kind !== 'end') noteOwned(outline.chats.get(row.chatId), line);
    }
  }

  for (const { chat, entryIds } of outline.chats.values()) {
    const hasHead = chat.headId === null ? chat.seq === 0 : entryIds.includes(chat.headId);
    need(hasHead && new Set(entryIds).size === chat.seq && entryIds.length === chat.seq, 'a chat is not whole');
  }
  for (const { table, rowCount } of outline.tables.values()) need(table.rowCount === rowCount, 'a table is not whole');
  return outline;
}
