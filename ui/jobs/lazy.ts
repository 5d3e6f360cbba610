import { lazy } from '@/ui/lazy';

export const JobOnCard = lazy(async () => (await import('./job-plan')).JobOnCard);
export const JobProgress = lazy(async () => (await import('./job-progress')).JobProgress);
