// A job at work. Each row's status is in a table of the user's; this says how far it has come.
import type { Source } from '@/schema/policy';
import type { Cell } from '@/schema/tables/tables';
import type { JobPlan } from './plan';

export const JOB_TOOL = 'for_each';
export const MOST_JOB_ROWS = 10_000;

/** As the table has them. */
export type RowStatus = 'not tried' | 'done' | 'failed' | 'outcome unknown';

/** The columns that a job adds to its rows, before those that the model fills. */
export const JOB_COLUMNS = ['job_status', 'job_note', 'job_result'] as const;

export interface Job {
  callId: string;
  chatId: string;
  /** `columns` are the names that the plan's columns have in it. */
  table: { id: string; name: string; revision: number; columns: string[] };
  total: number;
  /** The first row that has not been begun. */
  next: number;
  counts: Record<Exclude<RowStatus, 'not tried'>, number>;
  /** The first few, for the model. */
  reasons: string[];
  /** The rows whose steps are done and whose columns the model has yet to fill, with all that it is shown. */
  unjudged: { index: number; material: string }[];
  sources: Source[];
  /** The time that the rows so far have taken. */
  workedMs: number;
}

export interface RowNews {
  index: number;
  status: RowStatus;
  note?: string;
  result?: string;
  /** One for each of the plan's `extract`. */
  extracted?: Cell[];
}

export interface JobStore {
  get(callId: string): Promise<Job | undefined>;
  /** Makes the table, with every row not tried. */
  begin(call: Pick<Job, 'callId' | 'chatId'>, plan: JobPlan): Promise<Job>;
  /** Changes the job and one row at once. Throws a `ToolError` if anything else has changed the table. */
  update(callId: string, change: (job: Job) => void, row?: RowNews): Promise<Job>;
  /** True once for each click on Pause. */
  takePause(callId: string): boolean;
}
