import type { McpFile, McpServer } from '@/schema/connections/mcp';
import { db } from '@/storage/database';

export const mcpServers = (): Promise<McpServer[]> => db.mcpServers.toCollection().sortBy('name');

export const keptFiles = async (callId: string): Promise<McpFile[]> =>
  ((await db.kept.get(callId))?.view as { files?: McpFile[] } | undefined)?.files ?? [];

/** Every address for which a server needs the browser's host permission. */
export const mcpAddresses = async (): Promise<string[]> =>
  (await mcpServers()).flatMap(({ url, signIn, oauth }) => [
    url,
    ...(signIn?.origins ?? []),
    ...(oauth ? [oauth.tokenEndpoint] : []),
  ]);
