import type { Schedule } from '@/schema/schedules/schedule';
import { db } from '@/storage/database';

export const allSchedules = (): Promise<Schedule[]> => db.schedules.toArray();
