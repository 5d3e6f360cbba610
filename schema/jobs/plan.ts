import { z } from 'zod';
import { FixedCall } from '@/schema/recipes/recipes';

/** What the model asks of `for_each`. */
export const JobRequest = z.strictObject({
  sql: z.string().trim().min(1).max(20_000),
  steps: z
    .array(z.strictObject({ tool: z.string(), args: z.record(z.string(), z.unknown()).optional() }))
    .max(20)
    .optional(),
  extract: z.record(z.string(), z.string().max(2000)).optional(),
  into: z.string().trim().max(130).optional(),
});
export type JobRequest = z.infer<typeof JobRequest>;

/** All that a job may do. Its card shows this, and the approval is bound to it. */
export const JobPlan = z.object({
  columns: z.array(z.string()),
  rows: z.array(z.array(z.union([z.string(), z.number(), z.null()]))),
  /** The tables that the rows came from. */
  sources: z.array(z.object({ id: z.string(), label: z.string(), private: z.boolean() })),
  /** With `{column}` in their texts. `title` is the tool's, and `definition` that of a connected one. */
  steps: z.array(
    FixedCall.extend({ title: z.string(), definition: z.string().optional(), callsService: z.boolean().optional() }),
  ),
  /** Every site, server and service that the steps may touch. */
  sites: z.array(z.string()),
  /** The columns that the model fills, each with what it is asked. */
  extract: z.array(z.object({ column: z.string(), asks: z.string() })),
  /** What those requests may cost in all. */
  estimate: z.object({ tokens: z.number(), dollars: z.number().optional() }).optional(),
  into: z.string(),
});
export type JobPlan = z.infer<typeof JobPlan>;

export const JobOutcome = z.object({
  done: z.number(),
  failed: z.number(),
  /** Holds each row with its status and results. */
  table: z.string(),
  note: z.string().optional(),
});
export type JobOutcome = z.infer<typeof JobOutcome>;

export const JOB_COMMANDS = [
  /** Takes effect once the row at work is done. */
  z.object({ type: z.literal('pause-job'), callId: z.string() }),
] as const satisfies z.ZodObject[];
