import { z } from 'zod';

/** The shape that the user wants the final answer in. */
export const AnswerFormat = z.object({ schema: z.record(z.string(), z.unknown()) });
export type AnswerFormat = z.infer<typeof AnswerFormat>;
