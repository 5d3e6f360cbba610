import { onTestFinished } from 'vitest';
import { disconnect } from '@/background/connections/mcp-lists';
import { addServer } from '@/background/connections/mcp-setup';
import { bindMcp, toolServers } from '@/background/connections/mcp-tools';
import { storedServers } from '@/storage/connections/mcp-servers';
import { harness } from '@/tests/agent/harness';
import { type Handler, serve } from '@/tests/support/serve';

/** The address of a server on loopback that lasts for this test. */
export async function hosted(handler: Handler) {
  const server = await serve(handler);
  onTestFinished(async () => {
    for (const each of await storedServers()) await disconnect(each);
    await server.close();
  });
  return server.url;
}

/** The real loop, with the servers that are stored. */
export async function chat(options: Parameters<typeof harness>[0] = {}) {
  const app = await harness({ toolServers, bind: (permit) => ({ mcp: bindMcp(permit) }), ...options });
  return {
    ...app,
    add: async (handler: Handler, token?: string) => addServer(`${await hosted(handler)}/mcp`, token),
    /** The kinds of reason on the card that is waiting. */
    async reasons(chatId?: string) {
      const last = (await app.entries(chatId)).at(-1);
      return last?.type === 'question' ? last.asked.flatMap(({ reasons }) => reasons.map(({ kind }) => kind)) : [];
    },
    results: () => app.model.requests.at(-1)?.results ?? [],
  };
}
