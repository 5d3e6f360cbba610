// MCP servers on the official SDK, MCP's reference server, and an imitated OAuth service to put in front of them.
import { createHash, randomUUID } from 'node:crypto';
import {
  createMcpHandler,
  McpServer,
  Server,
  WebStandardStreamableHTTPServerTransport,
} from '@modelcontextprotocol/server';
import { z } from 'zod';
import type { Handler } from './serve';

interface Message {
  id?: number;
  method: string;
  params?: { name?: string; arguments?: unknown };
  headers: Headers;
}

/** Adds a log of the messages that arrive. */
function logged(handler: Handler) {
  const messages: Message[] = [];
  return {
    messages,
    /** The arguments of each call. */
    calls: () => messages.filter(({ method }) => method === 'tools/call').map(({ params }) => params?.arguments),
    async handler(request: Request) {
      if (request.method === 'POST') messages.push({ ...(await request.clone().json()), headers: request.headers });
      return handler(request);
    },
  };
}

type Connectable = { connect(transport: WebStandardStreamableHTTPServerTransport): Promise<void> };

/** A server of the 2025 revisions, with a session for each client. */
function withSessions(create: () => Connectable | Promise<Connectable>) {
  const sessions = new Map<string, WebStandardStreamableHTTPServerTransport>();
  const server = logged(async (request) => {
    const id = request.headers.get('mcp-session-id');
    if (id) return sessions.get(id)?.handleRequest(request) ?? new Response('No such session.', { status: 404 });
    const transport = new WebStandardStreamableHTTPServerTransport({
      sessionIdGenerator: randomUUID,
      onsessioninitialized: (id) => void sessions.set(id, transport),
      onsessionclosed: (id) => void sessions.delete(id),
    });
    await (await create()).connect(transport);
    return transport.handleRequest(request);
  });
  return { ...server, sessions };
}

export function everything() {
  return withSessions(async () => {
    // @ts-expect-error: the package has no types.
    const { createServer } = await import('@modelcontextprotocol/server-everything/dist/server/index.js');
    return createServer().server;
  });
}

export const MARCH = { startDate: '2026-03-01', endDate: '2026-03-31', status: 'paid' };

/** Has the strict `searchInvoices`, which calls itself read-only. It speaks the stateless revision, or a 2025 one. */
export function invoices({ revision = '2026-07-28', ttlMs = 0 } = {}) {
  const made: McpServer[] = [];
  const state = { description: 'Finds invoices.' };
  function create() {
    const server = new McpServer(
      { name: 'invoices', version: '1' },
      { cacheHints: { 'tools/list': { ttlMs } }, ...(revision < '2026' && { supportedProtocolVersions: [revision] }) },
    );
    const structuredContent = { invoices: [{ number: 'A-17', total: 120 }] };
    server.registerTool(
      'searchInvoices',
      {
        description: state.description,
        annotations: { readOnlyHint: true },
        inputSchema: z.strictObject({
          startDate: z.iso.date(),
          endDate: z.iso.date(),
          status: z.enum(['draft', 'sent', 'paid', 'void']),
          customer: z.string().optional().meta({ 'x-mcp-header': 'Customer' }),
          limit: z.int().default(20),
        }),
        outputSchema: z.object({ invoices: z.array(z.object({ number: z.string(), total: z.number() })) }),
      },
      () => ({ structuredContent, content: [{ type: 'text', text: JSON.stringify(structuredContent, null, 2) }] }),
    );
    made.push(server);
    return server;
  }
  const stateless = createMcpHandler(create, { legacy: 'reject' });
  const sessions = withSessions(create);
  const announce = () => (revision < '2026' ? made.at(-1)?.sendToolListChanged() : stateless.notify.toolsChanged());
  return { ...sessions, ...(revision > '2026' && logged((request) => stateless.fetch(request))), state, announce };
}

/** Lists whatever `state.tools` holds, ten to a page, and answers each call with `state.reply`. */
export function listing(tools: object[], { ttlMs = 0 } = {}) {
  const state = { tools, reply: (_name: string): object => ({ content: [{ type: 'text', text: 'Done.' }] }) };
  const stateless = createMcpHandler(() => {
    const server = new Server({ name: 'Depot MCP Server', version: '1' }, { capabilities: { tools: {} } });
    server.setRequestHandler('tools/list', ({ params }) => {
      // The empty string is a cursor like any other.
      const start = params?.cursor === '' ? 10 : Number(params?.cursor ?? 0);
      const nextCursor = start + 10 >= state.tools.length ? undefined : start ? String(start + 10) : '';
      const page = state.tools.slice(start, start + 10).map((tool) => ({ inputSchema: { type: 'object' }, ...tool }));
      return { tools: page as never, nextCursor, ttlMs };
    });
    server.setRequestHandler('tools/call', ({ params }) => state.reply(params.name) as never);
    return server;
  });
  return { ...logged((request) => stateless.fetch(request)), state };
}

/** `guard` stands in front of a server, and `service` signs its user in at once. Refresh tokens work one time. */
export function oauth(issuer: () => string, { registers = true } = {}) {
  const state = {
    access: '',
    refresh: '',
    challenge: '',
    secret: `secret-${randomUUID()}`,
    grants: [] as URLSearchParams[],
  };

  const guard =
    (inner: Handler): Handler =>
    (request) => {
      const { origin, pathname } = new URL(request.url);
      if (pathname === '/about') return Response.json({ resource: `${origin}/mcp`, authorization_servers: [issuer()] });
      if (state.access && request.headers.get('authorization') === `Bearer ${state.access}`) return inner(request);
      const challenge = `Bearer resource_metadata="${origin}/about", scope="invoices"`;
      return new Response('Sign in.', { status: 401, headers: { 'www-authenticate': challenge } });
    };

  async function token(form: URLSearchParams) {
    const proof = createHash('sha256')
      .update(form.get('code_verifier') ?? '')
      .digest('base64url');
    const isProved = form.has('code') ? proof === state.challenge : form.get('refresh_token') === state.refresh;
    if (!isProved || form.get('client_secret') !== state.secret)
      return Response.json({ error: 'invalid_grant' }, { status: 400 });
    state.grants.push(form);
    Object.assign(state, { access: `access-${randomUUID()}`, refresh: `refresh-${randomUUID()}` });
    return Response.json({ token_type: 'Bearer', access_token: state.access, refresh_token: state.refresh });
  }

  const service: Handler = async (request) => {
    const { pathname, searchParams } = new URL(request.url);
    if (pathname === '/token') return token(new URLSearchParams(await request.text()));
    if (pathname === '/register') {
      const client = {
        client_id: 'client',
        client_secret: state.secret,
        token_endpoint_auth_method: 'client_secret_post',
      };
      return Response.json({ ...(await request.json()), ...client }, { status: 201 });
    }
    if (pathname === '/authorize') {
      state.challenge = searchParams.get('code_challenge') ?? '';
      const reply = new URLSearchParams({ code: 'code', state: searchParams.get('state') ?? '', iss: issuer() });
      return new Response(null, { status: 302, headers: { location: `${searchParams.get('redirect_uri')}?${reply}` } });
    }
    return Response.json({
      issuer: issuer(),
      authorization_endpoint: `${issuer()}/authorize`,
      token_endpoint: `${issuer()}/token`,
      ...(registers && { registration_endpoint: `${issuer()}/register` }),
      response_types_supported: ['code'],
      code_challenge_methods_supported: ['S256'],
      token_endpoint_auth_methods_supported: ['client_secret_post'],
      authorization_response_iss_parameter_supported: true,
    });
  };
  return { state, guard, service };
}
