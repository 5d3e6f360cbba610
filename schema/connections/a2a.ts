import { z } from 'zod';

/** What Sidehand keeps of an agent's card. It changes only when the user adds or refreshes the agent. */
export const AgentCard = z.object({
  cardUrl: z.url({ protocol: /^https?$/ }),
  title: z.string(),
  description: z.string(),
  skills: z.array(z.string()),
  /** Where tasks go. */
  url: z.url({ protocol: /^https?$/ }),
  binding: z.enum(['JSONRPC', 'HTTP+JSON']),
  version: z.enum(['1.0', '0.3']),
  tenant: z.string().optional(),
  /** The header that takes the token as it is. Without one, it is a bearer token. */
  tokenHeader: z.string().optional(),
});
export type AgentCard = z.infer<typeof AgentCard>;

/** `name` is what the model calls it. */
export const RemoteAgent = AgentCard.extend({ id: z.string(), name: z.string().regex(/^\w+$/) });
export type RemoteAgent = z.infer<typeof RemoteAgent>;

/** A task as it stands. An agent that answers with a plain message is `done`, and has no `taskId`. */
export interface TaskReport {
  state: 'working' | 'needs_input' | 'needs_sign_in' | 'done' | 'failed' | 'rejected' | 'cancelled';
  taskId?: string;
  contextId?: string;
  /** Differs from one status of the task to the next. */
  statusId: string;
  /** What the agent says about this state. */
  remark: string;
  /** What it has produced so far. */
  output: string;
}

/**
 * A tool's client for the one remote agent that its reach names. Its `ToolError`s are `agent_error` if the agent
 * answered with one, and `network` or `bad_reply` if the request may or may not have been taken up.
 */
/** What a call journals about its task: enough to take it up after the worker's death, or to answer its question. */
export const Standing = z.object({
  taskId: z.string().optional(),
  contextId: z.string().optional(),
  /** The status that this call's message answers. */
  answers: z.string().optional(),
  /** Set when the call ended with the task waiting for a message. */
  waits: z.object({ statusId: z.string(), question: z.string(), signIn: z.boolean() }).optional(),
});
export type Standing = z.infer<typeof Standing>;

export interface A2a {
  /** Does not wait for the task to end. */
  send(text: string, to: Pick<TaskReport, 'taskId' | 'contextId'>, signal: AbortSignal): Promise<TaskReport>;
  get(taskId: string, signal: AbortSignal): Promise<TaskReport>;
  cancel(taskId: string, signal: AbortSignal): Promise<void>;
  pause(milliseconds: number): Promise<void>;
  /** Keeps a long answer whole. Gives it as stored, with the address that `read_page` reads it by. */
  store(title: string, text: string): Promise<{ url: string; text: string }>;
}

export const A2A_COMMANDS = [
  /** Reads the card, and adds the agent or brings it up to date. */
  z.object({
    type: z.literal('add-agent'),
    address: z.url({ protocol: /^https?$/ }),
    /** Absent: keep the stored one. */
    token: z.string().optional(),
    /** The other origin that the card points to, which the user has been shown. */
    accepted: z.object({ origin: z.string(), getsToken: z.boolean() }).optional(),
  }),
  z.object({ type: z.literal('remove-agent'), id: z.string() }),
] as const satisfies z.ZodObject[];

export interface A2aAnswers {
  /** With `elsewhere`, nothing was saved: the user has yet to accept that origin. */
  'add-agent': { title: string; elsewhere?: { origin: string; hasToken: boolean } };
}
