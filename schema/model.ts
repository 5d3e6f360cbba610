import { z } from 'zod';

/** US dollars for a million tokens. */
export const Price = z.object({
  input: z.number().nonnegative(),
  output: z.number().nonnegative(),
  cachedInput: z.number().nonnegative().optional(),
});
export type Price = z.infer<typeof Price>;

/** What the client found out about a server and keeps, so that it adapts only once. */
export const Learned = z.object({
  contextTokens: z.number().optional(),
  /** The longest reply that the model may be asked for. */
  outputTokens: z.number().optional(),
  parameters: z.number().optional(),
  quirks: z.array(z.string()).optional(),
});
export type Learned = z.infer<typeof Learned>;

/** The levels of reasoning that every wire format knows. */
export const Effort = z.enum(['low', 'medium', 'high']);
export type Effort = z.infer<typeof Effort>;

/** A model that the user has set up. Its key and its extra headers are its own, and are stored apart. */
export const SavedModel = z.object({
  id: z.string(),
  /** The id of a row in `providers/presets.ts`. */
  provider: z.string(),
  baseUrl: z.url({ protocol: /^https?$/ }),
  model: z.string().min(1),
  /** From 2, for a further set-up of the same model at the same address. */
  number: z.int().min(2).optional(),
  /** The user's overrides. */
  contextTokens: z.number().int().min(1024).optional(),
  outputTokens: z.int().min(1).optional(),
  effort: Effort.optional(),
  lean: z.boolean().optional(),
  price: Price.optional(),
  learned: Learned.optional(),
});
export type SavedModel = z.infer<typeof SavedModel>;

/** A figure that is absent is unknown, never zero. */
export const Usage = z.object({
  /** Every token of the prompt, cached or not. */
  input: z.number().optional(),
  cached: z.number().optional(),
  output: z.number().optional(),
  dollars: z.number().optional(),
});
export type Usage = z.infer<typeof Usage>;

export const ToolSpec = z.object({
  name: z.string(),
  description: z.string(),
  parameters: z.record(z.string(), z.unknown()),
});
export type ToolSpec = z.infer<typeof ToolSpec>;

export const Call = z.object({
  /** Ours: nine letters or digits, unique. Approvals and results are keyed on it. */
  id: z.string(),
  /** The server's own id, which goes back to that server alone. */
  wireId: z.string().optional(),
  name: z.string(),
  /** In the journal, as the model wrote them. In a `Message`, always a valid JSON object. */
  arguments: z.string(),
  /** The output limit ended the reply inside this call, so it must not run. */
  cutOff: z.boolean().optional(),
});
export type Call = z.infer<typeof Call>;

/** A provider's opaque fields (signatures, encrypted reasoning). They return only to the one named in `from`. */
export const Replay = z.object({
  from: z.string(),
  data: z.unknown(),
  /** The server refused the fields of earlier replies, and this one was made without them. */
  anew: z.boolean().optional(),
});
export type Replay = z.infer<typeof Replay>;

export const Fault = z.object({
  kind: z.enum([
    // Passing: worth a retry.
    'rate_limit',
    'server',
    'unreachable',
    'interrupted',
    'empty',
    'bad_call',
    // Mended by a shorter request.
    'overflow',
    // Final.
    'bad_key',
    'no_credit',
    'daily_limit',
    'wrong_address',
    'unknown_model',
    'origin_refused',
    'output_limit',
    'refused',
    'no_model',
    'no_access',
  ]),
  /** For the user: the cause and the next step. Never holds a key. */
  message: z.string(),
  retryAfterMs: z.number().optional(),
  /** The most that the server will take, where an overflow states it. */
  limitTokens: z.number().optional(),
});
export type Fault = z.infer<typeof Fault>;

export type Message =
  | { role: 'user'; text: string /** Data URLs. */; images?: string[] }
  | { role: 'assistant'; text: string; reasoning?: string; calls: Call[]; replay?: Replay }
  | { role: 'tool'; callId: string; name: string; ok: boolean; content: string; images?: string[] };

export interface ModelRequest {
  system: string;
  messages: Message[];
  tools: ToolSpec[];
  /** The name of the tool that the reply must call. */
  forceTool?: string;
  /** The JSON Schema that a final answer must fit. */
  answerSchema?: Record<string, unknown>;
  /** The last answer missed its schema, so tools may give way to the provider's structured output. */
  repairing?: boolean;
  /** The server's own unless given. */
  temperature?: number;
}

/** How a request went on the wire: enough to build its body again, and to prove it the same. */
export const Sent = z.object({ url: z.string(), target: z.unknown(), digest: z.string() });
export type Sent = z.infer<typeof Sent>;

/** All that has streamed so far. Text can move into the reasoning, so this is a snapshot and not a delta. */
export interface Draft {
  text: string;
  reasoning: string;
}

export interface ModelReply extends Draft {
  calls: Call[];
  replay?: Replay;
  usage: Usage;
  /** Why the text is not whole, in words for the user: the output limit, a filter. */
  incomplete?: string;
  /** The model takes no images, and the messages that it answers had some. */
  blind?: boolean;
}

export type ModelOutcome = { ok: true; reply: ModelReply } | { ok: false; fault: Fault; usage?: Usage };

export interface ModelFacts {
  /** The window that a request must fit, if anyone knows it. */
  contextTokens?: number;
  /** The model's size, if its server tells. */
  parameters?: number;
}

/** In lean mode a `tiny` model gets only the tools that a message calls for, since it would use any other too. */
export type Leanness = 'small' | 'tiny';

export interface ModelClient {
  facts(signal: AbortSignal): Promise<ModelFacts>;
  /** One attempt. Rejects only when `signal` aborts; the caller owns retries. */
  ask(
    request: ModelRequest,
    options: { signal: AbortSignal; onDraft(draft: Draft): void; onSent?(sent: Sent): void },
  ): Promise<ModelOutcome>;
}

export type ModelTest =
  { verdict: 'works' | 'no_tools'; message: string } | { verdict: 'failed'; message: string; kind: Fault['kind'] };

export interface LocalServer {
  provider: string;
  baseUrl: string;
  models: string[];
}
