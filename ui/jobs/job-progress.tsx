import type { VNode } from 'preact';
import { LANGUAGE, t } from '@/lib/words';
import { JOB_COLUMNS, JOB_TOOL, type Job } from '@/schema/jobs/job';
import type { JobPlan, JobRequest } from '@/schema/jobs/plan';
import { quoted } from '@/schema/tables/names';
import { getJob } from '@/storage/jobs/queries';
import { openInTab } from '@/ui/tables/in-tab';
import { useActions } from '@/ui/use-actions';
import { useLive } from '@/ui/use-live';
import './jobs.css';

function timeLeft({ next, total, workedMs }: Job): string {
  const seconds = ((total - next) * workedMs) / next / 1000;
  const [unit, amount] =
    seconds < 90 ? ['second', seconds] : seconds < 5400 ? ['minute', seconds / 60] : ['hour', seconds / 3600];
  return t('About {time} left', {
    time: Math.ceil(amount).toLocaleString(LANGUAGE, { style: 'unit', unit, unitDisplay: 'long' }),
  });
}

/** The same steps, for the rows that failed. */
function retryOf({ table }: Job, { columns, steps, extract }: JobPlan): JobRequest {
  const selected = table.columns.map((name, place) => `${quoted(name)} AS ${quoted(columns[place] ?? name)}`);
  return {
    sql: `SELECT ${selected.join(', ')} FROM ${quoted(table.name)} WHERE ${JOB_COLUMNS[0]} = 'failed'`,
    steps: steps.map((step) => ({ tool: step.tool, args: step.arguments })),
    extract: Object.fromEntries(extract.map(({ column, asks }) => [column, asks])),
    into: `${table.name}_again`,
  };
}

interface Props {
  callId: string;
  plan: JobPlan;
  /** Whether its run is at work, and whether its call has a result. */
  live: boolean;
  ended: boolean;
}

export function JobProgress({ callId, plan, live, ended }: Props): VNode | null {
  const { run } = useActions();
  const job = useLive(() => getJob(callId), [callId]);
  if (!job) return null;
  const { chatId, total, counts, table } = job;
  // The row at work is marked so until it has ended.
  const unknown = live ? 0 : counts['outcome unknown'];
  const figures = [
    t('{done} of {total} done', { done: counts.done.toLocaleString(LANGUAGE), total: total.toLocaleString(LANGUAGE) }),
    counts.failed > 0 && t('{count} failed', { count: counts.failed }),
    unknown > 0 && t('{count} with an unknown outcome', { count: unknown }),
    live && job.workedMs > 0 && timeLeft(job),
  ];
  const send = (text: string, name: string, input: object): Promise<boolean> =>
    run({ type: 'send', chatId, text, attachments: [], call: { name, arguments: JSON.stringify(input) } });
  return (
    <div class="job-progress">
      {!ended && <progress aria-label={t('The job’s progress')} value={counts.done + counts.failed} max={total} />}
      <p>{figures.filter(Boolean).join(' · ')}</p>
      {!live &&
        job.reasons.map((reason) => (
          <p key={reason} class="muted">
            {reason}
          </p>
        ))}
      <div class="buttons">
        {live && (
          <button type="button" onClick={() => run({ type: 'pause-job', callId })}>
            {t('Pause')}
          </button>
        )}
        {ended && counts.failed > 0 && (
          <button type="button" onClick={() => send(t('Retry the failed rows'), JOB_TOOL, retryOf(job, plan))}>
            {t('Retry the failed rows')}
          </button>
        )}
        <button type="button" class="quiet" onClick={() => openInTab({ table: table.id })}>
          {t('Table: {name}', { name: table.name })}
        </button>
      </div>
    </div>
  );
}
