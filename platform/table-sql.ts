import { type FromSql, SQL_CHANNEL, type ToSql } from '@/schema/table-jobs';
import type { QueryResult, TableInfo } from '@/schema/tables';
import { ToolError } from '@/schema/tool-error';
import { stayAwakeFor } from './lifetime';
import { withParserPage } from './parser-page';

/** Tables of this many cells take long enough to load that they are kept for the user's next question. */
const WORTH_KEEPING_CELLS = 200_000;
const WARM_MS = 120_000;

function send(message: ToSql): void {
  const channel = new BroadcastChannel(SQL_CHANNEL);
  channel.postMessage(message);
  channel.close();
}

function keepWarm(tables: TableInfo[]): void {
  const cells = tables.reduce((sum, { rowCount, columns }) => sum + rowCount * columns.length, 0);
  if (cells < WORTH_KEEPING_CELLS) return;
  void stayAwakeFor(withParserPage(() => new Promise((resolve) => setTimeout(resolve, WARM_MS))));
}

export function runQuery(sql: string, signal: AbortSignal, onRead: (table: TableInfo) => void): Promise<QueryResult> {
  return withParserPage(() => {
    signal.throwIfAborted();
    const id = crypto.randomUUID();
    const replies = new BroadcastChannel(id);
    const { promise, resolve, reject } = Promise.withResolvers<QueryResult>();
    const abort = (): void => {
      send({ type: 'abort', id });
      reject(signal.reason);
    };
    signal.addEventListener('abort', abort);
    replies.onmessage = ({ data }: MessageEvent<FromSql>) => {
      if ('result' in data) return resolve(data.result);
      if ('failure' in data) return reject(new ToolError(data.failure.code, data.failure.message, data.failure));
      data.reads.forEach(onRead);
      keepWarm(data.reads);
    };
    send({ type: 'query', id, sql });
    return promise.finally(() => {
      signal.removeEventListener('abort', abort);
      replies.close();
    });
  });
}
