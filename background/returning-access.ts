import { neededPatterns } from '@/permissions/host-access';
import { hostPattern } from '@/permissions/sites';
import { returnPatterns } from '@/platform/host-permissions';
import { searchServer } from '@/schema/defaults';
import { remoteAgentAddresses } from '@/storage/connections/a2a-queries';
import { mcpAddresses } from '@/storage/connections/mcp-queries';
import { chatGrants, getSettings, savedModels, siteRules } from '@/storage/queries';
import { knownSchedules } from '@/storage/schedules/schedules';
import { grantsOf } from './schedules/begin';

async function needed(): Promise<Set<string>> {
  const [rules, grants, models, { search }, ...connections] = await Promise.all([
    siteRules(),
    chatGrants(),
    savedModels(),
    getSettings(),
    mcpAddresses(),
    remoteAgentAddresses(),
  ]);
  return neededPatterns({
    rules,
    chatGrants: [...grants, ...(await knownSchedules()).flatMap((schedule) => grantsOf(schedule, ''))],
    servers: [models.map(({ baseUrl }) => baseUrl), searchServer(search) ?? [], ...connections].flat(),
  });
}

/** Makes a change, then gives the browser back each host permission that was needed before it, or is in `also`, and is not now. */
export async function returningAccess(change: () => Promise<void>, also: string[] = []): Promise<void> {
  const before = await needed();
  await change();
  const after = await needed();
  await returnPatterns([...before, ...also].filter((pattern) => !after.has(pattern)));
}

/** The settings ask the browser for a server's host before they can try it. If that fails, nothing needs the permission. */
export async function returningOnFailure<Value>(addresses: string[], attempt: () => Promise<Value>): Promise<Value> {
  try {
    return await attempt();
  } catch (error) {
    await returningAccess(async () => {}, addresses.map(hostPattern));
    throw error;
  }
}
