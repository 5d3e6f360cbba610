import type { Live } from '@/schema/host';
import type { JobStore } from '@/schema/jobs/job';
import type { JobOutcome } from '@/schema/jobs/plan';
import type { OpenCall } from '@/schema/journal/calls';
import type { Journal } from '@/schema/journal/chat';
import type { Entry } from '@/schema/journal/entries';
import type { ModelClient, SavedModel } from '@/schema/model';
import type { Reach, Reason } from '@/schema/policy';
import type { BrowserPort, Permit, StorePort } from '@/schema/ports';
import type { Settings } from '@/schema/settings';
import type { Tool } from './tool';

/** What a sub-agent was started as. */
export type Role = Reach['delegates'];

/** All that the loop needs from outside itself. `background/ports.ts` supplies the real things. */
export interface Ports {
  builtInTools: Tool[];
  /** The built-in and the connected ones, as the chat or a sub-agent has them. It reads storage, never the network. */
  toolsFor(settings: Settings, role?: Role): Promise<Tool[]>;
  store: StorePort;
  jobs: JobStore;
  browser: BrowserPort;
  connect(model: SavedModel): Promise<ModelClient>;
  /** One line for all chats and sub-agents. */
  oneAtATime<Result>(work: () => Promise<Result>): Promise<Result>;
  now(): number;
  /** Rejects when `signal` aborts. */
  sleep(milliseconds: number, signal: AbortSignal): Promise<void>;
}

/** The loop of a chat or of one of its sub-agents. It holds no progress: all of that is in the journal. */
export interface Run extends Ports {
  /** A sub-agent's `path` and `append` are those of its thread. */
  journal: Journal;
  /** The tools that this chat or sub-agent can call now. */
  tools(): Promise<Tool[]>;
  /** Set for a sub-agent. */
  parent?: { path(): readonly Entry[]; role: Role };
  /** Set for a row of a job: what is still to be asked about a call, given what the job's card has covered. */
  beyondJob?(reach: Reach, reasons: Reason[]): Reason[];
  /** Passed in, because a job's rows take the same path as the call that starts it. */
  runJob(open: OpenCall, permit: Permit): Promise<JobOutcome>;
  /** Sets the chat's sub-agents to work. */
  wake(): void;
  /** Aborts on Stop. */
  signal: AbortSignal;
  show(live: Live): void;
}
