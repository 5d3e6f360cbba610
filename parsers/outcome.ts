import type { Parsed } from '@/schema/reading/parsing';
import { ToolError } from '@/schema/tool-error';

/** An error's class does not survive a message, so failures travel as data. */
export async function outcomeOf<Content>(parsing: Promise<Content>): Promise<Parsed<Content>> {
  try {
    return { content: await parsing };
  } catch (error) {
    if (error instanceof ToolError) return { failure: error.failure };
    const message = `This could not be read (${error}). Try another copy or source.`;
    return { failure: { code: 'unreadable', message, retryable: false } };
  }
}
