import { expect, test } from 'vitest';
import { MCP_HANDLERS } from '@/background/connections/mcp';
import { refresh } from '@/background/connections/mcp-lists';
import { addServer, replaceToken, serverWith, signInTo } from '@/background/connections/mcp-setup';
import { findSignIn } from '@/platform/connections/mcp/oauth';
import { db } from '@/storage/database';
import { invoices, listing, MARCH, oauth } from '@/tests/support/mcp-servers';
import { html } from '@/tests/support/network';
import { returnedPatterns } from '@/tests/support/returned-patterns';
import { calls, says, together } from '@/tests/support/scripted-model';
import type { Handler } from '@/tests/support/serve';
import { chat, hosted } from './support';

const status =
  (code: number): Handler =>
  () =>
    new Response('No.', { status: code });
const outsideKeys = async () =>
  JSON.stringify(await Promise.all(db.tables.filter(({ name }) => name !== 'keys').map((table) => table.toArray())));

test.each([
  ['a web page', html('<p>Hello'), '/mcp', 'There is no MCP server at this address'],
  ['the older transport', status(405), '/sse', 'older SSE transport'],
  ['a server that wants a token', status(401), '/mcp', 'It needs a token'],
  ['a server in trouble', status(503), '/mcp', 'answered with the error 503'],
  [
    'a redirect',
    () => new Response(null, { status: 307, headers: { location: '/elsewhere' } }),
    '/mcp',
    'redirects to another address',
  ],
])('adding %s says what is wrong and stores nothing', async (_, handler, path, message) => {
  await chat({ model: null });
  await expect(addServer((await hosted(handler)) + path)).rejects.toThrow(message);
  expect([await db.mcpServers.count(), await db.keys.count()]).toEqual([0, 0]);
});

test('a failed attempt gives the host permission back, unless another server needs it', async () => {
  const app = await chat();
  const returned = returnedPatterns();
  const url = await hosted(status(503));
  const add = () => MCP_HANDLERS['add-mcp-server']({ type: 'add-mcp-server', url }, app.runner);
  await expect(add()).rejects.toThrow('503');
  await app.add(invoices().handler);
  await expect(add()).rejects.toThrow('503');
  expect(returned).toEqual(['http://127.0.0.1/*']);
});

test('a bare host is completed, and the same server is not added twice', async () => {
  await chat();
  const server = invoices();
  const origin = await hosted((request) => (request.url.endsWith('/mcp/') ? server.handler : status(404))(request));
  expect(await addServer(origin)).toMatchObject({ url: `${origin}/mcp/`, name: 'invoices' });
  await expect(addServer(`${origin}/mcp`)).rejects.toThrow('already added');
});

test('a token is kept with the keys alone, even when the server echoes it, and can be replaced', async () => {
  const server = listing([{ name: 'whoami' }]);
  let token = 'token-0123456789';
  server.state.reply = () => ({ content: [{ type: 'text', text: `You are ${token}` }] });
  const url = await hosted((request) =>
    (request.headers.get('authorization') === `Bearer ${token}` ? server.handler : status(401))(request),
  );
  const app = await chat({ script: [calls('depot__whoami'), says('You.')] });
  await expect(addServer(url, 'wrong-0123456789')).rejects.toThrow('did not accept the token');
  const added = await addServer(url, token);
  await app.send('Who am I?');
  await app.answer('once');
  expect(app.results()).toEqual([{ ok: true, result: { text: 'You are [key removed]' } }]);
  expect(await outsideKeys()).not.toContain(token);

  token = 'other-0123456789';
  await refresh(added);
  expect(await serverWith(added.id)).toMatchObject({
    problem: expect.stringContaining('Enter a new one'),
    tools: [{}],
  });
  await replaceToken(added, token);
  expect((await serverWith(added.id)).problem).toBeUndefined();
});

/** The browser's window, in which `tamper` may change the reply. */
const identity = (tamper = (_reply: URLSearchParams) => {}) => ({
  getRedirectURL: () => 'https://extension.test/',
  async launchWebAuthFlow({ url }: { url: string }) {
    const reply = new URL((await fetch(url, { redirect: 'manual' })).headers.get('location') ?? '');
    tamper(reply.searchParams);
    return reply.href;
  },
});

async function behindSignIn(options = {}) {
  const login = oauth(() => issuer, options);
  const issuer: string = await hosted(login.service);
  const app = await chat();
  const added = await app.add(login.guard(invoices({ ttlMs: 86_400_000 }).handler));
  expect(added).toMatchObject({ tools: [], signIn: { origins: [issuer], scope: 'invoices' } });
  return { app, added, state: login.state };
}

test('after a sign-in an expired token is renewed, and a revoked one asks for a new sign-in', async () => {
  const { app, added, state } = await behindSignIn();
  await signInTo(added, identity());
  const search = calls((await serverWith(added.id)).tools[0].offered, MARCH);

  app.model.script(together(search, search), says('Two.'), search, says('Sign in.'));
  state.access = '';
  await app.send('Paid in March?');
  await app.answer('always');
  expect(state.grants.slice(0, 2).map((form) => [form.get('grant_type'), form.get('resource')])).toEqual([
    ['authorization_code', added.url],
    ['refresh_token', added.url],
  ]);
  expect(await outsideKeys()).not.toMatch(/(access|refresh|secret)-\w{8}-/);

  Object.assign(state, { access: '', refresh: '' });
  await app.send('Again');
  expect(await app.outcomes()).toEqual(['ok', 'ok', 'bad_key']);
  expect((await serverWith(added.id)).signIn).toBeDefined();
});

test.each(['state', 'iss', 'code'])('a sign-in whose reply lacks the right %s gets no token', async (name) => {
  const { added, state } = await behindSignIn();
  await expect(
    signInTo(
      added,
      identity((reply) => reply.delete(name)),
    ),
  ).rejects.toThrow('The sign-in did not finish');
  expect(state.grants).toEqual([]);
});

test('a service without registration names the redirect address, and then takes the user’s own client', async () => {
  const { added, state } = await behindSignIn({ registers: false });
  await expect(signInTo(added, identity())).rejects.toThrow('redirect address https://extension.test/');
  await signInTo(added, identity(), { clientId: 'mine', clientSecret: state.secret });
  await signInTo(await serverWith(added.id), identity());
  expect(state.grants.map((form) => form.get('client_id'))).toEqual(['mine', 'mine']);
});

test('a public server cannot have its sign-in looked up on a private network', async () => {
  let arrived = 0;
  const inside = await hosted(() => Response.json({ count: ++arrived }));
  // Its own host counts as blocked, so that nothing is sent there either.
  const account = { url: 'https://mcp.test/mcp', isBlocked: async (site: string) => site === 'https://mcp.test' };
  await expect(findSignIn(account as never, { resourceMetadataUrl: inside })).rejects.toThrow(
    'blocked or on a private',
  );
  expect(arrived).toBe(0);
});
