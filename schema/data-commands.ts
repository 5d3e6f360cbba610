import type { z } from 'zod';

export const DATA_COMMANDS = [] as const satisfies z.ZodObject[];
export type DataAnswers = object;
