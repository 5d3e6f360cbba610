import type { ToolFailure } from '@/schema/journal/envelope';
import type { TableReader } from '@/schema/tables/jobs';
import { ToolError } from '@/schema/tool-error';
import { Engine } from './engine';

export interface Step {
  name: 'plan' | 'load' | 'run';
  sql: string;
}

/** `broken` is an error that the engine did not expect, after which it is not trusted again. */
export type StepReply = { value: unknown } | { failure: ToolFailure } | { broken: string };

export function answerSteps(reader: TableReader): void {
  const opening = Engine.open(reader);
  async function replyTo({ name, sql }: Step): Promise<StepReply> {
    try {
      return { value: await (await opening)[name](sql) };
    } catch (error) {
      return error instanceof ToolError ? { failure: error.failure } : { broken: String(error) };
    }
  }
  self.onmessage = async ({ data }: MessageEvent<Step>) => self.postMessage(await replyTo(data));
}
