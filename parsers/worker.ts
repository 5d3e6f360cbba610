// Both ends of running a parser in a worker of its own. They talk on a port, since pdf.js talks on the worker itself.

import { unlessAborted } from '@/lib/abort';
import type { Parsed } from '@/schema/reading/parsing';
import { ToolError } from '@/schema/tool-error';
import { outcomeOf } from './outcome';

/** Ends the worker as soon as it answers or the signal aborts. */
export async function inWorker<Content>(worker: Worker, job: object, signal: AbortSignal): Promise<Content> {
  const { port1, port2 } = new MessageChannel();
  const answer = (): Promise<Parsed<Content>> =>
    new Promise((resolve, reject) => {
      port1.onmessage = ({ data }) => resolve(data);
      worker.onerror = ({ message }) => reject(new Error(message));
      worker.postMessage(job, [port2]);
    });
  const parsed = await unlessAborted(signal, answer).finally(() => worker.terminate());
  if ('failure' in parsed) throw new ToolError(parsed.failure.code, parsed.failure.message);
  return parsed.content;
}

export function answerWith<Job>(parser: (job: Job) => Promise<object>): void {
  self.addEventListener('message', async ({ data, ports: [port] }: MessageEvent<Job>) => {
    port?.postMessage(await outcomeOf(parser(data)));
  });
}
