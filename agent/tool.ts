import { z } from 'zod';
import type { Leg } from '@/schema/acting/acting';
import type { AtHand } from '@/schema/files/chat-files';
import type { JobOutcome, JobRequest } from '@/schema/jobs/plan';
import type { Listing } from '@/schema/journal/entries';
import type { Line, Look } from '@/schema/journal/envelope';
import type { Level, Reach, Source } from '@/schema/policy';
import type { Settings } from '@/schema/settings';
import type { LookupPorts, ToolPorts } from '@/schema/tool-ports';

/** What a tool may look at to work out its reach. None of it goes to the model. */
export interface ReachContext extends LookupPorts {
  chatId: string;
  settings: Settings;
  /** The language of the user's browser, such as `ru` or `en-GB`. */
  language: string;
  /** Set once the call has been redirected: where to, and in which tab. `reachOfAddress` then gives that address's reach. */
  hop?: { address: string; tabId?: number };
  /** Set in a schedule's run, which opens its pages there so as not to disturb the user. */
  backgroundTab?: number;
  /** What the call has done in each of its earlier legs and those before it. `run` ends a leg by throwing `Unfinished`. */
  legs: Leg[];
  /** The reach of reading a tab (the current one if no id is given) or an address. Both throw a `ToolError`. */
  reachOfTab(id?: number): Promise<Reach>;
  reachOfAddress(address: string): Promise<Reach>;
  /** The reach of a job. Throws a `ToolError`. */
  reachOfJob(request: JobRequest): Promise<Reach>;
  /** What the chat holds that a page could be given. */
  atHand(): AtHand;
  /** The same reach, served from the copy that this run has already read, if it has one. */
  preferStored(reach: Reach): Reach;
}

export interface ToolContext extends ToolPorts, Pick<ReachContext, 'settings' | 'language' | 'legs'> {
  /** Aborts on Stop and at the tool's timeout. */
  signal: AbortSignal;
  /** Stores plain data for the user alone: a whole result to show, or what `undo` needs. The last call stands. */
  keep(kept: { view?: unknown; undo?: unknown }): Promise<void>;
  /** Stores words for the user alone, which the result's card shows. The last call stands. */
  tell(words: string): void;
  /** Says that the result lists the controls of the call's tab. */
  lists(listing: Omit<Listing, 'tabId'>): void;
  /** Has a picture follow the result, for the model and the user to see. */
  show(dataUrl: string): void;
  /** The most tokens that one result should hold for this model. */
  resultTokens: number;
  /** Set for a small model, which is given only the passages of a long text that bear on this. */
  question?: string;
  progress: Progress;
  /** Runs the job that the reach holds. */
  runJob(): Promise<JobOutcome>;
}

/** Lets a long call outlive the worker. */
export interface Progress {
  /** What this call last saved, if it is being resumed. */
  own?: unknown;
  /** All that earlier calls to the same connection saved in this chat, oldest first. */
  earlier: unknown[];
  /** Journals plain data. */
  save(data: unknown): Promise<void>;
}

export interface Touches {
  tab?: number | 'current' | 'new';
  /** Text that holds the names of its tables, such as a query. Empty stands for any table. */
  table?: string;
}

export interface Briefing {
  text: string;
  /** Set if it quotes outside or private content, which the chat has then seen. */
  source?: Source;
}

/** What an argument is, if more than plain text or a choice. It says how a recipe finds the user's values in it. */
export type ArgumentKind =
  'address' | 'amount' | 'country' | 'destination' | 'formula' | 'keywords' | 'setting' | 'sql' | 'task' | 'town';

export interface Tool<Input = unknown, Output = unknown> {
  name: string;
  /** For people, in the options: "Read pages". */
  title: string;
  /** For the model. Every request pays for it, so keep it short. */
  description: string;
  input: z.ZodType<Input>;
  argumentKinds?: Record<string, ArgumentKind>;
  look?: Look;
  /** The JSON Schema that the model is shown, if it is not derived from `input`. */
  parameters?: Record<string, unknown>;
  /** Can be called, but is left out of requests: a specialist has it. */
  unlisted?: boolean;
  output: z.ZodType<Output>;
  level: Exclude<Level, 'unknown'>;
  perMinute: number;
  /** 30 s unless given. The wait for an approval does not count. */
  timeoutMs?: number;
  /** Whether a call whose outcome was lost with the worker may run again. `resume`: only once it has saved its progress. */
  replay: 'safe' | 'never' | 'resume';
  /** No other call of its step runs beside it. */
  alone?: boolean;
  touchesSites?: boolean;
  /** A site where it is allowed can be sent anything that the model writes. */
  writesToSites?: boolean;
  /** What orders it among the calls of its step. Invalid arguments come as none. */
  touches?(input: Partial<Input>): Touches;
  /** Checks the business rules, throwing a `ToolError`, and declares what the call touches and sends. */
  reach(input: Input, context: ReachContext): Reach | Promise<Reach>;
  /** What the errors of `reach` may quote, which the chat has then seen. */
  refusalsQuote?: Source;
  run(input: Input, context: ToolContext): Promise<Output>;
  /** The call in plain words: as an intention while there is no output ("Calculate"), then as done ("Calculated"). */
  describe(input: Input, reach: Reach, output?: Output): Line;
  /** The addresses that an output offers as links. Never echo the model's own arguments here. */
  links?(output: Output, input: Input): string[];
  /** The tab that the run works in after this call. */
  movesTo?(output: Output): number | undefined;
  /** Added to the system prompt while the tool is on. A change costs the provider's cache, so keep it steady. */
  briefing?(lookups: LookupPorts, chatStartedAt: number): Promise<Briefing | undefined>;
  /** Takes the call back when the user clicks Undo, given what it kept. Throws words for the user if it cannot. */
  undo?(kept: unknown, ports: ToolPorts): Promise<void>;
}

/** The tools of one MCP server. */
export interface ToolServer {
  /** Letters, digits and "_", unique among the servers. */
  name: string;
  /** One short line for the model. */
  summary: string;
  tools: Tool[];
}

export const Delegated = z.object({ answer: z.string(), note: z.string().optional() });
export type Delegated = z.infer<typeof Delegated>;

/** A remote agent, as `delegate` uses it. */
export interface Delegate {
  /** Letters, digits and "_", unique among the remote agents. */
  name: string;
  /** One short line for the model. */
  summary: string;
  reach(task: string): Reach;
  run(task: string, context: ToolContext): Promise<Delegated>;
}

export function defineTool<Input, Output>(tool: Tool<Input, Output>): Tool<Input, Output> {
  return tool;
}
