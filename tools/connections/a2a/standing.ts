import { clip } from '@/lib/text';
import type { Standing, TaskReport } from '@/schema/connections/a2a';
import { ToolError } from '@/schema/tool-error';

export type Waiting = Required<Pick<Standing, 'taskId' | 'waits'>> & Standing;

export const isWaiting = ({ state }: TaskReport): boolean => state === 'needs_input' || state === 'needs_sign_in';

export const waitOf = ({ statusId, remark, state }: TaskReport): Standing['waits'] => ({
  statusId,
  question: clip(remark, 200),
  signIn: state === 'needs_sign_in',
});

const markOf = ({ taskId }: Waiting): string => `[${taskId.slice(-6)}]`;

/** The task that a message goes on with, if one waits. Among several it must say which. */
export function taskAwaiting(text: string, earlier: Standing[]): Waiting | undefined {
  const latest = new Map(earlier.map((standing) => [standing.taskId, standing]));
  const waiting = [...latest.values()].filter((each): each is Waiting => Boolean(each.taskId && each.waits));
  if (waiting.length <= 1) return waiting[0];
  const named = waiting.find((each) => text.includes(markOf(each)));
  if (named) return named;
  const marks = waiting.map((each) => `${markOf(each)} asks: ${each.waits.question}`).join('\n');
  throw new ToolError(
    'which_task',
    `Nothing was sent, because several tasks wait for an answer. Start task with the mark of the one that it answers:\n${marks}`,
    { retryable: true },
  );
}
