import { z } from 'zod';

export const McpServer = z.object({ id: z.string(), url: z.string() });
export type McpServer = z.infer<typeof McpServer>;

/** A tool's client for the one server that its reach names. */
export type Mcp = Record<never, never>;

export const MCP_COMMANDS = [] as const satisfies z.ZodObject[];
export type McpAnswers = Record<never, never>;
