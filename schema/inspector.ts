import { z } from 'zod';
import type { Entry, EntryOf } from './journal/entries';
import type { ModelRequest, ToolSpec } from './model';

export const INSPECTOR_COMMANDS = [
  /** `entryId` is that of a `request` entry. */
  z.object({ type: z.literal('inspect-request'), chatId: z.string(), entryId: z.string() }),
  z.object({ type: z.literal('describe-tools') }),
  z.object({ type: z.literal('export-run'), chatId: z.string(), entryIds: z.array(z.string()) }),
] as const satisfies z.ZodObject[];

export interface InspectedRequest {
  /** Before it was fitted to the provider. */
  request: ModelRequest;
  /** Present only if it is proven to be what was sent, to the byte. */
  wire?: { url: string; body: string };
}

export interface InspectorAnswers {
  'inspect-request': InspectedRequest;
  'describe-tools': ToolSpec[];
  /** The text of the file. */
  'export-run': string;
}

/** The entry that says how a request went. */
export const isOutcome = (entry: Entry | undefined): entry is EntryOf<'assistant' | 'summary' | 'failure'> =>
  entry?.type === 'summary' || entry?.type === 'failure' || (entry?.type === 'assistant' && !entry.byUser);
