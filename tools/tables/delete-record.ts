import { z } from 'zod';
import { defineTool } from '@/agent/tool';
import { t } from '@/lib/words';
import { idPlace, TABLE_NAMES, tableNamed, tableSource, visibleCells, visibleColumns } from '@/schema/tables/names';
import type { PlacedRow, Row, TableInfo } from '@/schema/tables/tables';
import { ToolError } from '@/schema/tool-error';
import { shortened } from './first-rows';

const ROW_TOKENS = 400;
/** For a table whose own `id` column repeats a value or lacks one. */
const BY_ROW_ID = /^_rowid_=(\d+)$/;
const HOW_ELSE = 'Find its _rowid_ with query_database, and give id as "_rowid_=N".';

/** Offered as text, because some providers refuse a choice of types. */
const Id = z.preprocess((id) => (typeof id === 'number' ? String(id) : id), z.string().trim());

function namedCells({ columns }: TableInfo, row: Row[number][]): [string, Row[number]][] {
  const cells = visibleCells(columns, row);
  return visibleColumns(columns).map(({ name }, place) => [name, cells[place] ?? null]);
}

export const deleteRecord = defineTool({
  name: 'delete_record',
  title: t('Delete rows from tables'),
  description: 'Delete one table row, by its id column.',
  input: z.strictObject({ table: z.string().trim(), id: Id }),
  output: z.object({ deleted: z.record(z.string(), z.unknown()) }),
  argumentKinds: { table: 'setting' },
  look: { icon: 'bin', card: 'none' },
  level: 'dangerous',
  perMinute: 30,
  replay: 'never',
  touches: ({ table = '' }) => ({ table }),
  refusalsQuote: TABLE_NAMES,

  async reach({ table: name, id }, { tables }) {
    const table = tableNamed(await tables.all(), name);
    const rowId = BY_ROW_ID.exec(id)?.[1];
    const [placed, another] = await tables.rowsWith(table, rowId ? 0 : idPlace(table.columns), rowId ?? id);
    if (!placed) {
      const advice = idPlace(table.columns) > 0 ? ` If its id is empty: ${HOW_ELSE}` : '';
      throw new ToolError('no_such_row', `No row has that id. Look it up with search_database.${advice}`);
    }
    if (another) throw new ToolError('ambiguous_id', `Several rows have that id. Choose one. ${HOW_ELSE}`);
    const shows = namedCells(table, placed.row).map(([column, cell]) => ({ name: column, value: String(cell ?? '') }));
    return { source: tableSource(table), shows, detail: { placed } };
  },

  async run({ table: name }, { tables, keep }) {
    const table = tableNamed(await tables.all(), name);
    const placed = await tables.deleteRow();
    await keep({ undo: placed });
    return { deleted: Object.fromEntries(namedCells(table, shortened(placed.row, ROW_TOKENS))) };
  },

  undo: (kept, { tables }) => tables.restoreRow(kept as PlacedRow),

  describe: ({ table, id }, _reach, output) => ({
    lead: output ? t('Deleted row') : t('Delete row'),
    subject: id.replace(BY_ROW_ID, '$1'),
    tail: t('from {table}', { table }),
  }),
});
