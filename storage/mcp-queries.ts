import { db } from './database';

/** Every address for which a server needs the browser's host permission. */
export const mcpAddresses = async (): Promise<string[]> => (await db.mcpServers.toArray()).map(({ url }) => url);
