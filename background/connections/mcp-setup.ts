// Adding a server, signing in to it and removing it. Errors are words for the user.
import { computeScopeUnion } from '@modelcontextprotocol/client';
import { errorText } from '@/lib/error-text';
import { t } from '@/lib/words';
import { siteLabel } from '@/permissions/sites';
import { challengeOf, isWrongAddress, problemOf } from '@/platform/connections/mcp/faults';
import { findSignIn, type Identity, signIn } from '@/platform/connections/mcp/oauth';
import type { Listing, McpServer } from '@/schema/connections/mcp';
import { shortId } from '@/schema/names';
import {
  changeServer,
  deleteServer,
  forgetSecrets,
  putServer,
  saveSecret,
  secretOf,
  storedServer,
  storedServers,
} from '@/storage/connections/mcp-servers';
import { catalogueOf, withCatalogue } from '@/tools/connections/mcp/catalogue';
import { serverName } from '@/tools/connections/mcp/names';
import { accountOf, askForSignIn, disconnect, refresh, sessionOf } from './mcp-lists';

export async function serverWith(id: string): Promise<McpServer> {
  const server = await storedServer(id);
  if (!server) throw new Error(t('That server has been removed.'));
  return server;
}

/** People give the bare host, and many servers redirect to or from a closing slash. */
function spellingsOf(address: string): string[] {
  const { origin, pathname, search } = new URL(address);
  const others =
    pathname === '/' ? ['/mcp', '/mcp/'] : [pathname.endsWith('/') ? pathname.slice(0, -1) : `${pathname}/`];
  return [pathname, ...others].map((path) => origin + path + search);
}

/** A server that wants a sign-in is added without tools, since the sign-in needs a click of its own. */
async function firstContact(
  id: string,
  url: string,
  token: string,
): Promise<Listing & Pick<McpServer, 'signIn' | 'problem'>> {
  try {
    return await sessionOf({ id, url }).list();
  } catch (error) {
    const challenge = challengeOf(error);
    if (!challenge || token) throw error;
    const signIn = await findSignIn(accountOf({ id, url }), challenge);
    if (signIn) return { tools: [], ttlMs: 0, signIn, problem: t('The server wants you to sign in.') };
    throw new Error(t('It needs a token. Enter one, and add the server again.'));
  }
}

async function addAt(url: string, token: string): Promise<McpServer> {
  const id = shortId();
  try {
    await saveSecret(id, 'token', token);
    const { name: ownName, tools, ...state } = await firstContact(id, url, token);
    const catalogue = await catalogueOf(tools);
    await putServer((all) => {
      if (all.some((server) => server.url === url)) throw new Error(t('It is already added.'));
      const name = serverName(url, ownName, new Set(all.map((server) => server.name)));
      return withCatalogue({ id, url, name, tools: [], leftOut: [], checkedAt: Date.now(), ...state }, catalogue, all);
    });
    return await serverWith(id);
  } catch (error) {
    await disconnect({ id, url });
    await forgetSecrets(id);
    throw error;
  }
}

export async function addServer(address: string, token = ''): Promise<McpServer> {
  const spellings = spellingsOf(address);
  const twin = (await storedServers()).find(({ url }) => url === spellings[0]);
  if (twin) throw new Error(t('This server is already added, as {name}.', { name: twin.name }));
  if (await accountOf({ id: '', url: address }).isBlocked(address))
    throw new Error(t('You have blocked {site}. Unblock it under Sites first.', { site: siteLabel(address) }));

  const errors: unknown[] = [];
  for (const url of spellings) {
    try {
      return await addAt(url, token);
    } catch (error) {
      errors.push(error);
      if (!isWrongAddress(error)) break;
    }
  }
  throw new Error(problemOf(errors.find((error) => !isWrongAddress(error)) ?? errors[0], address));
}

/** New credentials may be another account's, so its session is not carried over. */
async function reconnect(server: McpServer, oauth: McpServer['oauth']): Promise<void> {
  await changeServer(server.id, { oauth, signIn: undefined });
  await sessionOf(server).end();
  await refresh(server);
}

export async function replaceToken(server: McpServer, token: string): Promise<void> {
  await forgetSecrets(server.id);
  await saveSecret(server.id, 'token', token);
  await reconnect(server, undefined);
}

export async function signInTo(
  server: McpServer,
  identity: Identity,
  { clientId, clientSecret }: { clientId?: string; clientSecret?: string } = {},
): Promise<void> {
  const { id, oauth } = server;
  const challenge = {
    resourceMetadataUrl: (server.signIn ?? oauth)?.resourceMetadataUrl,
    scope: computeScopeUnion(oauth?.scope, server.signIn?.scope),
  };
  // With its issuer, so that the SDK withholds it from any other that the server names by now.
  const earlier = oauth?.isUsersClient
    ? { ...oauth.client, client_secret: (await secretOf(id, 'client')) || undefined, issuer: oauth.issuer }
    : undefined;
  const client = clientId ? { client_id: clientId, client_secret: clientSecret } : earlier;
  try {
    await reconnect(server, await signIn(accountOf(server), challenge, identity, client));
  } catch (error) {
    // More of the sign-in's hosts may be known now, and the next click asks the browser for them.
    if (server.signIn) await askForSignIn(server, challenge);
    throw new Error(t('The sign-in did not finish. {reason}', { reason: errorText(error).slice(0, 500) }));
  }
}

export async function removeServer(server: McpServer): Promise<void> {
  await disconnect(server);
  await deleteServer(server);
}
