import { type AuthProvider, Client, SdkHttpError } from '@modelcontextprotocol/client';
import { z } from 'zod';
import { t } from '@/lib/words';
import { type Listing, McpResult, type McpTool, MOST_MCP_TOOLS } from '@/schema/connections/mcp';
import type { JsonSchema } from '@/schema/structured/json-schema';
import { paramHeaders } from './param-headers';
import { Transport, WATCHER_HEADER, type Watcher, watchedFetch } from './wire';

export const WAIT_SECONDS = 20;
const timeout = WAIT_SECONDS * 1000;
/** A call is ended by its signal, which the pipeline's own timeout aborts. */
const NO_TIMEOUT = 2 ** 31 - 1;
const MOST_LIST_CHARACTERS = 8_000_000;
const LONGEST_TTL_MS = 24 * 3_600_000;

const Page = z.object({ tools: z.array(z.unknown()), nextCursor: z.string().nullish(), ttlMs: z.number().nullish() });

export interface SessionOptions {
  url: string;
  /** Sidehand's own. */
  version: string;
  auth: AuthProvider;
  /** A 2025 server may keep state in its session, which must outlive our worker: it ends whenever a card waits. */
  saved: { read(): Promise<string>; write(session: string): Promise<void> };
  onListChanged(): void;
}

const ignore = (): void => {};

/** We check schemas ourselves, in bounded time. The requests that we make give the SDK none to check. */
const NO_VALIDATOR = {
  getValidator(): never {
    throw new Error('The SDK may not run a server’s schema.');
  },
};

/** The protocol says 404 for a session that has ended; many servers say 400, as does one that has changed its revision. */
const maySayLost = (error: unknown): boolean => error instanceof SdkHttpError && [400, 404].includes(error.status);

/** A tool that ran and then failed can give the same status. Only a lost session refuses a ping too. */
const isLost = (client: Client): Promise<boolean> => client.ping({ timeout }).then(() => false, maySayLost);

/** One server, in whichever revision it speaks. It connects when first used, and again when the server has lost it. */
export class Session {
  private opened?: Promise<{ client: Client; transport: Transport }>;
  private readonly watchers = new Map<string, Watcher>();

  constructor(private readonly options: SessionOptions) {}

  list(): Promise<Listing> {
    return this.withClient('list', async (client) => {
      const listing: Listing = { name: client.getServerVersion()?.name, tools: [], ttlMs: LONGEST_TTL_MS };
      const capabilities = client.getServerCapabilities();
      if (capabilities && !capabilities.tools) return { ...listing, ttlMs: 0 };
      // Our own paging, because the SDK's refuses a whole list for one malformed tool.
      const cursors = new Set<string | undefined>();
      const signal = AbortSignal.timeout(3 * timeout);
      let characters = 0;
      for (let cursor: string | undefined; !cursors.has(cursor); ) {
        cursors.add(cursor);
        const page = await client.request({ method: 'tools/list', params: { cursor } }, Page, { timeout, signal });
        listing.tools = listing.tools.concat(page.tools);
        listing.ttlMs = Math.max(0, Math.min(listing.ttlMs, page.ttlMs ?? 0));
        characters += JSON.stringify(page).length;
        if (Math.max(listing.tools.length, cursors.size) > MOST_MCP_TOOLS || characters > MOST_LIST_CHARACTERS)
          throw new Error(
            t('Its list of tools is past the limit of {count} tools or 8 MB.', { count: MOST_MCP_TOOLS }),
          );
        cursor = page.nextCursor ?? undefined;
      }
      return listing;
    });
  }

  async call(tool: McpTool, input: JsonSchema, signal: AbortSignal, watcher: Watcher): Promise<McpResult> {
    const id = crypto.randomUUID();
    this.watchers.set(id, watcher);
    try {
      return await this.withClient('call', (client) => {
        const mirrored = client.getProtocolEra() === 'modern' ? paramHeaders(tool.inputSchema, input) : [];
        const headers = { ...Object.fromEntries(mirrored), [WATCHER_HEADER]: id };
        const request = { method: 'tools/call', params: { name: tool.name, arguments: input } };
        return client.request(request, McpResult, { signal, headers, timeout: NO_TIMEOUT });
      });
    } finally {
      this.watchers.delete(id);
    }
  }

  /** Also tells the server, without waiting for it. */
  async end(): Promise<void> {
    const { opened } = this;
    this.opened = undefined;
    await this.options.saved.write('');
    opened?.then(({ client, transport }) => transport.terminateSession().finally(() => client.close())).catch(ignore);
  }

  private async withClient<Value>(
    purpose: 'list' | 'call' | 'retry',
    work: (client: Client) => Promise<Value>,
  ): Promise<Value> {
    this.opened ??= this.open();
    const { opened } = this;
    const { client, transport } = await opened.catch((error: unknown) => {
      if (this.opened === opened) this.opened = undefined;
      throw error;
    });
    try {
      return await work(client);
    } catch (error) {
      if (purpose === 'retry' || !maySayLost(error)) throw error;
      if (purpose === 'call' && !(transport.sessionId && (await isLost(client)))) throw error;
      if (this.opened === opened) await this.end();
      return this.withClient('retry', work);
    }
  }

  private async open(): Promise<{ client: Client; transport: Transport }> {
    const { url, auth, saved, onListChanged } = this.options;
    const [protocolVersion, sessionId] = (await saved.read()).split(' ');
    const transport = new Transport(new URL(url), {
      fetch: watchedFetch(url, this.watchers),
      authProvider: auth,
      onInsufficientScope: 'throw',
      ...(sessionId && { sessionId, protocolVersion }),
    });
    const client = new Client(
      { name: 'Sidehand', version: this.options.version },
      { versionNegotiation: { mode: 'auto' }, jsonSchemaValidator: NO_VALIDATOR },
    );
    client.setNotificationHandler('notifications/tools/list_changed', onListChanged);
    // The SDK counts from 0 again, and the late reply to a dead worker's request would pass for that of a new one.
    if (sessionId) Object.assign(client, { _requestMessageId: Date.now() % 2 ** 30 });
    await client.connect(transport, { timeout });

    // Lists also expire, so it is no fault if the server will not report changes.
    if (sessionId) transport.resumeStream('').catch(ignore);
    else if (transport.sessionId) await saved.write(`${transport.protocolVersion} ${transport.sessionId}`);
    else if (client.getProtocolEra() === 'modern' && client.getServerCapabilities()?.tools?.listChanged)
      client.listen({ toolsListChanged: true }).catch(ignore);
    return { client, transport };
  }
}
