// Connected servers as the loop uses them.
import type { ToolServer } from '@/agent/tool';
import { onceEach } from '@/lib/once-each';
import { callFailure, challengeOf, notSent } from '@/platform/connections/mcp/faults';
import type { Watcher } from '@/platform/connections/mcp/wire';
import type { Mcp, McpServer } from '@/schema/connections/mcp';
import type { Permit } from '@/schema/ports';
import { ToolError } from '@/schema/tool-error';
import { storedServer } from '@/storage/connections/mcp-servers';
import { type CurrentTool, toolServerOf } from '@/tools/connections/mcp/server-tools';
import { askForSignIn, hasExpired, refresh, refreshIfDue, refreshing, sessionOf, unblockedServers } from './mcp-lists';
import { storeResult } from './store-result';

/** How long a card or an error waits for a list. The call itself waits for as long as it takes. */
const PATIENCE_MS = 5000;

const briefly = (work: Promise<void> | undefined): Promise<unknown> =>
  Promise.race([work, new Promise((resolve) => AbortSignal.timeout(PATIENCE_MS).addEventListener('abort', resolve))]);

/** A grant is for a definition, so a call is judged by the one that the server has now. No data of the chat's is sent. */
const currentTool: CurrentTool = async (id, name) => {
  const server = await storedServer(id);
  if (server) await briefly(hasExpired(server) ? refresh(server) : refreshing(server));
  return (await storedServer(id))?.tools.find((tool) => tool.name === name);
};

const built = onceEach((server: McpServer) => toolServerOf(server, currentTool));

/** From the stored lists, so that a server that is down or slow holds up no chat. */
export async function toolServers(): Promise<ToolServer[]> {
  return (await unblockedServers()).map((server) => {
    refreshIfDue(server);
    return built(server);
  });
}

export function bindMcp(permit: Permit): Mcp {
  const { reach, signal, onExchange } = permit;
  async function ownServer(): Promise<McpServer> {
    const server = await storedServer(reach.connection);
    if (!server) throw new ToolError('unknown_tool', 'The user has removed this server. Do without it.');
    return server;
  }

  return {
    async call(input) {
      await refreshing(await ownServer());
      const server = await ownServer();
      if (server.problem) throw notSent(server.problem);
      const tool = server.tools.find(({ definition }) => definition === reach.definition);
      if (!tool) {
        const message = 'The server has just changed this tool, so nothing was sent. Call again if it is still wanted.';
        throw new ToolError('tool_changed', message, { retryable: true });
      }
      const watcher: Watcher & { wasSent?: boolean } = {
        onExchange(exchange) {
          watcher.wasSent = true;
          onExchange(exchange);
        },
      };
      try {
        return { tool, result: await sessionOf(server).call(tool, input, signal, watcher) };
      } catch (error) {
        const challenge = challengeOf(error);
        if (challenge) await askForSignIn(server, challenge);
        throw callFailure(error, server.url, watcher);
      }
    },
    recheck: async () => void (await briefly(refresh(await ownServer()))),
    store: (title, text) => storeResult(permit, title, text),
  };
}
