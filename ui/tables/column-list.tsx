import type { VNode } from 'preact';
import { counted } from '@/schema/table-names';
import type { Column, TableInfo } from '@/schema/tables';

export const sizeOf = ({ rowCount, columns }: TableInfo): string =>
  `${counted(rowCount, 'row')}, ${counted(columns.length, 'column')}`;

export function ColumnList({ columns }: { columns: Column[] }): VNode {
  return (
    <ul class="column-list" aria-label="Columns">
      {columns.map(({ name, label, type, unit }) => (
        <li key={name} title={label}>
          <bdi>{name}</bdi> <span class="muted">{[type, unit].filter(Boolean).join(', ')}</span>
        </li>
      ))}
    </ul>
  );
}
