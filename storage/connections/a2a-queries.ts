import type { RemoteAgent } from '@/schema/connections/a2a';
import { db } from '@/storage/database';

/** In a steady order, since they are listed in every request. */
export const remoteAgents = (): Promise<RemoteAgent[]> => db.remoteAgents.toCollection().sortBy('name');

/** Every address for which an agent needs the browser's host permission. */
export const remoteAgentAddresses = async (): Promise<string[]> =>
  (await remoteAgents()).flatMap(({ url, cardUrl }) => [url, cardUrl]);
