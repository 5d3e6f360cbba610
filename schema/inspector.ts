import type { z } from 'zod';

export const INSPECTOR_COMMANDS = [] as const satisfies z.ZodObject[];
export type InspectorAnswers = Record<never, never>;
