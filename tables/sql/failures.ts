import { CHATS_TABLE, describeTable, listed, NO_TABLES } from '@/schema/tables/names';
import type { TableInfo } from '@/schema/tables/tables';
import { ToolError } from '@/schema/tool-error';

export const READ_ONLY = new ToolError(
  'read_only',
  'Give one SELECT statement. SQL cannot change anything here: use save_records or delete_record for that.',
);

function whatExists(tables: TableInfo[], sql: string): string {
  if (tables.length === 0) return NO_TABLES;
  const words = new Set(sql.toLowerCase().split(/[^\p{L}\p{M}\p{N}_]+/u));
  const named = tables.filter(({ name }) => words.has(name));
  const others = tables.filter(({ name }) => !words.has(name)).map(({ name }) => name);
  const all = [...named.map((table) => describeTable(table, 1200 / named.length)), ...others];
  return `Tables: ${listed(all, 2000)}.`;
}

/** SQLite's error, with what the model needs to correct the query. */
export function explained(error: unknown, tables: TableInfo[], sql: string): unknown {
  if (!(error instanceof Error) || error instanceof ToolError || !/^SQLite3|^WasmAlloc/.test(error.name)) return error;
  const cause = error.message.replace(/^.*result code \d+: /, '').slice(0, 300);
  if (/not authorized|authorization denied|readonly|may not be/.test(cause)) return READ_ONLY;
  if (/out of memory|too big|allocat/.test(cause))
    return new ToolError('too_large', 'The query needs too much memory. Filter or aggregate before you join or sort.');
  const advice = cause === `no such table: ${CHATS_TABLE}` ? ' Only search_database reads past chats.' : '';
  return new ToolError('bad_sql', `SQLite: ${cause}.${advice} ${whatExists(tables, sql)}`, { retryable: true });
}
