import { z } from 'zod';
import type { ErrorCode } from '@/schema/error-words';

/** A field of a form. A secret has no `value`. */
export const Held = z.object({ name: z.string(), value: z.string().optional(), hidden: z.boolean().optional() });
export type Held = z.infer<typeof Held>;

/** A control as a listing shows it. Only its page holds this: a listing can have thousands. */
export const Listed = z.object({ ref: z.number(), role: z.string(), name: z.string(), states: z.array(z.string()) });
export type Listed = z.infer<typeof Listed>;

export const Action = z.strictObject({
  do: z.enum(['click', 'type', 'select', 'press', 'hover', 'scroll']),
  ref: z.int().optional(),
  value: z.string().max(50_000).optional(),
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
  /** Of a toggle: the words that each rival's name shares with it. By place, as part of a key would escape masking. */
  shares: z.array(z.array(z.number())).optional(),
  was: z.string().optional(),
  value: z.string().optional(),
  level: z.enum(['write', 'unknown', 'dangerous']).default('write'),
  /** The values that it may send, and a number that stands for them all, the secret ones too. */
  form: z.object({ holds: z.array(Held), state: z.number() }).optional(),
  secret: z.boolean(),
  /** The link that it follows, or where its form goes. */
  leadsTo: z.string().optional(),
});
export type Target = z.infer<typeof Target>;

/** An action, and what it is held to. A scroll of the whole page has no target. */
export const Step = z.object({
  action: Action,
  frameId: z.number(),
  document: z.string().optional(),
  target: Target.optional(),
});
export type Step = z.infer<typeof Step>;

export const Acted = z.object({
  /** One for each action, in order. */
  done: z.array(z.string()),
  changed: z.string(),
});
export type Acted = z.infer<typeof Acted>;

export interface Attempt extends Acted {
  /** Why the action after the last of `done` failed. Those after it were not tried. */
  failure?: { code: ErrorCode; message: string };
  /** The lines of `changed` that are the page's own text. */
  says: string[];
  /** The frames in which a field was filled, and so can be restored. */
  filled: number[];
}

export const Opened = z.object({ tab: z.number(), note: z.string().optional() });
export type Opened = z.infer<typeof Opened>;
