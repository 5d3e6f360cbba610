import type { Run } from '@/agent/run';

/** Called while a recipe has no open call. Appends its next calls, its `end`, or the `continue` that hands it over. */
export const replayStep = ({ journal }: Run): Promise<void> => journal.append([{ type: 'continue' }]);
