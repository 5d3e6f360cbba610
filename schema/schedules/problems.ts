import { timesOf } from '@/lib/cron';
import { isAmbiguous, readNumber } from '@/lib/numbers';
import { forBoth, type Note } from '@/lib/words';
import type { SchedulePlan } from './schedule';

const SHORTEST_GAP_MS = 5 * 60_000;
const TIMES_CHECKED = 70;

/** Why it cannot be kept. */
export function problemWithSchedule({ cron, url, prompt, watch }: SchedulePlan): Exclude<Note, string> | undefined {
  const times = timesOf(cron, Date.now(), TIMES_CHECKED);
  if (times.length === 0) return forBoth('Give the time as five cron fields, such as “0 8 * * *”.');
  if (times.some((time, place) => time - (times[place - 1] ?? 0) < SHORTEST_GAP_MS))
    return forBoth('A schedule can run every five minutes at most.');
  if (!watch) return prompt?.trim() ? undefined : forBoth('Give a prompt, or a condition to watch for.');
  if (!url) return forBoth('A watch needs the page’s address.');
  if (watch.when === 'changes') return undefined;
  if (watch.when === 'has' || watch.when === 'lacks')
    return watch.value.trim() ? undefined : forBoth('Give the words to look for as the value.');
  const limit = readNumber(watch.value.trim());
  if (!limit || isAmbiguous(limit)) return forBoth('Give the limit as a plain number, such as 1500 or 2.5.');
  return watch.after.trim() ? undefined : forBoth('Give the words that stand just before the number on the page.');
}
