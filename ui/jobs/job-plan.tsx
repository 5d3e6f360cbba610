import type { VNode } from 'preact';
import { LANGUAGE, plural, t } from '@/lib/words';
import { siteLabel } from '@/permissions/sites';
import type { JobPlan } from '@/schema/jobs/plan';
import { totals } from '@/ui/panel/derive/cost';
import { reveal } from '@/ui/panel/derive/reveal';
import { argumentLines } from '@/ui/recipes/step-words';
import { DataTable } from '@/ui/tables/data-table';
import './jobs.css';

const PAGE_ROWS = 5;

/** A job on its approval card: its steps, its sites and all its rows. */
export function JobOnCard({ plan }: { plan: JobPlan }): VNode {
  const { steps, sites, extract, estimate, columns, rows } = plan;
  const { dollars } = totals([{ dollars: estimate?.dollars }]);
  const tokens = (estimate?.tokens ?? 0).toLocaleString(LANGUAGE, { maximumSignificantDigits: 2 });
  return (
    <div class="job-plan">
      <p class="reason">{t('For each row, without asking again:')}</p>
      <ol>
        {steps.map((step, index) => (
          <li key={index}>
            {reveal(step.title)}
            {argumentLines({ ...step, templates: [], line: { lead: '' } }).map((line, at) => (
              <p key={at} class="verbatim">
                {reveal(line)}
              </p>
            ))}
          </li>
        ))}
        {extract.length > 0 && (
          <li>
            {t('Ask the model for')}
            {extract.map(({ column, asks }) => (
              <p key={column} class="verbatim">
                {reveal(`${column}: ${asks}`)}
              </p>
            ))}
          </li>
        )}
      </ol>
      {sites.length > 0 && (
        <p class="job-sites" tabIndex={sites.length > 10 ? 0 : undefined}>
          {plural(sites.length, 'On {count} site: {sites}', 'On {count} sites: {sites}', {
            sites: sites.map(siteLabel).join(', '),
          })}
        </p>
      )}
      {estimate && (
        <p>
          {t('The model’s part takes about {tokens} tokens.', { tokens })} {dollars && `≈ ${dollars}`}
        </p>
      )}
      <DataTable
        label={t('The job’s rows')}
        columns={columns}
        rows={rows}
        total={rows.length}
        pageRows={PAGE_ROWS}
        file={(ordered) => ({ name: t('rows'), columns, rows: ordered })}
      />
    </div>
  );
}
