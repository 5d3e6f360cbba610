import type { Job } from '@/schema/jobs/job';
import { db } from '@/storage/database';

export const getJob = (callId: string): Promise<Job | undefined> => db.jobs.get(callId);
