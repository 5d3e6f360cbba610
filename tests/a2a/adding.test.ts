import { beforeEach, expect, onTestFinished, test } from 'vitest';
import { A2A_HANDLERS, delegates } from '@/background/connections/a2a';
import { emptyRule } from '@/permissions/rules';
import { findCard } from '@/platform/connections/a2a/card';
import { agentToken } from '@/storage/connections/a2a';
import { remoteAgents } from '@/storage/connections/a2a-queries';
import { db } from '@/storage/database';
import { returnedPatterns } from '@/tests/support/returned-patterns';
import { serve } from '@/tests/support/serve';

const TOKEN = 'agent-token-0123456789';
const WELL_KNOWN = '/.well-known/agent-card.json';
const ELSEWHERE = 'https://tasks.test';

const add = (address, more = {}) => A2A_HANDLERS['add-agent']({ type: 'add-agent', address, ...more }, undefined);

/** Cards, or responses, by path. */
async function site(paths) {
  const server = await serve(({ url }) => {
    const found = paths[new URL(url).pathname] ?? new Response('<p>Not here', { status: 404 });
    return found instanceof Response ? found.clone() : Response.json(found);
  });
  onTestFinished(server.close);
  return server.url;
}

let returned: string[];
beforeEach(async () => {
  returned = returnedPatterns();
  await Promise.all(db.tables.map((table) => table.clear()));
});

test('an address with no agent gives its host permission back', async () => {
  await expect(add(await site({}))).rejects.toThrow('No A2A agent');
  expect(returned).toEqual(['http://127.0.0.1/*']);
});

test.each([
  ['/', WELL_KNOWN],
  [WELL_KNOWN, WELL_KNOWN],
  ['/', '/.well-known/agent.json'],
  ['/agents/trips/', `/agents/trips${WELL_KNOWN}`],
  ['/rpc#top', WELL_KNOWN],
  ['/v1/card', '/v1/card'],
])('the address %s finds the card at %s', async (typed, path) => {
  const url = await site({ [path]: { name: 'Trips', url: '/rpc' } });
  expect(await findCard(url + typed, '')).toMatchObject({ cardUrl: url + path, url: `${url}/rpc`, version: '0.3' });
});

test('the newest version is chosen among the usable interfaces, with the header that the card wants', async () => {
  const supportedInterfaces = [
    { url: '/grpc', protocolBinding: 'GRPC', protocolVersion: '1.0' },
    { url: '/next', protocolBinding: 'JSONRPC', protocolVersion: '2.0' },
    { url: '/old', protocolBinding: 'JSONRPC', protocolVersion: '0.3' },
    { url: '/rest', protocolBinding: 'HTTP+JSON', protocolVersion: '1.0', tenant: 'acme' },
  ];
  const securitySchemes = { key: { apiKeySecurityScheme: { location: 'header', name: 'X-Key' } } };
  const url = await site({ [WELL_KNOWN]: { name: 'Trips', supportedInterfaces, securitySchemes } });
  expect(await findCard(url, '')).toMatchObject({ url: `${url}/rest`, tenant: 'acme', tokenHeader: 'X-Key' });
});

test.each([
  [new Response('<p>Welcome'), 'No A2A agent was found'],
  [{ name: 'A package' }, 'No A2A agent was found'],
  [new Response('', { status: 401 }), 'asks for a token'],
  [new Response('', { status: 302, headers: { location: '/moved' } }), 'redirects to another address'],
  [new Response('', { status: 500 }), 'error 500'],
  [{ name: 'Trips', url: 'file:///rpc' }, 'no connection that Sidehand speaks'],
  [{ name: 'Trips', url: '/rpc', description: 'x'.repeat(2 ** 20) }, '1 MB'],
])('what is no usable card is refused with its cause (%#)', async (reply, cause) => {
  await expect(add(await site({ [WELL_KNOWN]: reply }))).rejects.toThrow(cause);
  expect(await remoteAgents()).toEqual([]);
});

test('another origin must be accepted, and gets the token only if the user says so', async () => {
  const paths = { [WELL_KNOWN]: { name: 'Trips', url: `${ELSEWHERE}/rpc` } };
  const url = await site(paths);
  const tokenThere = async () => agentToken((await remoteAgents())[0].id, ELSEWHERE);

  expect(await add(url, { token: TOKEN })).toMatchObject({ elsewhere: { origin: ELSEWHERE, hasToken: true } });
  expect([await remoteAgents(), await db.keys.count()]).toEqual([[], 0]);
  await add(url, { token: TOKEN, accepted: { origin: ELSEWHERE, getsToken: false } });
  await add(url + WELL_KNOWN);
  expect(await tokenThere()).toBe('');
  await add(url, { token: TOKEN, accepted: { origin: ELSEWHERE, getsToken: true } });
  await add(url + WELL_KNOWN);
  expect(await tokenThere()).toBe(TOKEN);

  paths[WELL_KNOWN].url = 'https://third.test/rpc';
  const stale = { accepted: { origin: ELSEWHERE, getsToken: true } };
  expect(await add(url, stale)).toMatchObject({ elsewhere: { origin: 'https://third.test' } });
  expect(await remoteAgents()).toMatchObject([{ url: `${ELSEWHERE}/rpc` }]);
  expect(JSON.stringify(await remoteAgents())).not.toContain(TOKEN);
});

test('names are legal and unique, lines are short, and removal takes tokens and grants along', async () => {
  const skills = Array.from({ length: 200 }, (_, number) => ({ name: `Skill\n${number}` }));
  const names = { '/a.json': 'Café Bot', '/b.json': 'cafe bot!', '/c.json': '旅行' };
  const url = await site(
    Object.fromEntries(Object.entries(names).map(([path, name]) => [path, { name, url: '/', skills }])),
  );
  for (const path of Object.keys(names)) await add(url + path, { token: TOKEN });
  const offered = await delegates();
  expect(offered.map(({ name }) => name)).toEqual(['127_0_0_1', 'cafe_bot', 'cafe_bot_2']);
  expect(offered[0].summary).toMatch(/^.{1,280}$/);

  await db.rules.bulkPut(offered.map((agent) => emptyRule(agent.reach('').site)));
  await A2A_HANDLERS['remove-agent']({ type: 'remove-agent', id: (await remoteAgents())[0].id }, undefined);
  expect([await db.remoteAgents.count(), await db.keys.count(), await db.rules.count()]).toEqual([2, 2, 2]);
});
