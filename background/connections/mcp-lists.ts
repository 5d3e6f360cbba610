// Keeps a session with each server, and its stored list of tools up to date.
import pLimit, { type LimitFunction } from 'p-limit';
import { t } from '@/lib/words';
import { version } from '@/package.json';
import { isBlocked } from '@/permissions/rules';
import { challengeOf, problemOf } from '@/platform/connections/mcp/faults';
import { type Account, bearer, findSignIn } from '@/platform/connections/mcp/oauth';
import { Session } from '@/platform/connections/mcp/session';
import { connectionSite } from '@/schema/connections/connection';
import type { Challenge, McpServer } from '@/schema/connections/mcp';
import {
  changeServer,
  putServer,
  saveSecret,
  secretOf,
  storedServer,
  storedServers,
} from '@/storage/connections/mcp-servers';
import { knownRules } from '@/storage/lookups';
import { siteRules } from '@/storage/queries';
import { catalogueOf, withCatalogue } from '@/tools/connections/mcp/catalogue';

/** How often chats that do not use a server have its list fetched, if it named no lifetime or did not answer. */
const QUIET_MS = 60_000;
/** A server that reports a change at each listing would otherwise be listed without end. */
const MOST_CHANGES_FOLLOWED = 30;

type Address = Pick<McpServer, 'id' | 'url'>;

interface Link {
  session: Session;
  turns: LimitFunction;
  /** The newest refresh, and whether it has yet to begin. */
  refresh?: { done: Promise<void>; isWaiting: boolean };
}

const links = new Map<string, Link>();

export const accountOf = ({ id, url }: Address): Account => ({
  url,
  secret: (name) => secretOf(id, name),
  // A renewal may end after the server was removed.
  save: async (name, value) => (links.has(id) || (await storedServer(id)) ? saveSecret(id, name, value) : undefined),
  grant: async () => (await storedServer(id))?.oauth,
  isBlocked: async (site) => isBlocked(await siteRules(), site),
});

function linkTo(server: Address): Link {
  const known = links.get(server.id);
  if (known) return known;
  const account = accountOf(server);
  let changes = 0;
  const session = new Session({
    url: server.url,
    version,
    auth: bearer(account),
    saved: { read: () => account.secret('session'), write: (saved) => account.save('session', saved) },
    onListChanged: () =>
      void (++changes > MOST_CHANGES_FOLLOWED ? changeServer(server.id, { ttlMs: 0 }) : refresh(server)).catch(
        console.error,
      ),
  });
  const link = { session, turns: pLimit(1) };
  links.set(server.id, link);
  return link;
}

export const sessionOf = (server: Address): Session => linkTo(server).session;

export async function disconnect({ id }: Address): Promise<void> {
  await links.get(id)?.session.end();
  links.delete(id);
}

/** Notes that the server wants a sign-in, if it offers one and was not set up with a token. */
export async function askForSignIn(server: McpServer, challenge: Challenge): Promise<boolean> {
  const account = accountOf(server);
  if (!server.oauth && (await account.secret('token'))) return false;
  const signIn = await findSignIn(account, challenge).catch(() => server.signIn);
  if (signIn) await changeServer(server.id, { signIn });
  return signIn !== undefined;
}

/** A blocked server is neither contacted nor named to the model. */
export async function unblockedServers(): Promise<McpServer[]> {
  const servers = await storedServers();
  const blocks = servers.length > 0 ? await knownRules() : [];
  return servers.filter((server) => ![server.url, connectionSite(server)].some((site) => isBlocked(blocks, site)));
}

async function listAndStore(id: string): Promise<void> {
  const server = (await unblockedServers()).find((each) => each.id === id);
  if (!server) return;
  try {
    const { tools, ttlMs } = await sessionOf(server).list();
    const catalogue = await catalogueOf(tools);
    await putServer((all) => {
      const stored = all.find((each) => each.id === id);
      return stored && withCatalogue({ ...stored, checkedAt: Date.now(), ttlMs, problem: undefined }, catalogue, all);
    });
  } catch (error) {
    const challenge = challengeOf(error);
    const needsSignIn = challenge && (await askForSignIn(server, challenge));
    const problem = needsSignIn ? t('The server wants you to sign in.') : problemOf(error, server.url);
    await changeServer(id, { checkedAt: Date.now(), ttlMs: 0, problem });
  }
}

/** Settles once a listing that began after this call has been stored, or its failure has. */
export function refresh(server: Address): Promise<void> {
  const link = linkTo(server);
  if (link.refresh?.isWaiting) return link.refresh.done;
  const next = {
    isWaiting: true,
    done: link.turns(() => {
      next.isWaiting = false;
      return listAndStore(server.id);
    }),
  };
  link.refresh = next;
  return next.done;
}

/** The refresh that is under way, if there is one. */
export function refreshing(server: Address): Promise<void> | undefined {
  const { turns, refresh } = linkTo(server);
  return turns.activeCount + turns.pendingCount > 0 ? refresh?.done : undefined;
}

export function hasExpired({ checkedAt, ttlMs }: Pick<McpServer, 'checkedAt' | 'ttlMs'>): boolean {
  const age = Date.now() - checkedAt;
  return age >= ttlMs || age < 0;
}

export function refreshIfDue(server: McpServer): void {
  const isDue = hasExpired({ ...server, ttlMs: server.ttlMs || QUIET_MS });
  if (isDue && !refreshing(server)) refresh(server).catch(console.error);
}
