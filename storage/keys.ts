import { isSecret, keysInHeader, splitAddress } from '@/schema/data/secrets';
import { cached } from './cached';
import { db } from './database';

const MASK = '[key removed]';
/** Less than this is found inside ordinary words. */
const SHORTEST_ECHO = 8;
/** How much of its start gives away a key that was cut off, as in a chat's title. */
const TELLING_START = 16;

const storedKeys = cached(db.keys, () => db.keys.toArray());

export const keyFor = async (server: string): Promise<string> =>
  (await storedKeys()).find((row) => row.server === server)?.key ?? '';

/** By the rest of their names. */
export const keysUnder = async (prefix: string): Promise<Record<string, string>> =>
  Object.fromEntries(
    (await storedKeys()).flatMap(({ server, key }) =>
      server.startsWith(prefix) ? [[server.slice(prefix.length), key]] : [],
    ),
  );

export async function saveKey(server: string, key: string): Promise<void> {
  await (key ? db.keys.put({ server, key }) : db.keys.delete(server));
}

/** `holder` is the id of the set-up or connection that it belongs to. */
interface HeldKey {
  holder?: string;
  key: string;
  isSecret: boolean;
}

export const KEY_TABLES = [db.keys, db.mcpServers, db.remoteAgents];

async function readKeys(): Promise<HeldKey[]> {
  const [keys, servers, agents] = await Promise.all([
    db.keys.toArray(),
    db.mcpServers.toArray(),
    db.remoteAgents.toArray(),
  ]);
  const addresses = [...servers, ...agents, ...agents.map(({ id, cardUrl }) => ({ id, url: cardUrl }))];
  return [
    ...keys.flatMap(({ server, key: stored }) => {
      const [kind, holder, , header] = server.split(' ');
      return (kind === 'model' && header ? keysInHeader(header, stored) : [stored]).map((key) => ({ holder, key }));
    }),
    ...addresses.flatMap(({ id, url }) => splitAddress(url).keys.map((key) => ({ holder: id, key }))),
  ].map((held) => ({ ...held, isSecret: isSecret(held.key) }));
}

const heldKeys = cached(KEY_TABLES, readKeys);

/** Plain, as in an address, and as in PHP's JSON. The longest first, in case one contains another. */
function spell(held: HeldKey[], speaker?: string): string[] {
  const spellings = held
    .filter(({ holder, key, isSecret }) => isSecret || (speaker && holder === speaker && key.length >= SHORTEST_ECHO))
    .flatMap(({ key }) => [key, encodeURIComponent(key), key.replaceAll('/', '\\/')]);
  return [...new Set(spellings)].sort((a, b) => b.length - a.length);
}

/**
 * Every secret. In what a connection says, which `speaker` names, its own keys are no chance and count however plain.
 * Not for use inside a transaction.
 */
export const keySpellings = async (speaker?: string): Promise<string[]> => spell(await heldKeys(), speaker);

/** For a transaction that includes `KEY_TABLES`. */
export const readKeySpellings = async (): Promise<string[]> => spell(await readKeys());

function textWithout(text: string, key: string): string {
  const masked = text.replaceAll(key, MASK);
  const at = masked.lastIndexOf(key.slice(0, TELLING_START));
  const start = at < 0 ? '' : masked.slice(at).replace(/…$/, '');
  return key.startsWith(start) && isSecret(start) ? masked.slice(0, at) + MASK : masked;
}

export function jsonWithout(spellings: string[], data: unknown): string {
  const json = JSON.stringify(data);
  // Looking at each value is several times slower, and seldom needed.
  const found = spellings.filter((key) => json.includes(JSON.stringify(key.slice(0, TELLING_START)).slice(1, -1)));
  if (found.length === 0) return json;
  const mask = (text: string): string => found.reduce(textWithout, text);
  return JSON.stringify(data, (_name, value: unknown) => {
    if (typeof value === 'string') return mask(value);
    if (typeof value !== 'object' || value === null || Array.isArray(value)) return value;
    return Object.fromEntries(Object.entries(value).map(([name, inner]) => [mask(name), inner]));
  });
}

/** A copy of plain data with every secret masked, whether the user pasted it or a page or server showed it. */
export async function withoutKeys<Data>(data: Data, speaker?: string): Promise<Data> {
  return JSON.parse(jsonWithout(await keySpellings(speaker), data));
}
