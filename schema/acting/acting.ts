import { z } from 'zod';
import { Upload } from '@/schema/files/files';
import type { ToolFailure } from '@/schema/journal/envelope';

/** A field of a form. A secret has no `value`. */
export const Held = z.object({ name: z.string(), value: z.string().optional(), hidden: z.boolean().optional() });
export type Held = z.infer<typeof Held>;

export const Action = z.strictObject({
  do: z.enum([
    'click',
    'double_click',
    'right_click',
    'type',
    'replace',
    'select',
    'press',
    'hover',
    'scroll',
    'drag',
    'upload',
  ]),
  ref: z.int().optional(),
  name: z.string().max(500).optional(),
  value: z.string().max(50_000).optional(),
  find: z.string().max(50_000).optional(),
  to: z.union([z.int(), z.string().max(500)]).optional(),
});
export type Action = z.infer<typeof Action>;

/** What an action would do, as its page tells it. */
export const Target = z.object({
  /** Tells the element from every other in its document, whether or not it has a ref. */
  element: z.number(),
  role: z.string(),
  name: z.string(),
  /** The text around a control that shares its name with others. */
  row: z.string().optional(),
  /** Another listed control has its role and name. */
  twin: z.boolean().optional(),
  was: z.string().optional(),
  value: z.string().optional(),
  level: z.enum(['write', 'unknown', 'dangerous']).default('write'),
  /** The values that it may send, and a number that stands for them all, the secret ones too. */
  form: z.object({ holds: z.array(Held), state: z.number() }).optional(),
  secret: z.boolean(),
  /** The link that it follows, or where its form goes. */
  leadsTo: z.string().optional(),
  /** Where it is dropped. */
  onto: z.object({ element: z.number(), role: z.string(), name: z.string() }).optional(),
});
export type Target = z.infer<typeof Target>;

/** An action, and what it is held to. A scroll of the whole page has no target. */
export const Step = z.object({
  action: Action,
  frameId: z.number(),
  document: z.string().optional(),
  target: Target.optional(),
  file: Upload.optional(),
  /** What it means is not there yet. It is judged when it is, in a later leg of the call. */
  pending: z.boolean().optional(),
});
export type Step = z.infer<typeof Step>;

export const Acted = z.object({
  /** One for each action, in order. */
  done: z.array(z.string()),
  changed: z.string(),
});
export type Acted = z.infer<typeof Acted>;

/** What a call has done so far. */
export const Leg = Acted.extend({
  /** The frames in which a field was filled, and so can be restored. */
  filled: z.array(z.number()),
  /** Whether the tab has gone to another document, which `changed` then lists. */
  moved: z.boolean(),
});
export type Leg = z.infer<typeof Leg>;

export interface Attempt extends Leg {
  /** Why the action after the last of `done` failed. Those after it were not tried. */
  failure?: Pick<ToolFailure, 'code' | 'message' | 'forUser'>;
  /** That action met something other than what was judged, and touched nothing. */
  judgeAgain?: boolean;
  /** The lines of `changed` that are the page's own text. */
  says: string[];
}

/** An address that gave a download may leave no tab. */
export const Opened = z.object({ tab: z.number().optional(), note: z.string().optional() });
export type Opened = z.infer<typeof Opened>;
