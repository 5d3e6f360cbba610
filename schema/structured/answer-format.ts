import { z } from 'zod';

/** The shape that the user wants the final answer in. */
export const AnswerFormat = z.object({
  schema: z.record(z.string(), z.unknown()),
  /** Set if the user named columns. The schema is then that of `{ "rows": [...] }`. */
  columns: z.array(z.string()).optional(),
});
export type AnswerFormat = z.infer<typeof AnswerFormat>;
