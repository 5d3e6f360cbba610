// What the background and the script in a page say to each other. A page's process sends the replies, so they are parsed.

import { z } from 'zod';
import { ModelError } from '@/schema/journal/envelope';
import { FrameReading } from '@/schema/reading/document';
import { type Action, type Step, Target } from './acting';

export type PageRequest = { chatId: string } & (
  | { type: 'survey' }
  /** Numbers the controls that the survey found new, starting at `from`. */
  | { type: 'list'; callId: string; from: number; changesOnly: boolean }
  /** The controls of the last listing, if this call made it. */
  | { type: 'listed'; callId: string }
  /** Whether a timer has fired since this was last asked. */
  | { type: 'tick' }
  | { type: 'inspect'; actions: Action[] }
  | { type: 'begin'; callId: string; step: Step }
  | { type: 'restore'; callId: string }
  | { type: 'resume'; callId: string; loading: boolean }
);

export type ActingWorld = typeof globalThis & { sidehandActing?: (request: PageRequest) => unknown };

const Failure = ModelError.pick({ code: true, message: true });

export const Survey = FrameReading.omit({ content: true }).extend({ title: z.string(), unnumbered: z.number() });
export type Survey = z.infer<typeof Survey>;

/** `lines` are for the model. `says` is the page's own text among them. */
export const Listing = z.object({ lines: z.array(z.string()), says: z.array(z.string()) });
export type Listing = z.infer<typeof Listing>;

export const Inspection = FrameReading.pick({ url: true, origin: true }).extend({
  document: z.string(),
  /** One for each action: null if its ref is not from this document. */
  targets: z.array(z.union([Target, Failure, z.null()])),
});
export type Inspection = z.infer<typeof Inspection>;

export const Progress = z.object({
  finished: z.boolean(),
  /** What is known to have happened. It stands if the document goes away before the action has finished. */
  outcome: z.string().optional(),
  failure: Failure.optional(),
  filled: z.boolean(),
  /** The address of a link that was clicked, and that only the background can follow. */
  follow: z.string().optional(),
});
export type Progress = z.infer<typeof Progress>;
