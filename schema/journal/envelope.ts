import { z } from 'zod';
import { ERROR_WORDS, type ErrorCode } from '@/schema/error-words';

/** One miss against a tool's schema: a JSON Pointer and the JSON Schema keyword that failed. */
export const Issue = z.object({ path: z.string(), keyword: z.string(), message: z.string() });
export type Issue = z.infer<typeof Issue>;

/** All that the model is told of a failure. */
export const ModelError = z.object({
  code: z.enum(Object.keys(ERROR_WORDS) as ErrorCode[]),
  /** Tells the model what to try next. */
  message: z.string(),
  retryable: z.boolean(),
  issues: z.array(Issue).optional(),
});

/** The result's entry holds `forUser` and `done` beside its envelope, so that the model never sees them. */
export type ToolFailure = z.infer<typeof ModelError> & { forUser?: string; done?: string[] };

const call = { toolCallId: z.string(), name: z.string() };

export const Envelope = z.discriminatedUnion('ok', [
  z.object({ ...call, ok: z.literal(true), result: z.unknown() }),
  z.object({ ...call, ok: z.literal(false), error: ModelError }),
]);
export type Envelope = z.infer<typeof Envelope>;

/** A call in our own words, for the transcript: "Read", "Pricing", "on example.com". */
export const Line = z.object({ lead: z.string(), subject: z.string().optional(), tail: z.string().optional() });
export type Line = z.infer<typeof Line>;

/** How the panel draws a tool's result. With the card `none` its line says it all; with no card it is shown as JSON. */
export const Look = z.object({
  icon: z.enum([
    'act',
    'agent',
    'bin',
    'clock',
    'mail',
    'memory',
    'open',
    'page',
    'search',
    'sum',
    'table',
    'tabs',
    'weather',
  ]),
  card: z.enum(['none', 'figure', 'hits', 'page', 'reply', 'rows', 'saved', 'table', 'weather']).optional(),
});
export type Look = z.infer<typeof Look>;

/** One request that a tool made, capped and without keys. */
export const Exchange = z.object({
  method: z.string(),
  url: z.string(),
  body: z.string().optional(),
  status: z.number().optional(),
  reply: z.string().optional(),
});
export type Exchange = z.infer<typeof Exchange>;
