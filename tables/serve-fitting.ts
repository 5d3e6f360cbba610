import type { ToFit } from '@/schema/tables/jobs';
import { ToolError } from '@/schema/tool-error';

/** Gives each file a worker of its own, which is ended with its job. */
export function serveFitting(channel: BroadcastChannel, startWorker: () => Worker): void {
  const workers = new Map<string, Worker>();
  function end(id: string): void {
    workers.get(id)?.terminate();
    workers.delete(id);
  }
  channel.onmessage = ({ data }: MessageEvent<ToFit>) => {
    if (data.type === 'abort') return end(data.id);
    function reply(message: unknown): void {
      const replies = new BroadcastChannel(data.id);
      replies.postMessage(message);
      replies.close();
      end(data.id);
    }
    const worker = startWorker();
    workers.set(data.id, worker);
    worker.onmessage = (event) => reply(event.data);
    worker.onerror = () =>
      reply({ failure: new ToolError('unreadable', 'The file could not be read. Ask the user to attach it.').failure });
    worker.postMessage(data.job);
  };
}
