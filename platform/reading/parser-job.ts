import type { ToolFailure } from '@/schema/journal/envelope';
import { ToolError } from '@/schema/tool-error';
import { withParserPage } from './parser-page';

function send(channelName: string, message: object): void {
  const channel = new BroadcastChannel(channelName);
  channel.postMessage(message);
  channel.close();
}

/**
 * Gives the parser page a job, and hands each reply to `take` until that returns the result.
 * Rejects with a `ToolError`, or the signal's reason.
 */
export function inParserPage<Reply extends object, Result>(
  channelName: string,
  job: { id: string },
  signal: AbortSignal,
  take: (reply: Reply) => Result | undefined,
): Promise<Result> {
  return withParserPage(() => {
    signal.throwIfAborted();
    const replies = new BroadcastChannel(job.id);
    const { promise, resolve, reject } = Promise.withResolvers<Result>();
    const abort = (): void => {
      send(channelName, { type: 'abort', id: job.id });
      reject(signal.reason);
    };

    signal.addEventListener('abort', abort);
    replies.onmessage = ({ data }: MessageEvent<Reply | { failure: ToolFailure }>) => {
      if ('failure' in data) return reject(new ToolError(data.failure.code, data.failure.message, data.failure));
      const result = take(data);
      if (result !== undefined) resolve(result);
    };
    send(channelName, job);
    return promise.finally(() => {
      signal.removeEventListener('abort', abort);
      replies.close();
    });
  });
}
