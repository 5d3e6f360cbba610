import { connectionSite, grantName } from '@/schema/connections/connection';
import { laterTools, MCP_SECRETS, type McpSecret, type McpServer, switched } from '@/schema/connections/mcp';
import { cached } from '@/storage/cached';
import { db } from '@/storage/database';
import { forgetSite } from '@/storage/grants';
import { keyFor, saveKey } from '@/storage/keys';
import { getSettings } from '@/storage/queries';
import { updateSettings } from '@/storage/settings';
import { mcpServers } from './mcp-queries';

export const storedServers = cached(db.mcpServers, mcpServers);

export const storedServer = async (id: string | undefined): Promise<McpServer | undefined> =>
  (await storedServers()).find((server) => server.id === id);

// Not an address, so no other request can be given one of these as the key for its origin.
const keyName = (id: string, secret: McpSecret): string => `mcp ${id} ${secret}`;

export const secretOf = (id: string, secret: McpSecret): Promise<string> => keyFor(keyName(id, secret));

export const saveSecret = (id: string, secret: McpSecret, value: string): Promise<void> =>
  saveKey(keyName(id, secret), value);

export const forgetSecrets = (id: string): Promise<void> =>
  db.keys.bulkDelete(MCP_SECRETS.map((secret) => keyName(id, secret)));

/** Does nothing to a server that has been removed meanwhile. */
export async function changeServer(id: string, changes: Partial<McpServer>): Promise<void> {
  await db.mcpServers.where({ id }).modify((server) => void Object.assign(server, changes));
}

const offeredNames = ({ tools }: McpServer): string[] => tools.map(({ offered }) => offered);

/** A server that is off stays off, whatever it lists now. */
async function keepOff(before: McpServer, now: McpServer): Promise<void> {
  const { toolsOff } = await getSettings();
  const isOff = (name: string): boolean => toolsOff.includes(name);
  const wasOff = isOff(laterTools(before)) || (before.tools.length > 0 && offeredNames(before).every(isOff));
  const next = switched(toolsOff, now, offeredNames(now), false);
  if (wasOff && !next.every(isOff)) await updateSettings({ toolsOff: next });
}

/** `build` is given every stored server, since names must be unique among all. Grants to other definitions are dropped. */
export async function putServer(build: (all: McpServer[]) => McpServer | undefined): Promise<void> {
  await db.transaction('rw', db.mcpServers, db.rules, db.chatGrants, db.settings, async () => {
    const all = await db.mcpServers.toArray();
    const server = build(all);
    if (!server) return;
    await db.mcpServers.put(server);
    const before = all.find(({ id }) => id === server.id);
    if (before) await keepOff(before, server);

    const site = connectionSite(server);
    const current = new Set(server.tools.map(({ offered, definition }) => grantName(offered, definition)));
    const rule = await db.rules.get(site);
    const choices = Object.entries(rule?.tools ?? {});
    const left = choices.filter(([name, access]) => access !== 'allow' || current.has(name));
    if (rule && left.length < choices.length) await db.rules.put({ ...rule, tools: Object.fromEntries(left) });
    await db.chatGrants
      .filter((each) => each.site === site && each.kind === 'tool' && !current.has(each.tool))
      .delete();
  });
}

export async function deleteServer(server: McpServer): Promise<void> {
  await db.transaction('rw', [db.mcpServers, db.keys, db.rules, db.chatGrants, db.settings], async () => {
    await db.mcpServers.delete(server.id);
    await forgetSecrets(server.id);
    await forgetSite(connectionSite(server));
    const { toolsOff } = await getSettings();
    const others = switched(toolsOff, server, offeredNames(server), true);
    if (others.length < toolsOff.length) await updateSettings({ toolsOff: others });
  });
}
