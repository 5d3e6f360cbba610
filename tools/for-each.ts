import { defineTool } from '@/agent/tool';
import { plural, t } from '@/lib/words';
import { JOB_TOOL } from '@/schema/jobs/job';
import { JobOutcome, JobRequest } from '@/schema/jobs/plan';
import { TABLE_NAMES } from '@/schema/tables/names';

export const forEach = defineTool({
  name: JOB_TOOL,
  title: t('Repeat steps for rows'),
  description:
    'Repeat tool calls for every row of a SELECT, on one approval. Use for over 3 similar items. {column} in args is filled in; act by name; start with open_page to get a fresh page. extract: column to what you should judge for each row.',
  input: JobRequest,
  output: JobOutcome,
  argumentKinds: { sql: 'sql', into: 'setting' },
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
