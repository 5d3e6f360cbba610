import { lazy } from '@/ui/lazy';

export const ScheduleFacts = lazy(async () => (await import('./schedule-facts')).ScheduleFacts);
