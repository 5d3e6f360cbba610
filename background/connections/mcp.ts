import { browser } from 'wxt/browser';
import type { HandlersOf } from '@/background/handler';
import { returningAccess, returningOnFailure } from '@/background/returning-access';
import type { MCP_COMMANDS } from '@/schema/connections/mcp';
import { refresh } from './mcp-lists';
import { addServer, removeServer, replaceToken, serverWith, signInTo } from './mcp-setup';

export { bindMcp, toolServers } from './mcp-tools';

export const MCP_HANDLERS: HandlersOf<typeof MCP_COMMANDS> = {
  'add-mcp-server': ({ url, token }) => returningOnFailure([url], () => addServer(url, token)),
  'remove-mcp-server': ({ id }) => returningAccess(async () => removeServer(await serverWith(id))),
  async 'refresh-mcp-server'({ id, token }) {
    const server = await serverWith(id);
    await (token ? returningAccess(() => replaceToken(server, token)) : refresh(server));
  },
  'sign-in-mcp-server': ({ id, ...client }) =>
    returningAccess(async () => signInTo(await serverWith(id), browser.identity, client)),
};
