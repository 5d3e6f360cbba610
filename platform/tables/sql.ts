import { stayAwakeFor } from '@/platform/lifetime';
import { inParserPage } from '@/platform/reading/parser-job';
import { withParserPage } from '@/platform/reading/parser-page';
import { type FromSql, SQL_CHANNEL, type ToSql } from '@/schema/tables/jobs';
import type { QueryResult, TableInfo } from '@/schema/tables/tables';

/** Tables of this many cells take long enough to load that they are kept for the user's next question. */
const WORTH_KEEPING_CELLS = 200_000;
const WARM_MS = 120_000;

function keepWarm(tables: TableInfo[]): void {
  const cells = tables.reduce((sum, { rowCount, columns }) => sum + rowCount * columns.length, 0);
  if (cells < WORTH_KEEPING_CELLS) return;
  void stayAwakeFor(withParserPage(() => new Promise((resolve) => setTimeout(resolve, WARM_MS))));
}

export function runQuery(sql: string, signal: AbortSignal, onRead: (table: TableInfo) => void): Promise<QueryResult> {
  const job: ToSql = { type: 'query', id: crypto.randomUUID(), sql };
  return inParserPage(SQL_CHANNEL, job, signal, (reply: Exclude<FromSql, { failure: unknown }>) => {
    if ('result' in reply) return reply.result;
    reply.reads.forEach(onRead);
    keepWarm(reply.reads);
    return undefined;
  });
}
