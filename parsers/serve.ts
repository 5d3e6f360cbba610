import type { ToParsers } from '@/schema/reading/parsing';
import { outcomeOf } from './outcome';
import { paint } from './paint';
import { parse } from './parse';

export function serveParsers(channel: BroadcastChannel): void {
  const jobs = new Map<string, AbortController>();
  channel.onmessage = async ({ data }: MessageEvent<ToParsers>) => {
    if (data.type === 'abort') return jobs.get(data.id)?.abort();
    const job = new AbortController();
    jobs.set(data.id, job);
    const parsed = await outcomeOf<object>(
      data.type === 'paint' ? paint(data.source, job.signal) : parse(data.document, job.signal),
    );
    jobs.delete(data.id);
    const replies = new BroadcastChannel(data.id);
    replies.postMessage(parsed);
    replies.close();
  };
}
