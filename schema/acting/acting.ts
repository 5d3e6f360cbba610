import { z } from 'zod';
import { Held, Level, type Reach, type Tab } from '@/schema/policy';

/** The `detail` of a reach that reads a tab's controls instead of its text. */
export const CONTROLS_VIEW = 'controls';
/** In a listing of controls, it stands before the site of the frame that those after it are in. */
export const FRAME_HEADING = '## Frame from ';
/** In a failed call's message, it stands before the actions that did take effect. */
export const DONE_BEFORE = 'Done before it: ';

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
  was: z.string().optional(),
  value: z.string().optional(),
  level: Level.exclude(['compute', 'read']).default('write'),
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
  failure?: { code: string; message: string };
  /** The frames in which a field was filled, and so can be restored. */
  filled: number[];
}

export const Opened = z.object({ tab: z.number(), note: z.string().optional() });
export type Opened = z.infer<typeof Opened>;

export interface ActingLookup {
  /** Looks at the controls that a chat has read. On a blocked site it looks at nothing, and there are no steps. */
  inspect(chatId: string, tab: Tab, actions: Action[]): Promise<{ reach: Reach; sites: string[]; steps: Step[] }>;
  /** Any tab that may be sent elsewhere, even one that cannot be read. Throws a `ToolError`. */
  tabToLeave(id: number): Promise<NonNullable<Reach['tab']>>;
}

export interface Acting {
  /** Takes the steps in the reach's `detail`. */
  act(): Promise<Attempt>;
  /** Takes the reach's tab, or a new one, to its address. */
  open(): Promise<Opened>;
  /** Restores the fields that this call filled. Throws words for the user. */
  restore(frames: number[]): Promise<void>;
}
