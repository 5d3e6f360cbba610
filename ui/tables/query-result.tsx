import type { VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { counted } from '@/schema/table-names';
import type { QueryView } from '@/schema/tables';
import { toCsv } from '@/schema/to-csv';
import { getKept } from '@/storage/queries';
import { download } from '@/ui/download';
import { reveal } from '@/ui/panel/derive/reveal';
import { DataTable } from './data-table';

const PAGE_ROWS = 8;

export function QueryResult({ callId }: { callId: string }): VNode | null {
  const [view, setView] = useState<QueryView>();
  // Read once, since it never changes and a live query would copy it.
  useEffect(() => void getKept(callId).then((kept) => setView(kept?.view as QueryView | undefined)), [callId]);
  if (!view) return null;
  const { sql, columns, rows, total } = view;
  return (
    <div class="query-result">
      <pre>{reveal(sql)}</pre>
      <DataTable
        label="Result of the query"
        columns={columns}
        rows={rows}
        total={total}
        pageRows={PAGE_ROWS}
        onDownload={(ordered) => download(toCsv(columns, ordered), 'result.csv')}
      />
      {rows.length < total && (
        <p class="data-limit">
          Only the first {counted(rows.length, 'row')} could be kept to show, sort and download. Ask for a narrower
          query to get the rest.
        </p>
      )}
    </div>
  );
}
