// Runs queries one at a time in a worker, which is started by the first and ended to stop one that runs away.

import pLimit from 'p-limit';
import { type FromSql, QUERY_TIMEOUT_MS, type ToSql } from '@/schema/tables/jobs';
import type { QueryResult, TableInfo } from '@/schema/tables/tables';
import { ToolError } from '@/schema/tool-error';
import type { Step, StepReply } from './worker';

export function serveSql(channel: BroadcastChannel, startWorker: () => Worker): void {
  const jobs = new Map<string, AbortController>();
  let worker: Worker | undefined;
  const inTurn = pLimit(1);

  async function take(step: Step, signal?: AbortSignal): Promise<unknown> {
    signal?.throwIfAborted();
    worker ??= startWorker();
    const { promise, resolve } = Promise.withResolvers<StepReply>();
    signal?.addEventListener('abort', () => resolve({ broken: 'it was stopped' }));
    worker.onmessage = ({ data }) => resolve(data);
    worker.onerror = ({ message }) => resolve({ broken: message });
    worker.postMessage(step);
    const reply = await promise;
    if ('value' in reply) return reply.value;
    if ('failure' in reply) throw new ToolError(reply.failure.code, reply.failure.message, reply.failure);
    worker.terminate();
    worker = undefined;
    throw new ToolError('tool_failed', `The query failed: ${reply.broken}. Try a simpler one.`);
  }

  async function query(sql: string, stop: AbortSignal, reply: (message: FromSql) => void): Promise<void> {
    // The background has its own timeout, but the browser may end the background first.
    const limited = (): AbortSignal => AbortSignal.any([stop, AbortSignal.timeout(QUERY_TIMEOUT_MS * 2)]);
    try {
      reply({ reads: (await take({ name: 'plan', sql }, limited())) as TableInfo[] });
      // Loading always ends. It is left to, so that a table too large for one timeout is ready for the next try.
      await take({ name: 'load', sql });
      reply({ result: (await take({ name: 'run', sql }, limited())) as QueryResult });
    } catch (error) {
      reply({ failure: (error instanceof ToolError ? error : new ToolError('tool_failed', String(error))).failure });
    }
  }

  channel.onmessage = async ({ data }: MessageEvent<ToSql>) => {
    if (data.type === 'abort') return jobs.get(data.id)?.abort();
    const job = new AbortController();
    const replies = new BroadcastChannel(data.id);
    jobs.set(data.id, job);
    await inTurn(() => query(data.sql, job.signal, (message) => replies.postMessage(message)));
    jobs.delete(data.id);
    replies.close();
  };
}
