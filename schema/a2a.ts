import { z } from 'zod';

export const RemoteAgent = z.object({ id: z.string(), url: z.string() });
export type RemoteAgent = z.infer<typeof RemoteAgent>;

/** A tool's client for the one remote agent that its reach names. */
export type A2a = Record<never, never>;

export const A2A_COMMANDS = [] as const satisfies z.ZodObject[];
export type A2aAnswers = Record<never, never>;
