import { defineTool } from '@/agent/tool';
import { plural, t } from '@/lib/words';
import { JOB_TOOL } from '@/schema/jobs/job';
import { JobOutcome, JobRequest } from '@/schema/jobs/plan';
import { TABLE_NAMES } from '@/schema/tables/names';

export const forEach = defineTool({
  name: JOB_TOOL,
  title: t('Repeat steps for rows'),
  description:
    'Run steps for each row of a SELECT; use for over 3 like items. {column} in args is filled in. Act by name, after open_page. extract: new column to what to judge for each row. into: new table.',
  input: JobRequest,
  output: JobOutcome,
  argumentKinds: { sql: 'sql', steps: 'setting', extract: 'setting', into: 'setting' },
  look: { icon: 'table', card: 'none' },
  level: 'dangerous',
  perMinute: 10,
  timeoutMs: 24 * 60 * 60_000,
  replay: 'resume',
  alone: true,
  writesToSites: true,
  refusalsQuote: TABLE_NAMES,
  reach: (request, { reachOfJob }) => reachOfJob(request),
  run: (_request, { runJob }) => runJob(),

  describe: (_request, { job }, output) => ({
    lead: output ? t('Did a job of') : t('Do a job of'),
    subject: plural(job?.rows.length ?? 0, '{count} row', '{count} rows'),
  }),
});
