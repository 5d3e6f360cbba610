import type { Ending } from '@/schema/journal/entries';

/** Not a failure: the run ends for now, with its job's call left open for Continue. */
export class Paused extends Error {
  constructor(readonly ending: Ending) {
    super('The job has paused.');
  }
}

export const pausedFor = (message: string): Paused => new Paused({ outcome: 'paused', cause: 'job', message });
