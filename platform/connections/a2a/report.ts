import { type Message, type Part, Role, type Task, TaskState } from '@a2a-js/sdk';
import type { TaskReport } from '@/schema/connections/a2a';

const STATES: Partial<Record<TaskState, TaskReport['state']>> = {
  [TaskState.TASK_STATE_INPUT_REQUIRED]: 'needs_input',
  [TaskState.TASK_STATE_AUTH_REQUIRED]: 'needs_sign_in',
  [TaskState.TASK_STATE_COMPLETED]: 'done',
  [TaskState.TASK_STATE_FAILED]: 'failed',
  [TaskState.TASK_STATE_REJECTED]: 'rejected',
  [TaskState.TASK_STATE_CANCELED]: 'cancelled',
};

const TEXT_TYPE = /^text\/|^application\/(?:.+\+)?(?:json|xml|yaml)\b/i;

function textOfPart({ content, filename, mediaType }: Part): string {
  const file = ['File', filename, mediaType].filter(Boolean).join(' ');
  switch (content?.$case) {
    case 'text':
      return content.value;
    case 'data':
      return `\n${JSON.stringify(content.value)}\n`;
    case 'url':
      return `\n[${file}: ${content.value}]\n`;
    case 'raw':
      return TEXT_TYPE.test(mediaType)
        ? `\n[${file}]\n${new TextDecoder().decode(content.value)}\n`
        : `\n[${file}, ${content.value.length} bytes: not text, so it was left out]\n`;
    default:
      return '\n[A part of an unknown kind was left out]\n';
  }
}

const textOfMessage = (message?: Message): string => message?.parts.map(textOfPart).join('\n').trim() ?? '';

export function reportOf(reply: Message | Task): TaskReport {
  const contextId = reply.contextId || undefined;
  if ('messageId' in reply)
    return { state: 'done', contextId, statusId: reply.messageId, remark: '', output: textOfMessage(reply) };

  const { id, status, artifacts, history } = reply;
  // An artifact that was streamed has a part for each chunk, which may end in the middle of a word.
  const output = artifacts.map(({ parts }) => parts.map(textOfPart).join('').trim()).join('\n\n');
  const last = history.at(-1);
  const fallback = !output && last?.role === Role.ROLE_AGENT ? last : undefined;
  return {
    state: (status && STATES[status.state]) ?? 'working',
    taskId: id,
    contextId,
    statusId: [status?.state, status?.timestamp, status?.message?.messageId].join(' '),
    remark: textOfMessage(status?.message ?? fallback),
    output,
  };
}
