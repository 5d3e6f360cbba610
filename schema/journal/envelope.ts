import { z } from 'zod';

/** One miss against a tool's schema: a JSON Pointer and the JSON Schema keyword that failed. */
export const Issue = z.object({ path: z.string(), keyword: z.string(), message: z.string() });
export type Issue = z.infer<typeof Issue>;

export const ToolFailure = z.object({
  code: z.string(),
  /** Tells the model what to try next. */
  message: z.string(),
  retryable: z.boolean(),
  issues: z.array(Issue).optional(),
});
export type ToolFailure = z.infer<typeof ToolFailure>;

const call = { toolCallId: z.string(), name: z.string() };

export const Envelope = z.discriminatedUnion('ok', [
  z.object({ ...call, ok: z.literal(true), result: z.unknown() }),
  z.object({ ...call, ok: z.literal(false), error: ToolFailure }),
]);
export type Envelope = z.infer<typeof Envelope>;

/** A call in our own words, for the transcript: "Read", "Pricing", "on example.com". */
export const Line = z.object({ lead: z.string(), subject: z.string().optional(), tail: z.string().optional() });
export type Line = z.infer<typeof Line>;

/** One request that a tool made, capped and without keys. */
export const Exchange = z.object({
  method: z.string(),
  url: z.string(),
  body: z.string().optional(),
  status: z.number().optional(),
  reply: z.string().optional(),
});
export type Exchange = z.infer<typeof Exchange>;
