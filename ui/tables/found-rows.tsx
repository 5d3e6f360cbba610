import type { VNode } from 'preact';
import { useMemo } from 'preact/hooks';
import { t } from '@/lib/words';
import { tableOf } from '@/ui/structured/answer-table';
import { DataTable } from './data-table';
import { PAGE_ROWS } from './query-room';

/** `result` is that of a successful `search_database`, which no model will put into words. */
export function FoundRows({ result }: { result: unknown }): VNode {
  const { rows, total } = result as { rows: object[]; total: number };
  const table = useMemo(() => tableOf(JSON.stringify(rows)), [rows]);
  if (!table) return <p class="aside">{t('The search found nothing.')}</p>;
  const columns = table.columns.map((name) => (name === '_table' ? t('Table') : name));
  return (
    <div>
      <DataTable
        label={t('Result of the query')}
        columns={columns}
        rows={table.rows}
        total={rows.length}
        pageRows={PAGE_ROWS}
        file={(ordered) => ({ name: t('matches'), columns, rows: ordered })}
      />
      {rows.length < total && (
        <p class="aside">{t('These are the best matches: {shown} of {all}.', { shown: rows.length, all: total })}</p>
      )}
    </div>
  );
}
