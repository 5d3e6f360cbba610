import type { VNode } from 'preact';
import { useEffect } from 'preact/hooks';
import { t } from '@/lib/words';
import { getKept } from '@/storage/queries';
import { allTables } from '@/storage/tables/queries';
import { useLive } from '@/ui/use-live';
import { QueryResult } from './query-result';
import { StoredRows } from './stored-rows';
import './table-page.css';

const PAGE_ROWS = 200;

/** One table or result, in a tab of its own. */
export function TablePage({ wanted }: { wanted: URLSearchParams }): VNode | null {
  const callId = wanted.get('call') ?? '';
  const found = useLive(async () => ({
    table: (await allTables()).find(({ id }) => id === wanted.get('table')),
    hasResult: Boolean((await getKept(callId))?.view),
  }));
  const title = found?.table?.name ?? t('Result of the query');
  useEffect(() => {
    document.title = title;
  }, [title]);
  if (!found) return null;
  const { table, hasResult } = found;
  return (
    <main class="table-page">
      <h1>{table || hasResult ? title : t('This has been deleted.')}</h1>
      {table && <StoredRows table={table} pageRows={PAGE_ROWS} />}
      {hasResult && <QueryResult callId={callId} pageRows={PAGE_ROWS} />}
    </main>
  );
}
