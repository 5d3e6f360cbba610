// What lies under the SDK's client: a limit on each reply, a record of each call, and word of a reply that broke off.
import { isJSONRPCRequest, StreamableHTTPClientTransport } from '@modelcontextprotocol/client';
import { siteOf } from '@/permissions/sites';
import { connectionFetch } from '@/platform/connections/fetch';
import { capped, RECORDED_CHARACTERS, recordable } from '@/platform/record';
import type { Exchange } from '@/schema/journal/envelope';

export const MOST_REPLY_MEGABYTES = 16;
/** Outside the range that JSON-RPC and MCP give to servers. */
const REPLY_LOST = -1_000_001;
/** Tells this file whose request it is sending. It goes no further. */
export const WATCHER_HEADER = 'x-sidehand-watcher';

export interface Watcher {
  onExchange(exchange: Exchange): void;
  wasTooLarge?: boolean;
}

export function watchedFetch(url: string, watchers: Map<string, Watcher>): typeof fetch {
  const send = connectionFetch([siteOf(url) ?? '']);
  return async (input, init) => {
    const headers = new Headers(init?.headers);
    const watcher = watchers.get(headers.get(WATCHER_HEADER) ?? '');
    headers.delete(WATCHER_HEADER);
    const exchange: Exchange = { method: 'POST', url: recordable(url), body: capped(String(init?.body)) };
    watcher?.onExchange(exchange);

    const response = await send(input, { ...init, headers });
    exchange.status = response.status;
    if (!response.body || response.status === 204) return response;
    const decoder = new TextDecoder();
    let bytes = 0;
    const meter = new TransformStream<Uint8Array, Uint8Array>({
      transform(chunk, controller) {
        const recorded = exchange.reply ?? '';
        if (recorded.length <= RECORDED_CHARACTERS)
          exchange.reply = capped(recorded + decoder.decode(chunk, { stream: true }));
        bytes += chunk.length;
        if (bytes <= MOST_REPLY_MEGABYTES * 2 ** 20) return controller.enqueue(chunk);
        if (watcher) watcher.wasTooLarge = true;
        controller.error(new Error(`The reply is larger than ${MOST_REPLY_MEGABYTES} MB.`));
      },
    });
    return new Response(response.body.pipeThrough(meter), response);
  };
}

/** The SDK would wait out the timeout for a reply whose stream has ended and cannot be resumed. */
export class Transport extends StreamableHTTPClientTransport {
  override send(...[message, options]: Parameters<StreamableHTTPClientTransport['send']>): Promise<void> {
    if (!isJSONRPCRequest(message) || !message.method.startsWith('tools/')) return super.send(message, options);
    // The client ignores this if the real reply has come.
    const onRequestStreamEnd = (): void =>
      this.onmessage?.({
        jsonrpc: '2.0',
        id: message.id,
        error: { code: REPLY_LOST, message: 'The reply broke off.' },
      });
    return super.send(message, { ...options, onRequestStreamEnd });
  }
}
