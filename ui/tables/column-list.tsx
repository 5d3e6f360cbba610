import type { VNode } from 'preact';
import { plural, t } from '@/lib/words';
import type { Column, TableInfo } from '@/schema/tables/tables';

export const sizeOf = ({ rowCount, columns }: TableInfo): string =>
  t('{rows}, {columns}', {
    rows: plural(rowCount, '{count} row', '{count} rows'),
    columns: plural(columns.length, '{count} column', '{count} columns'),
  });

const TYPES: Record<Column['type'], string> = {
  text: t('text'),
  integer: t('integer'),
  number: t('number'),
  date: t('date'),
  datetime: t('date and time'),
};

export function ColumnList({ columns }: { columns: Column[] }): VNode {
  return (
    <ul class="column-list" aria-label={t('Columns')}>
      {columns.map(({ name, label, type, unit }) => (
        <li key={name} title={label}>
          <bdi>{name}</bdi> <span class="muted">{[TYPES[type], unit].filter(Boolean).join(', ')}</span>
        </li>
      ))}
    </ul>
  );
}
