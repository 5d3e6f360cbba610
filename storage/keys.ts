import { cached } from './cached';
import { db } from './database';

const MASK = '[key removed]';
// Local servers take any word as a key. Masking "ollama" or "anything" wherever it occurs would garble chats.
const PLACEHOLDER = /^(?:.{0,7}|[a-z]{0,15}|lm-studio)$/;

const storedKeys = cached(db.keys, () => db.keys.toArray());

export const keyFor = async (server: string): Promise<string> =>
  (await storedKeys()).find((row) => row.server === server)?.key ?? '';

export async function saveKey(server: string, key: string): Promise<void> {
  await (key ? db.keys.put({ server, key }) : db.keys.delete(server));
}

/** Every stored key, plain and as it stands in an address. The longest first, in case one contains another. */
export async function keySpellings(): Promise<string[]> {
  const keys = (await db.keys.toArray()).map(({ key }) => key).filter((key) => !PLACEHOLDER.test(key));
  return keys.flatMap((key) => [key, encodeURIComponent(key)]).sort((a, b) => b.length - a.length);
}

export function jsonWithout(spellings: string[], data: unknown): string {
  const json = JSON.stringify(data);
  // Looking at each value is several times slower, and seldom needed.
  if (!spellings.some((key) => json.includes(JSON.stringify(key).slice(1, -1)))) return json;
  const mask = (_name: string, value: unknown): unknown =>
    typeof value === 'string' ? spellings.reduce((text, key) => text.replaceAll(key, MASK), value) : value;
  return JSON.stringify(data, mask);
}

/** A copy of plain data with every stored key masked, whether the user pasted it or a page or server showed it. */
export async function withoutKeys<Data>(data: Data): Promise<Data> {
  return JSON.parse(jsonWithout(await keySpellings(), data));
}
