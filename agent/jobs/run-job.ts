// Takes a job's rows in turn. A row is marked before it can change anything, so no interruption can have it done twice.
import { OUTCOME_UNKNOWN } from '@/agent/calls/failures';
import type { Run } from '@/agent/run';
import { clip } from '@/lib/text';
import { t } from '@/lib/words';
import { JOB_COLUMNS, type Job, type RowNews } from '@/schema/jobs/job';
import type { JobOutcome, JobPlan } from '@/schema/jobs/plan';
import type { OpenCall } from '@/schema/journal/calls';
import type { Permit } from '@/schema/ports';
import { OUT_OF_REACH } from '@/schema/tool-error';
import { Judging } from './judging';
import { pausedFor } from './paused';
import { type RowOutcome, runRow } from './run-row';

const FAILURES_IN_A_ROW = 3;
const MOST_REASONS = 5;
const LONGEST_RESULT = 2000;
const LONGEST_NOTE = 300;

/** Counts a row that is at its end. It has counted as unknown if it was marked. */
function count(job: Job, { index, status, note }: RowNews): void {
  if (status !== 'not tried') job.counts[status]++;
  if (note && job.reasons.length < MOST_REASONS) job.reasons.push(`Row ${index + 1}: ${clip(note, LONGEST_NOTE)}`);
}

function outcomeOf({ counts, total, table, reasons }: Job, stopped?: string): JobOutcome {
  const unknown = counts['outcome unknown'];
  const untried = total - counts.done - counts.failed - unknown;
  const note = [
    stopped && `The job stopped early, with ${untried} rows not tried. ${stopped}`,
    unknown > 0 && `${unknown} rows may or may not have taken effect: have the user check them.`,
    ...reasons,
    `Each row has ${JOB_COLUMNS.join(', ')} and any extracted columns.`,
  ];
  return { done: counts.done, failed: counts.failed, table: table.name, note: note.filter(Boolean).join(' ') };
}

function materialOf({ columns, rows }: JobPlan, index: number, results: unknown[]): string {
  const row = Object.fromEntries(columns.map((column, place) => [column, rows[index]?.[place]]));
  return JSON.stringify(results.length > 0 ? { row, results } : row);
}

async function takeRow(run: Run, job: Job, plan: JobPlan, tabId: number | undefined): Promise<[Job, RowOutcome]> {
  const { callId, next: index } = job;
  const began = run.now();
  let marking: Promise<unknown> | undefined;
  function beforeChange(): Promise<unknown> {
    const note = t('It was interrupted, and may have taken effect.');
    const mark = (stored: Job): void => {
      stored.next = index + 1;
      stored.counts['outcome unknown']++;
    };
    marking ??= run.jobs.update(callId, mark, { index, status: 'outcome unknown', note });
    return marking;
  }
  const outcome = await runRow(run, { callId, plan, tools: await run.tools(), index, tabId, beforeChange });
  const { status, note, results, sources } = outcome;
  const awaitsModel = status === 'done' && plan.extract.length > 0;
  const result =
    results.length > 0 && status === 'done' ? clip(JSON.stringify(results.at(-1)), LONGEST_RESULT) : undefined;
  const news: RowNews = awaitsModel
    ? { index, status: marking ? 'done' : 'not tried', note: t('Its columns are yet to be filled.') }
    : { index, status, note, result };
  const finish = (stored: Job): void => {
    if (marking) stored.counts['outcome unknown']--;
    if (awaitsModel) stored.unjudged.push({ index, material: materialOf(plan, index, results) });
    else count(stored, news);
    stored.next = index + 1;
    stored.workedMs += run.now() - began;
    stored.sources = [
      ...new Map([...stored.sources, ...sources].map((each) => [each.id + each.private, each])).values(),
    ];
  };
  return [await run.jobs.update(callId, finish, news), outcome];
}

/** Gives the reason if a row has ended the job. Throws `Paused`. */
async function takeRows(
  run: Run,
  first: Job,
  plan: JobPlan,
  judging: Judging,
  onlyOne: boolean,
): Promise<string | undefined> {
  const over = new AbortController();
  const opensPages = plan.steps.some(({ inOwnTab }) => inOwnTab) && first.next < first.total;
  const tabId = opensPages ? await run.browser.spareTab(over.signal) : undefined;
  try {
    for (const row of first.unjudged) await judging.room().then(() => judging.start(row));
    for (let job = first, failures = 0; job.next < job.total; ) {
      await judging.room();
      if (run.jobs.takePause(job.callId)) throw pausedFor(t('The job is paused.'));
      const number = job.next + 1;
      const [now, { status, note = '', stops }] = await takeRow(run, job, plan, tabId);
      job = now;
      const unjudged = job.unjudged.find(({ index }) => index === number - 1);
      if (unjudged) judging.start(unjudged);
      if (stops) return note;
      failures = status === 'failed' ? failures + 1 : 0;
      if (job.next === job.total) break;
      if (status === 'outcome unknown')
        throw pausedFor(
          t('Paused: row {number} may or may not have taken effect. Check it before you go on.', { number }),
        );
      if (failures >= FAILURES_IN_A_ROW)
        throw pausedFor(t('Paused: {count} rows in a row have failed. {reason}', { count: failures, reason: note }));
      if (onlyOne)
        throw pausedFor([t('The first row has been tried. Check it before you go on.'), note].join(' ').trim());
    }
    return undefined;
  } finally {
    over.abort();
  }
}

export async function runJob(
  chatRun: Run,
  open: OpenCall,
  { callId, chatId, reach, signal, onSource }: Permit,
): Promise<JobOutcome> {
  const run = { ...chatRun, signal };
  const plan = reach.job;
  if (!plan) throw OUT_OF_REACH;
  // One that a backup has left open has no record, and may have gone on since.
  const job = open.progress ? await run.jobs.get(callId) : await run.jobs.begin({ callId, chatId }, plan);
  if (!job) throw OUTCOME_UNKNOWN;
  if (!open.progress) await run.journal.append([{ type: 'progress', callId, data: job.table.name }]);

  const judged = (news: RowNews): Promise<unknown> =>
    run.jobs.update(
      callId,
      (stored) => {
        stored.unjudged = stored.unjudged.filter(({ index }) => index !== news.index);
        count(stored, news);
      },
      news,
    );
  const judging = new Judging(run, job, plan, judged);
  const onlyOne = open.approval?.choice === 'first' && job.next === 0;
  const stopped = await takeRows(run, job, plan, judging, onlyOne).finally(() => judging.finish());
  const ended = (await run.jobs.get(callId)) ?? job;
  ended.sources.forEach(onSource);
  return outcomeOf(ended, stopped);
}
