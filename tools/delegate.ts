import { z } from 'zod';
import { type Delegate, Delegated, defineTool, type Tool, type ToolServer } from '@/agent/tool';
import { clip } from '@/lib/text';
import { t } from '@/lib/words';
import { DELEGATE_TOOL } from '@/schema/names';
import { OUT_OF_REACH, ToolError } from '@/schema/tool-error';
import { connectionBriefing } from './connections/briefing';

const DESCRIPTION = 'Hand a large, separate part to a sub-agent, which sees only task. Calls run in parallel.';

/** The loop itself runs a sub-agent, so `run` is reached only for a remote one. */
export function delegateTo(specialists: ToolServer[], remotes: Delegate[]): Tool<{ task: string; agent?: string }> {
  const agents = [...specialists, ...remotes];
  const find = <Agent extends { name: string }>(among: Agent[], wanted = ''): Agent | undefined =>
    among.find(({ name }) => name.toLowerCase() === wanted.toLowerCase());
  const lines = agents.map(({ name, summary }) => `${name}: ${summary}`);
  const task = { type: 'string' };

  return defineTool({
    name: DELEGATE_TOOL,
    title: t('Hand work to sub-agents'),
    description: agents.length > 0 ? [`${DESCRIPTION} Or name an agent:`, ...lines].join('\n') : DESCRIPTION,
    input: z.strictObject({ task: z.string().trim().min(1).max(100_000), agent: z.string().trim().optional() }),
    parameters: {
      type: 'object',
      properties:
        agents.length > 0 ? { task, agent: { type: 'string', enum: agents.map(({ name }) => name) } } : { task },
      required: ['task'],
      additionalProperties: false,
    },
    output: Delegated,
    argumentKinds: { task: 'task', agent: 'setting' },
    look: { icon: 'agent' },
    level: 'compute',
    perMinute: 30,
    timeoutMs: 60 * 60_000,
    replay: 'resume',
    briefing: agents.length > 0 ? connectionBriefing : undefined,

    reach({ task, agent }) {
      const remote = find(remotes, agent);
      if (remote) return remote.reach(task);
      const specialist = find(specialists, agent)?.name;
      if (specialist || !agent) return { delegates: { task, specialist } };
      const others = agents.length > 0 ? `Use one of ${agents.map(({ name }) => name).join(', ')}, or leave` : 'Leave';
      throw new ToolError('unknown_agent', `There is no such agent. ${others} agent out.`);
    },

    run({ task, agent }, context) {
      const remote = find(remotes, agent);
      if (!remote) throw OUT_OF_REACH;
      return remote.run(task, context);
    },

    describe: ({ task, agent }) => ({
      lead: agent ? t('Task for {agent}:', { agent: find(agents, agent)?.name ?? '' }) : t('Task for a sub-agent:'),
      subject: clip(task, 200),
    }),
  });
}

export const delegate = delegateTo([], []);
