import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import { createServer as createTlsServer } from 'node:https';
import type { AddressInfo, Socket } from 'node:net';
import { getRequestListener } from '@hono/node-server';
import { generate } from 'selfsigned';
import type { Handler } from './serve';

export interface SeenRequest {
  method: string;
  url: string;
  headers: Record<string, string>;
  body: string;
}

export type Network = Awaited<ReturnType<typeof startNetwork>>;

/** A handler that answers every request with this page. */
export function html(body: string): Handler {
  return () => new Response(`<!doctype html>${body}`, { headers: { 'content-type': 'text/html; charset=utf-8' } });
}

/** A handler that drops the connection, as a server that is down would. */
export const down: Handler = () => Response.error();

/** `shop.test:8080`, then `shop.test`, then `*.test`. */
function namesOf({ host, hostname }: URL) {
  return [host, hostname, ...[...hostname.matchAll(/\./g)].map(({ index }) => `*${hostname.slice(index)}`)];
}

/** Whether a browser may use the response again without asking its server. */
function isReusable({ status, headers }: Response) {
  if (/no-store|no-cache/.test(headers.get('cache-control') ?? '')) return false;
  return (
    [300, 301, 308, 410].includes(status) ||
    ['cache-control', 'expires', 'last-modified'].some((name) => headers.has(name))
  );
}

/** The browser's whole internet: a proxy on loopback that answers every request itself and forwards none. */
export async function startNetwork() {
  const hosts = new Map<string, Handler>();
  const log: SeenRequest[] = [];
  let servedReusable = false;

  const answer = getRequestListener(
    async (request, { outgoing }) => {
      const { method, url, headers } = request;
      const body = Buffer.from(await request.arrayBuffer());
      log.push({ method, url, headers: Object.fromEntries(headers), body: body.toString() });
      const handler = namesOf(new URL(url))
        .map((name) => hosts.get(name))
        .find(Boolean);
      if (!handler) return new Response('No such host in this test.', { status: 502 });
      const gone = new AbortController();
      outgoing.once('close', () => outgoing.writableFinished || gone.abort());
      const init = { method, headers, body: body.length ? body : undefined, signal: gone.signal };
      const response = await handler(new Request(url, init));
      servedReusable ||= isReusable(response);
      if (response.type !== 'error') return response;
      outgoing.destroy();
      return new Response();
    },
    { overrideGlobalObjects: false },
  );
  const listener = (request: IncomingMessage, response: ServerResponse) => void answer(request, response);

  const pems = await generate([{ name: 'commonName', value: 'sidehand.test' }], { keyType: 'ec', algorithm: 'sha256' });
  const tls = createTlsServer({ key: pems.private, cert: pems.cert }, listener);
  const sockets = new Set<Socket>();
  const proxy = createServer(listener)
    .on('connection', (socket) => sockets.add(socket.once('close', () => sockets.delete(socket))))
    .on('connect', (_request, socket) => {
      socket.on('error', () => socket.destroy());
      socket.write('HTTP/1.1 200 Connection Established\r\n\r\n');
      tls.emit('connection', socket);
    })
    .listen(0, '127.0.0.1');
  await once(proxy, 'listening');

  return {
    port: (proxy.address() as AddressInfo).port,
    /** Serves hosts over http and https. A name is `shop.test`, `localhost:11434` or `*.wikipedia.org`. */
    mount(handlers: Record<string, Handler>) {
      for (const [name, handler] of Object.entries(handlers)) hosts.set(name, handler);
    },
    /** What a host was sent, mounted or not. With no host, every request. */
    requests(host?: string) {
      return log.filter(({ url }) => !host || namesOf(new URL(url)).includes(host));
    },
    /** Whether the browser's cache has been given something that it may reuse, since this was last asked. */
    takeCacheFilled() {
      const filled = servedReusable;
      servedReusable = false;
      return filled;
    },
    reset() {
      hosts.clear();
      log.length = 0;
    },
    async close() {
      for (const socket of sockets) socket.destroy();
      await once(proxy.close(), 'close');
    },
  };
}

/** The preferences that send every request of Firefox to the proxy. */
export const firefoxProxy = (port: number) => ({
  'network.proxy.type': 1,
  'network.proxy.http': '127.0.0.1',
  'network.proxy.http_port': port,
  'network.proxy.ssl': '127.0.0.1',
  'network.proxy.ssl_port': port,
  'network.proxy.allow_hijacking_localhost': true,
  'network.proxy.failover_direct': false,
  'dom.security.https_first': false,
});
