// MCP servers and remote agents. One that is here stays as it is, so no file can send its token elsewhere.
import type { RemoteAgent } from '@/schema/a2a';
import type { RowOf } from '@/schema/backup';
import { connectionSite, isConnection } from '@/schema/connection';
import { freeName } from '@/schema/free-name';
import { db } from '@/storage/database';
import type { Outline } from './outline';

interface Connection {
  id: string;
  url: string;
  name: string;
}

interface ConnectionPlan {
  mcpServers: RowOf<'mcpServers'>[];
  remoteAgents: RemoteAgent[];
  /** Whether a rule or grant for this site would be for a connection that is neither here nor added. */
  isOrphan(site: string): boolean;
}

function additions<Row extends Connection>(rows: Row[], locals: Connection[]): Row[] {
  const taken = new Set(locals.map(({ name }) => name.toLowerCase()));
  return rows
    .filter((row) => !locals.some(({ id, url }) => id === row.id || url === row.url))
    .map((row) => {
      const name = freeName(row.name, (each) => taken.has(each.toLowerCase()));
      taken.add(name.toLowerCase());
      return { ...row, name };
    });
}

export async function planConnections(outline: Outline): Promise<ConnectionPlan> {
  const [servers, agents] = await Promise.all([db.mcpServers.toArray(), db.remoteAgents.toArray()]);
  const mcpServers = additions(outline.mcpServers, servers).map(({ id, url, name }) => ({ id, url, name }));
  const remoteAgents = additions(outline.remoteAgents, agents);
  const sites = new Set([...servers, ...agents, ...mcpServers, ...remoteAgents].map(connectionSite));
  return { mcpServers, remoteAgents, isOrphan: (site) => isConnection(site) && !sites.has(site) };
}
