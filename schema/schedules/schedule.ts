import { z } from 'zod';

export const Watch = z.object({
  when: z.enum(['below', 'above', 'changes', 'has', 'lacks']),
  /** The limit, or the words. */
  value: z.string(),
  /** The words on the page that the watched value follows. */
  after: z.string(),
});
export type Watch = z.infer<typeof Watch>;

export const Spending = z.object({ tokens: z.number().nonnegative(), dollars: z.number().nonnegative() });
export type Spending = z.infer<typeof Spending>;

/** All that the user agrees to. It has a `prompt`, which may be a recipe's command, or else a `watch` and a `url`. */
export const SchedulePlan = z.object({
  cron: z.string(),
  /** Opened first, in a tab behind the others. Its runs may open and read that site. */
  url: z.url({ protocol: /^https?$/ }).optional(),
  prompt: z.string().optional(),
  watch: Watch.optional(),
  daily: Spending,
});
export type SchedulePlan = z.infer<typeof SchedulePlan>;

export const ScheduleLine = SchedulePlan.extend({ id: z.string() });
export type ScheduleLine = z.infer<typeof ScheduleLine>;

/** What a run came to. `text` is for the user. */
export interface Finding {
  kind: 'quiet' | 'news' | 'trouble';
  text: string;
  /** What a watch read. */
  value?: string;
}

export interface Schedule extends ScheduleLine {
  paused: boolean;
  nextAt: number;
  /** Set by "Run now", until the run has begun. */
  askedAt?: number;
  /** `told` is the sequence number at which the user was told that it waits. */
  running?: { chatId: string; told?: number };
  last?: Finding & { at: number; chatId?: string };
  /** The last value that a watch could read. */
  value?: string;
  spent?: Spending & { day: string };
}

export interface Schedules {
  /** Stores the reach's schedule. A watch is tried at once, and is kept only if it finds its value. */
  add(): Promise<{ nextAt: number; finding?: Finding }>;
}

export const SCHEDULE_COMMANDS = [
  z.object({ type: z.literal('add-schedule'), plan: SchedulePlan }),
  z.object({ type: z.literal('pause-schedule'), id: z.string(), paused: z.boolean() }),
  z.object({ type: z.literal('run-schedule'), id: z.string() }),
  z.object({ type: z.literal('delete-schedule'), id: z.string() }),
] as const satisfies z.ZodObject[];
