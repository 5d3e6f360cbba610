import { Cron } from 'croner';

/** The next times, in the machine's zone. None if `cron` is not five fields that name a time. */
export function timesOf(cron: string, after: number, count: number): number[] {
  try {
    const runs = cron.trim().split(/\s+/).length === 5 ? new Cron(cron).nextRuns(count, new Date(after)) : [];
    return runs.map(Number);
  } catch {
    return [];
  }
}
