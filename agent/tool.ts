import type { z } from 'zod';
import type { Line } from '@/schema/envelope';
import type { Level, Reach } from '@/schema/policy';
import type { Http, Pages } from '@/schema/ports';
import type { Settings } from '@/schema/settings';

/** What a tool may look at to work out its reach. None of it goes to the model. */
export interface Surroundings {
  settings: Settings;
  /** The language of the user's browser, such as `ru` or `en-GB`. */
  language: string;
  /** The reach of reading a tab (the current one if no id is given) or an address. Both throw a `ToolError`. */
  reachOfTab(id?: number): Promise<Reach>;
  reachOfAddress(address: string): Promise<Reach>;
  /** The same reach, served from the copy that this run has already read, if it has one. */
  preferStored(reach: Reach): Reach;
}

export interface ToolContext extends Pick<Surroundings, 'settings' | 'language'> {
  /** Aborts on Stop and at the tool's timeout. */
  signal: AbortSignal;
  http: Http;
  pages: Pages;
  /** The most tokens that one result should hold for this model. */
  resultTokens: number;
}

export interface Tool<Input = unknown, Output = unknown> {
  name: string;
  /** For people, in the options: "Read pages". */
  title: string;
  /** For the model. Every request pays for it, so keep it short. */
  description: string;
  input: z.ZodType<Input>;
  output: z.ZodType<Output>;
  level: Level;
  perMinute: number;
  /** 30 s unless given. The wait for an approval does not count. */
  timeoutMs?: number;
  /** Whether a call whose outcome was lost with the worker may simply run again. */
  replay: 'safe' | 'never';
  touchesSites?: boolean;
  /** Checks the business rules, throwing a `ToolError`, and declares what the call touches and sends. */
  reach(input: Input, surroundings: Surroundings): Reach | Promise<Reach>;
  run(input: Input, context: ToolContext): Promise<Output>;
  /** The call in plain words: as an intention while there is no output ("Calculate"), then as done ("Calculated"). */
  describe(input: Input, reach: Reach, output?: Output): Line;
  /** The addresses that an output offers as links. Never echo the model's own arguments here. */
  links?(output: Output, input: Input): string[];
}

export function defineTool<Input, Output>(tool: Tool<Input, Output>): Tool<Input, Output> {
  return tool;
}
