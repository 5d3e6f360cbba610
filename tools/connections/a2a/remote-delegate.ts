import type { Delegate, Delegated, ToolContext } from '@/agent/tool';
import { clip } from '@/lib/text';
import { type RemoteAgent, Standing, type TaskReport } from '@/schema/connections/a2a';
import { connectionLabel, connectionSite } from '@/schema/connections/connection';
import { ToolError } from '@/schema/tool-error';
import { answerFrom } from './answer';
import { cancelIfGivenUp, follow, outcomeUnknown, send } from './follow';
import { isWaiting, taskAwaiting, type Waiting, waitOf } from './standing';

const DESCRIPTION_CHARACTERS = 100;
const SKILLS_CHARACTERS = 160;

function summaryOf({ title, description, skills }: RemoteAgent): string {
  const about = clip(description || title, DESCRIPTION_CHARACTERS);
  return skills.length > 0 ? `${about} (skills: ${clip(skills.join(', '), SKILLS_CHARACTERS)})` : about;
}

const isRefusal = (error: unknown): error is ToolError =>
  error instanceof ToolError && error.failure.code === 'agent_error';

async function finish(
  agent: RemoteAgent,
  { taskId, contextId, answers }: Standing,
  context: ToolContext,
  first?: TaskReport,
  aside?: string,
): Promise<Delegated> {
  const report = taskId ? await follow(taskId, answers, context, first) : first;
  if (!report) throw outcomeUnknown('The answer was lost when the browser stopped Sidehand.');
  if (isWaiting(report)) await context.progress.save({ taskId, contextId, waits: waitOf(report) } satisfies Standing);
  return answerFrom(report, agent, context, aside);
}

async function begin(agent: RemoteAgent, text: string, to: Standing, context: ToolContext): Promise<Delegated> {
  const first = await send(text, to, context).catch(async (error: unknown) => {
    // An agent that has forgotten the context would refuse every later task from this chat too.
    if (to.contextId && isRefusal(error)) await context.progress.save({} satisfies Standing);
    throw error;
  });
  const standing: Standing = {
    taskId: first.taskId,
    contextId: first.contextId ?? to.contextId,
    answers: to.waits?.statusId,
  };
  // An agent may answer with a plain message, or open another task. The old one waits no more either way.
  if (to.taskId && to.taskId !== first.taskId) await context.progress.save({ taskId: to.taskId } satisfies Standing);
  await context.progress.save(standing);
  await cancelIfGivenUp(first, context);
  return finish(agent, standing, context, first);
}

async function goOn(agent: RemoteAgent, text: string, task: Waiting, context: ToolContext): Promise<Delegated> {
  const { taskId, contextId, waits } = task;
  try {
    // After a sign-in an agent may go on by itself, and then takes no message.
    const now = waits.signIn ? await context.a2a.get(taskId, context.signal) : undefined;
    if (!now || isWaiting(now)) return await begin(agent, text, task, context);
    await context.progress.save({ taskId, contextId } satisfies Standing);
    return await finish(agent, task, context, now, 'The earlier task had gone on by itself, so this one was not sent.');
  } catch (error) {
    if (!isRefusal(error)) throw error;
    await context.progress.save({ taskId } satisfies Standing);
    const message = `${error.message} The task that waited is closed. Send the whole task anew, with this answer in it.`;
    throw new ToolError('task_closed', message, { retryable: true });
  }
}

export function remoteDelegate(agent: RemoteAgent): Delegate {
  const site = connectionSite(agent);
  // Of two calls in one step, only the first answers a task that waits.
  const beingAnswered = new Set<string>();
  return {
    name: agent.name,
    summary: summaryOf(agent),
    reach: (task) => ({
      level: 'write',
      site,
      connection: agent.id,
      sends: { to: [new URL(agent.url).origin], text: task },
      source: { id: site, label: connectionLabel(site), private: true },
    }),

    async run(text, context) {
      const { own, earlier } = context.progress;
      if (own) return finish(agent, Standing.parse(own), context);
      const before = Standing.array().parse(earlier);
      const task = taskAwaiting(text, before);
      if (!task || beingAnswered.has(task.taskId))
        return begin(agent, text, { contextId: before.at(-1)?.contextId }, context);
      beingAnswered.add(task.taskId);
      return goOn(agent, text, task, context).finally(() => beingAnswered.delete(task.taskId));
    },
  };
}
