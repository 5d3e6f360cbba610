import { ChartColumn } from 'lucide-preact';
import type { VNode } from 'preact';
import { useEffect, useMemo, useState } from 'preact/hooks';
import { plural, t } from '@/lib/words';
import type { Kept } from '@/schema/journal/chat';
import type { QueryView } from '@/schema/tables/tables';
import { getKept } from '@/storage/queries';
import { nameAfterChat } from '@/ui/file-name';
import { IconButton } from '@/ui/icon-button';
import { lazy } from '@/ui/lazy';
import { reveal } from '@/ui/panel/derive/reveal';
import { canPlot } from './chart/columns';
import { DataTable } from './data-table';
import { openInTab } from './in-tab';
import { PAGE_ROWS } from './query-room';
import { type Order, sorted } from './sorted';
import './query-result.css';

const ResultChart = lazy(async () => (await import('./chart/result-chart')).ResultChart);

interface Props {
  callId: string;
  /** Given in a tab of its own. */
  pageRows?: number;
}

function Result({ view, chatId, callId, pageRows }: Kept & Props): VNode {
  const { sql, columns, rows, total } = view as QueryView;
  const [charted, setCharted] = useState(false);
  const [order, setOrder] = useState<Order>();
  const hasChart = useMemo(() => canPlot(columns, rows), [rows]);
  const chartRows = useMemo(() => (charted && order ? sorted(rows, order) : rows), [rows, order, charted]);
  return (
    <div class="query-result">
      <details>
        <summary>{reveal(sql)}</summary>
      </details>
      <div class="query-table">
        <DataTable
          label={t('Result of the query')}
          columns={columns}
          rows={rows}
          total={total}
          pageRows={pageRows ?? PAGE_ROWS}
          file={async (ordered) => ({ name: await nameAfterChat(chatId), columns, rows: ordered })}
          onOpen={pageRows ? undefined : () => openInTab({ call: callId })}
          onSort={setOrder}
        >
          {hasChart && (
            <IconButton
              icon={ChartColumn}
              class={charted ? 'on' : ''}
              label={charted ? t('Hide the chart') : t('Show as a chart')}
              onClick={() => setCharted(!charted)}
            />
          )}
        </DataTable>
        {rows.length < total && (
          <p class="data-limit">
            {plural(
              rows.length,
              'Only the first {count} row could be kept to show, sort and download. Ask for a narrower query to get the rest.',
              'Only the first {count} rows could be kept to show, sort and download. Ask for a narrower query to get the rest.',
            )}
          </p>
        )}
      </div>
      {charted && <ResultChart columns={columns} rows={chartRows} />}
    </div>
  );
}

export function QueryResult({ callId, pageRows }: Props): VNode | null {
  const [kept, setKept] = useState<Kept>();
  // Read once, since it never changes and a live query would copy it.
  useEffect(() => void getKept(callId).then(setKept), [callId]);
  return kept?.view ? <Result {...kept} pageRows={pageRows} /> : null;
}
