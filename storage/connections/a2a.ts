import { asciiWords } from '@/lib/fold';
import { freeName } from '@/lib/free-name';
import type { AgentCard, RemoteAgent } from '@/schema/connections/a2a';
import { connectionSite } from '@/schema/connections/connection';
import { cached } from '@/storage/cached';
import { db } from '@/storage/database';
import { forgetSite } from '@/storage/grants';
import { keyFor, saveKey } from '@/storage/keys';
import { remoteAgents } from './a2a-queries';

const NAME_CHARACTERS = 30;
const tables = [db.remoteAgents, db.keys, db.rules, db.chatGrants];

export const knownAgents = cached(db.remoteAgents, remoteAgents);

// A token is filed under the origin that may have it, so no change to an agent's row can send it elsewhere.
const keysOf = (id: string): string => `agent ${id} `;
const keyName = (id: string, address: string): string => keysOf(id) + new URL(address).origin;

export const agentToken = (id: string, address: string): Promise<string> => keyFor(keyName(id, address));

const forgetTokens = (id: string): Promise<number> => db.keys.where('server').startsWith(keysOf(id)).delete();

function nameFor({ title, cardUrl }: AgentCard, others: RemoteAgent[]): string {
  const slug = asciiWords(title).join('_') || asciiWords(new URL(cardUrl).hostname).join('_') || 'agent';
  return freeName(slug.slice(0, NAME_CHARACTERS), (name) => others.some((other) => other.name === name));
}

/** An agent with the same card keeps its id and name. `tokens` replace all that it had. */
export async function saveAgent(card: AgentCard, tokens: [address: string, token: string][]): Promise<void> {
  await db.transaction('rw', tables, async () => {
    const agents = await remoteAgents();
    const known = agents.find(({ cardUrl }) => cardUrl === card.cardUrl);
    const { id, name } = known ?? { id: crypto.randomUUID(), name: nameFor(card, agents) };
    if (known && new URL(known.url).origin !== new URL(card.url).origin) await forgetSite(connectionSite(known));
    await db.remoteAgents.put({ ...card, id, name });
    await forgetTokens(id);
    for (const [address, token] of tokens) await saveKey(keyName(id, address), token);
  });
}

export async function removeAgent(id: string): Promise<void> {
  await db.transaction('rw', tables, async () => {
    const agent = await db.remoteAgents.get(id);
    if (agent) await Promise.all([db.remoteAgents.delete(id), forgetTokens(id), forgetSite(connectionSite(agent))]);
  });
}
