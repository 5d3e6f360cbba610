import { db } from '@/storage/database';
import { explainStorageError } from '@/storage/store';
import { allTables, eachChunk } from '@/storage/tables/queries';
import { importedTables, importTables } from '@/storage/tables/rows';
import { importFile } from '@/tables/import-file';
import { Engine } from '@/tables/sql/engine';

export const clearTables = () => Promise.all([db.userTables.clear(), db.tableChunks.clear()]);

export const attach = (name: string, text: string, job = {}, onShare = (_share: number) => {}) =>
  importFile(
    { id: crypto.randomUUID(), file: new File([text], name), answers: {}, ...job },
    { importedTables, importTables, explain: explainStorageError },
    onShare,
  );

/** SQLite as the worker runs it. `loads` names each table whose rows it fetched. */
export async function openSql() {
  const loads: string[] = [];
  const engine = await Engine.open({
    allTables,
    eachChunk(table, visit) {
      loads.push(table.name);
      return eachChunk(table, visit);
    },
  });
  async function query(sql: string, _signal?: AbortSignal, onRead = (_table) => {}) {
    for (const table of await engine.plan(sql)) onRead(table);
    await engine.load();
    return engine.run();
  }
  return { engine, loads, query, rows: async (sql: string) => (await query(sql)).rows };
}
