// What the background and the script in a page say to each other. A page's process sends the replies, so they are parsed.

import { z } from 'zod';
import { ModelError } from '@/schema/journal/envelope';
import { FrameReading } from '@/schema/reading/document';
import { type Action, type Step, Target } from './acting';

export type PageRequest = { chatId: string } & (
  | { type: 'survey' }
  /** `numbers` are for the controls that the survey found new. Those below `from` were given on an earlier page. */
  | { type: 'list'; numbers: number[]; from: number; changesOnly: boolean }
  /** The lines of the last listing that a name may have meant. */
  | { type: 'candidates'; action: Action }
  /** The errors that the page shows after a control was used. `before` is what `Progress` gave. */
  | { type: 'complaints'; control: Pick<Target, 'role' | 'name'>; before: string[] }
  /** Whether a timer has fired since this was last asked. */
  | { type: 'tick' }
  /** The text that the user has right-clicked. Its field gets the ref `PICKED_REF`. */
  | { type: 'pick' }
  /** For our other scripts in the page, since an element cannot leave it. */
  | { type: 'element'; ref: number }
  | { type: 'inspect'; actions: Action[] }
  | { type: 'begin'; callId: string; step: Step; first: boolean }
  /** A piece of the file that the next upload gives. */
  | { type: 'bytes'; base64: string; first: boolean }
  | { type: 'restore'; callId: string }
  | { type: 'resume'; callId: string; loading: boolean }
);

export type ActingWorld = typeof globalThis & { sidehandActing?: (request: PageRequest) => unknown };

const Failure = ModelError.pick({ code: true, message: true }).extend({ forUser: z.string().optional() });

export const Survey = FrameReading.omit({ content: true }).extend({
  title: z.string(),
  /** One for each control that has no ref yet: what tells a link again on another page, or else "". */
  unnumbered: z.array(z.string()),
});
export type Survey = z.infer<typeof Survey>;

/** `lines` are for the model. `says` is the page's own text among them. */
export const Listing = z.object({
  lines: z.array(z.string()),
  says: z.array(z.string()),
  /** Of a whole reading: each link as a survey tells it, with its ref. */
  links: z.array(z.tuple([z.string(), z.number()])).optional(),
});
export type Listing = z.infer<typeof Listing>;

export const Inspection = FrameReading.pick({ url: true, origin: true }).extend({
  document: z.string(),
  /** Whether this chat has read its controls. */
  listed: z.boolean(),
  /** One for each action: null if its ref is not from this document, and the count if its name fits none or several. */
  targets: z.array(z.union([Target, Failure, z.object({ name: z.string(), fits: z.number() }), z.null()])),
});
export type Inspection = z.infer<typeof Inspection>;

/** `stands` is set if the same form is shown again with them. */
export const Complaints = z.object({ texts: z.array(z.string()), stands: z.boolean() });
export type Complaints = z.infer<typeof Complaints>;

/** `language` is the page's. `problem` is for the user. */
export const Picked = z.union([
  z.object({ text: z.string(), language: z.string() }),
  z.object({ problem: z.string() }),
]);
export type Picked = z.infer<typeof Picked>;

export const Progress = z.object({
  finished: z.boolean(),
  /** The action has passed its checks, and may have touched the page. */
  begun: z.boolean().optional(),
  /** The errors that the page showed before a control was used that may send something. */
  complaints: z.array(z.string()).optional(),
  /** What is known to have happened. It stands if the document goes away before the action has finished. */
  outcome: z.string().optional(),
  failure: Failure.optional(),
  filled: z.boolean(),
  /** The address of a link that was clicked, and that only the background can follow. */
  follow: z.string().optional(),
});
export type Progress = z.infer<typeof Progress>;
