// The second reading of a backup, inside the transaction: it writes what the plan says.

import { Buffer } from 'buffer/index.js';
import { Dexie } from 'dexie';
import { db } from '@/storage/database';
import { type Owner, TABLES } from '@/storage/registry';
import { type Adopt, closeChat, type EndRun, openChat } from './merge-chats';
import { type BackupLine, partOf, type Restored, type RowOf } from './parts';
import type { Plan } from './plan';
import { readBackup } from './read';
import { keyOf, ownerIdOf } from './stored';

/** A chat or table that is restored. `shared` is how many of a chat's entries are here already. */
interface Home {
  adopt: Adopt;
  shared?: number;
}

/** Returns a function that starts the write, if any, that the next line calls for. `homes` go by the backup's ids. */
function lineWriter(homes: Record<Owner, Map<string, Home>>): (line: BackupLine) => unknown {
  let file: { row: RowOf<'files'>; parts: Blob[]; missing: number } | undefined;

  function storeFileIfWhole(): unknown {
    if (!file || file.missing > 0) return undefined;
    const { type, size, ...row } = file.row;
    const blob = new Blob(file.parts, { type });
    file = undefined;
    return db.files.put({ ...row, blob });
  }

  const writers: { [Kind in Restored<'by its writer'>]: (row: RowOf<Kind>, home: Home) => unknown } = {
    // `closeChat` stores it, once its entries are in.
    chats: () => undefined,
    entries: (row, { adopt, shared = 0 }) => row.seq > shared && db.entries.add(adopt(row)),
    files(row, { adopt }) {
      file = { row: adopt(row), parts: [], missing: row.size };
      return storeFileIfWhole();
    },
  };

  return ({ kind, row }) => {
    if (kind === 'bytes' && file) {
      const piece = new Blob([Buffer.from(row, 'base64')]);
      file.parts.push(piece);
      file.missing -= piece.size;
      return storeFileIfWhole();
    }
    if (kind === 'bytes' || kind === 'end') return undefined;
    const [{ owner }, part] = [TABLES[kind], partOf(kind)];
    const home = owner && homes[owner].get(ownerIdOf(owner, row));
    if (!home) return undefined;
    if (part.restored === 'by its writer') return writers[kind as keyof typeof writers](row as never, home);
    if (part.restored !== 'with its owner') return undefined;
    const [table, line] = [db.table(kind), home.adopt(row)];
    const key = keyOf(kind, line);
    const store = (here?: unknown): unknown => table.put(part.toRow(line, here));
    return key === undefined ? store() : table.get(key).then(store);
  };
}

export async function merge(backup: Blob, plan: Plan, endRun: EndRun): Promise<void> {
  const opened = plan.chats.map(
    async (chat) => [chat.chat.id, { shared: chat.base?.shared ?? 0, adopt: await openChat(chat) }] as const,
  );
  const tables = [...plan.tableIds].map(([id, tableId]): [string, Home] => [
    id,
    { adopt: (row) => ({ ...row, tableId }) },
  ]);
  const write = lineWriter({ chats: new Map(await Promise.all(opened)), userTables: new Map(tables) });
  const batches = readBackup(backup);
  for (;;) {
    // Keeps the transaction open while the file is read.
    const batch = await Dexie.waitFor(Dexie.ignoreTransaction(() => batches.next()));
    if (batch.done) break;
    await Promise.all(batch.value.map(write).filter(Boolean));
  }
  await Promise.all([
    ...plan.chats.map((chat) => closeChat(chat, plan.modelIdHere(chat.chat.modelId), endRun)),
    ...Object.entries(plan.rows).map(([kind, rows]) => db.table(kind).bulkPut(rows)),
  ]);
}
