import type { VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { plural, t } from '@/lib/words';
import { MAX_RESULT_ROWS } from '@/schema/tables/jobs';
import { visibleCells, visibleColumns } from '@/schema/tables/names';
import type { Cell, TableInfo } from '@/schema/tables/tables';
import { firstRows } from '@/storage/tables/queries';
import { DataTable } from './data-table';
import type { TableFile } from './downloads';
import './query-result.css';

interface Props {
  table: TableInfo;
  pageRows: number;
  onOpen?(): void;
}

export function StoredRows({ table, pageRows, onOpen }: Props): VNode | null {
  const { id, name, columns, rowCount, revision } = table;
  const [rows, setRows] = useState<Cell[][]>();
  useEffect(() => {
    void firstRows(id, MAX_RESULT_ROWS).then((first) => setRows(first.map((row) => visibleCells(columns, row))));
  }, [id, revision]);
  if (!rows) return null;

  /** Whole, and with its own headers, so that the file gives the same table again. */
  const file = async (): Promise<TableFile> => ({
    name,
    columns: columns.map((column) => column.name),
    rows: (await firstRows(id, rowCount)).map((row) => row.slice(1)),
  });
  return (
    <div class="query-result">
      <DataTable
        label={t('Rows of {name}', { name })}
        columns={visibleColumns(columns).map((column) => column.name)}
        rows={rows}
        total={rowCount}
        pageRows={pageRows}
        file={file}
        onOpen={onOpen}
      />
      {rows.length < rowCount && (
        <p class="data-limit">
          {plural(
            rows.length,
            'The first {count} row is shown here. The download holds all.',
            'The first {count} rows are shown and sorted here. The download holds all.',
          )}
        </p>
      )}
    </div>
  );
}
