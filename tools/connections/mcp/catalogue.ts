// From what a server lists to what is stored.

import { sha256 } from '@/lib/digest';
import { isRecord } from '@/lib/json';
import { clip } from '@/lib/text';
import { t } from '@/lib/words';
import { ListedTool, type McpServer, type McpTool } from '@/schema/connections/mcp';
import { schemaFault } from '@/schema/structured/json-schema';
import { offeredName } from './names';

/** A tool's name, description and input schema are in every request that offers it. */
const MOST_SCHEMA_CHARACTERS = 100_000;

export interface Catalogue {
  tools: Omit<McpTool, 'offered'>[];
  leftOut: McpServer['leftOut'];
}

/** The order of an object's fields means nothing, and some servers shuffle it. */
const inOrder = (_name: string, value: unknown): unknown =>
  isRecord(value) ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1))) : value;

const digestOf = async (tool: ListedTool): Promise<string> =>
  (await sha256(JSON.stringify(tool, inOrder))).toString('hex', 0, 16);

function whyUnusable({ inputSchema, outputSchema, execution }: ListedTool): string | undefined {
  if (execution?.taskSupport === 'required') return t('It runs only as an MCP task, which Sidehand does not start.');
  if (JSON.stringify(inputSchema).length > MOST_SCHEMA_CHARACTERS) return t('Its schema is larger than 100 kB.');
  const fault = schemaFault(inputSchema) ?? schemaFault(outputSchema ?? {});
  return fault && t('Its schema is broken: {reason}', { reason: clip(fault, 200) });
}

/** One bad tool does not cost the user the others. */
export async function catalogueOf(listed: unknown[]): Promise<Catalogue> {
  const usable = new Map<string, ListedTool>();
  const leftOut = new Map<string, string>();
  for (const each of listed) {
    const tool = ListedTool.safeParse(each).data;
    const why = tool ? whyUnusable(tool) : t('The server describes it in a way that MCP does not allow.');
    if (why) leftOut.set(clip(String((isRecord(each) && each.name) || '?'), 100), why);
    else if (tool) usable.set(tool.name, tool);
  }
  // By name, so that a server that reorders its list does not cost the provider's cache.
  const sorted = [...usable.values()].sort((a, b) => (a.name < b.name ? -1 : 1));
  return {
    tools: await Promise.all(sorted.map(async (tool) => ({ ...tool, definition: await digestOf(tool) }))),
    leftOut: Array.from(leftOut, ([name, why]) => ({ name, why })),
  };
}

/** A tool keeps the name that it has, and a new one gets a name that no tool of any server has. */
export function withCatalogue(server: McpServer, { tools, leftOut }: Catalogue, all: McpServer[]): McpServer {
  const taken = new Set(all.flatMap((each) => each.tools.map(({ offered }) => offered)));
  const before = new Map(server.tools.map((tool) => [tool.name, tool]));
  const named = tools.map((tool) => {
    const old = before.get(tool.name);
    const offered = old?.offered ?? offeredName(server.name, tool.name, taken);
    taken.add(offered);
    return old?.definition === tool.definition ? old : { ...tool, offered, changedAt: old && server.checkedAt };
  });
  return { ...server, tools: named, leftOut };
}
