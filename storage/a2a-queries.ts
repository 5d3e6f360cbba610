import { db } from './database';

/** Every address for which an agent needs the browser's host permission. */
export const remoteAgentAddresses = async (): Promise<string[]> =>
  (await db.remoteAgents.toArray()).map(({ url }) => url);
