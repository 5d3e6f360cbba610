// Which tools a request offers. Models choose badly among many, so large servers stand behind `delegate`.
import type { Delegate, Tool, ToolServer } from '@/agent/tool';
import { JOB_TOOL } from '@/schema/jobs/job';
import { DELEGATE_TOOL, PLAN_TOOL } from '@/schema/names';
import type { Reach } from '@/schema/policy';
import { SCHEDULE_TOOL } from '@/schema/schedules/words';
import type { Settings } from '@/schema/settings';
import { delegateTo } from './delegate';
import { readPage } from './reading/read-page';

const MOST_OFFERED = 24;
/** OpenAI refuses a request with more than 128. */
const MOST_FOR_A_SPECIALIST = 120;

interface Sources {
  builtIn: Tool[];
  servers: ToolServer[];
  remotes: Delegate[];
}

/** The largest servers, until the rest fit. */
function largest(servers: ToolServer[], room: number): ToolServer[] {
  let count = servers.reduce((sum, { tools }) => sum + tools.length, 0);
  return servers
    .toSorted((a, b) => b.tools.length - a.tools.length)
    .filter(({ tools }) => {
      const isTooMany = count > room;
      count -= tools.length;
      return isTooMany && tools.length > 1;
    });
}

function specialistsOf(server: ToolServer): ToolServer[] {
  const count = Math.ceil(server.tools.length / MOST_FOR_A_SPECIALIST);
  if (count === 1) return [server];
  return Array.from({ length: count }, (_, index) => {
    const tools = server.tools.slice(index * MOST_FOR_A_SPECIALIST, (index + 1) * MOST_FOR_A_SPECIALIST);
    const summary = `${server.summary} (only ${tools[0]?.name} to ${tools.at(-1)?.name})`;
    return { name: `${server.name}_part${index + 1}`, summary, tools };
  });
}

/** Every tool that can be called by a chat, or by a sub-agent in this role. */
export function toolbox(
  { builtIn, servers, remotes }: Sources,
  { toolsOff }: Settings,
  role?: Reach['delegates'],
): Tool[] {
  const isOn = ({ name }: Tool): boolean => !toolsOff.includes(name);
  const own = builtIn.filter(isOn);
  const switchedOn = servers.map((server) => ({ ...server, tools: server.tools.filter(isOn) }));
  const large = own.some(({ name }) => name === DELEGATE_TOOL) ? largest(switchedOn, MOST_OFFERED - own.length) : [];
  const specialists = large.flatMap(specialistsOf);

  if (role?.specialist) {
    // The server may have shrunk since the task was given.
    const candidates = [...specialists, ...switchedOn];
    const tools = candidates.find(({ name }) => name === role.specialist)?.tools ?? [];
    // A long result is read on in parts.
    return [...tools, ...builtIn.filter(({ name }) => name === readPage.name)];
  }
  const unlisted = new Set(large.flatMap(({ tools }) => tools));
  const connected = servers.flatMap(({ tools }) =>
    tools.map((tool) => (unlisted.has(tool) ? { ...tool, unlisted: true } : tool)),
  );
  if (role)
    return [
      ...builtIn.filter(({ name }) => ![DELEGATE_TOOL, PLAN_TOOL, JOB_TOOL, SCHEDULE_TOOL].includes(name)),
      ...connected,
    ];

  const taken = new Set(specialists.map(({ name }) => name.toLowerCase()));
  const distinct = remotes.map((each) =>
    taken.has(each.name.toLowerCase()) ? { ...each, name: `${each.name}_agent` } : each,
  );
  const hasAgents = specialists.length + remotes.length > 0;
  return [
    ...builtIn.map((tool) => (tool.name === DELEGATE_TOOL && hasAgents ? delegateTo(specialists, distinct) : tool)),
    ...connected,
  ];
}
