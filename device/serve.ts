import { errorText } from '@/lib/error-text';
import type { FromDevice, ToDevice } from '@/schema/device';

export function serveDevice(channel: BroadcastChannel): void {
  const jobs = new Map<string, AbortController>();
  channel.onmessage = async ({ data }: MessageEvent<ToDevice>) => {
    if (data.type === 'abort') return jobs.get(data.id)?.abort();
    const job = new AbortController();
    jobs.set(data.id, job);
    const replies = new BroadcastChannel(data.id);
    const reply = (message: FromDevice): void => {
      if (!job.signal.aborted) replies.postMessage(message);
    };
    try {
      // Only those who use the engine load it.
      const { answer } = await import('./engine');
      await answer(data.body, data.contextTokens, reply, job.signal);
    } catch (error) {
      reply({ trouble: errorText(error) });
    }
    jobs.delete(data.id);
    replies.close();
  };
}
