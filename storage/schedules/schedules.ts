import { timesOf } from '@/lib/cron';
import type { Schedule, ScheduleLine } from '@/schema/schedules/schedule';
import { cached } from '@/storage/cached';
import { db } from '@/storage/database';
import { withoutKeys } from '@/storage/keys';
import { allSchedules } from './queries';

export const knownSchedules = cached(db.schedules, allSchedules);

/** Counted from now, so that all the runs that were missed make one. */
export const nextTimeOf = ({ cron }: ScheduleLine): number =>
  timesOf(cron, Date.now(), 1)[0] ?? Number.MAX_SAFE_INTEGER;

/** A watch takes its first look at once. */
export async function addSchedule(line: ScheduleLine): Promise<void> {
  const askedAt = line.watch && Date.now();
  await db.schedules.add({ ...(await withoutKeys(line)), paused: false, nextAt: nextTimeOf(line), askedAt });
}

export async function updateSchedule(id: string, changes: Partial<Schedule>): Promise<void> {
  // Masking leaves out the fields that are to be cleared.
  const masked = await withoutKeys(changes);
  await db.schedules.update(id, (schedule) => void Object.assign(schedule, changes, masked));
}

export async function pauseSchedule(id: string, paused: boolean): Promise<void> {
  await db.schedules.update(id, (schedule) => void Object.assign(schedule, { paused, nextAt: nextTimeOf(schedule) }));
}

export const deleteSchedule = (id: string): Promise<void> => db.schedules.delete(id);
