import { z } from 'zod';
import { MAX_INSTRUCTION_CHARACTERS } from './sizes';

/** For each run, counted again from "Continue". */
export const Limits = z.object({
  steps: z.number().int().min(1).max(10_000),
  tokens: z.number().int().min(1000),
  dollars: z.number().positive(),
});
export type Limits = z.infer<typeof Limits>;

export const SearchEngine = z.discriminatedUnion('engine', [
  z.object({ engine: z.enum(['default', 'brave', 'tavily']) }),
  z.object({ engine: z.literal('searxng'), url: z.url({ protocol: /^https?$/ }) }),
]);
export type SearchEngine = z.infer<typeof SearchEngine>;

export const Settings = z.object({
  /** The saved model that new chats use. */
  modelId: z.string().nullable(),
  /** A cheaper saved model for summaries; null means the chat's own. */
  summaryModelId: z.string().nullable(),
  limits: Limits,
  toolsOff: z.array(z.string()),
  /** Overrides of each tool's calls a minute. */
  perMinute: z.record(z.string(), z.number().int().min(1).max(10_000)),
  /** The standing grant for fetches without cookies. */
  readPublicPages: z.boolean(),
  search: SearchEngine,
  /** The user's own addition to the system prompt. */
  instructions: z.string().max(MAX_INSTRUCTION_CHARACTERS),
});
export type Settings = z.infer<typeof Settings>;
