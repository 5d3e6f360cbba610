import type { PageContent } from '@/schema/reading/document';
import type { Parsed } from '@/schema/reading/parsing';
import { ToolError } from '@/schema/tool-error';

/** An error's class does not survive a message, so failures travel as data. */
export async function outcomeOf(parsing: Promise<PageContent>): Promise<Parsed> {
  try {
    return { content: await parsing };
  } catch (error) {
    if (error instanceof ToolError) return { failure: error.failure };
    const message = `This could not be turned into text (${error}). Try another copy or source.`;
    return { failure: { code: 'unreadable', message, retryable: false } };
  }
}
