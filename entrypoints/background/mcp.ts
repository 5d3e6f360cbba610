import { browser } from 'wxt/browser';
import type { MCP_COMMANDS } from '@/schema/mcp';
import type { HandlersOf } from './handler';
import { refresh } from './mcp-lists';
import { addServer, removeServer, replaceToken, serverWith, signInTo } from './mcp-setup';
import { returningAccess, returningOnFailure } from './returning-access';
import { scrubChats } from './scrub-chats';

export { bindMcp, toolServers } from './mcp-tools';

export const MCP_HANDLERS: HandlersOf<typeof MCP_COMMANDS> = {
  async 'add-mcp-server'({ url, token }, runnerOf) {
    const server = await returningOnFailure([url], () => addServer(url, token));
    if (token) await scrubChats(runnerOf);
    return server;
  },
  'remove-mcp-server': ({ id }) => returningAccess(async () => removeServer(await serverWith(id))),
  async 'refresh-mcp-server'({ id, token }, runnerOf) {
    const server = await serverWith(id);
    if (!token) return refresh(server);
    await returningAccess(() => replaceToken(server, token));
    await scrubChats(runnerOf);
  },
  async 'sign-in-mcp-server'({ id, ...client }, runnerOf) {
    await returningAccess(async () => signInTo(await serverWith(id), browser.identity, client));
    if (client.clientSecret) await scrubChats(runnerOf);
  },
};
