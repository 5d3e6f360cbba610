// The second reading of a backup, inside the transaction: it writes what the plan says.

import { Buffer } from 'buffer/index.js';
import { Dexie } from 'dexie';
import type { BackupLine, RowOf } from '@/schema/backup';
import { db } from '@/storage/database';
import { updateSettings } from '@/storage/settings';
import { type Adopt, closeChat, type EndRun, openChat } from './merge-chats';
import type { Plan } from './plan';
import { readBackup } from './read';

/** Returns a function that starts the write, if any, that the next line calls for. */
function lineWriter(plan: Plan, chats: Map<string, { shared: number; adopt: Adopt }>): (line: BackupLine) => unknown {
  let file: { row: RowOf<'files'>; parts: Blob[]; missing: number } | undefined;

  function storeFileIfWhole(): unknown {
    if (!file || file.missing > 0) return undefined;
    const { type, size, ...row } = file.row;
    const blob = new Blob(file.parts, { type });
    file = undefined;
    return db.files.put({ ...row, blob });
  }

  return ({ kind, row }) => {
    if (kind === 'tableChunks') {
      const table = plan.tables.get(row.tableId);
      return table && db.tableChunks.put({ ...row, tableId: table.id });
    }
    if (kind === 'bytes' && file) {
      const part = new Blob([Buffer.from(row, 'base64')]);
      file.parts.push(part);
      file.missing -= part.size;
      return storeFileIfWhole();
    }
    const chat = typeof row === 'object' && 'chatId' in row ? chats.get(row.chatId) : undefined;
    if (!chat) return undefined;
    if (kind === 'entries') return row.seq > chat.shared && db.entries.add(chat.adopt(row));
    // Whatever the file says, it was not sent after the pause, which would count as the user's go-ahead.
    if (kind === 'queue') return db.queue.add({ ...chat.adopt(row), id: undefined, afterSeq: 0 });
    if (kind === 'documents') return db.documents.put(chat.adopt(row));
    if (kind === 'kept') {
      const kept = { ...chat.adopt(row), undo: undefined };
      // A chat that is made longer keeps the Undo that it has.
      return db.kept.get(kept.callId).then<unknown>((here) => here ?? db.kept.add(kept));
    }
    if (kind === 'files') file = { row: chat.adopt(row), parts: [], missing: row.size };
    return storeFileIfWhole();
  };
}

export async function merge(backup: Blob, plan: Plan, endRun: EndRun): Promise<void> {
  const opened = plan.chats.map(
    async (chat) => [chat.chat.id, { shared: chat.base?.shared ?? 0, adopt: await openChat(chat) }] as const,
  );
  const write = lineWriter(plan, new Map(await Promise.all(opened)));
  const batches = readBackup(backup);
  for (;;) {
    // Keeps the transaction open while the file is read.
    const batch = await Dexie.waitFor(Dexie.ignoreTransaction(() => batches.next()));
    if (batch.done) break;
    await Promise.all(batch.value.map(write).filter(Boolean));
  }
  await Promise.all([
    ...plan.chats.map((chat) => closeChat(chat, plan.models.idHere(chat.chat.modelId), endRun)),
    db.chatGrants.bulkPut(plan.chatGrants),
    db.memories.bulkAdd(plan.memories),
    db.userTables.bulkAdd([...plan.tables.values()]),
    db.models.bulkAdd(plan.models.added),
    db.mcpServers.bulkAdd(
      plan.preview.mcpServers.map((server) => ({ ...server, tools: [], leftOut: [], checkedAt: 0, ttlMs: 0 })),
    ),
    db.remoteAgents.bulkAdd(plan.preview.remoteAgents),
    db.recipes.bulkAdd(plan.preview.recipes),
    db.rules.bulkPut(plan.rules),
    updateSettings(plan.preview.settings),
  ]);
}
