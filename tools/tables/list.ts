import { describeNotes, describeTable, listed, NO_TABLES } from '@/schema/tables/names';
import type { TableInfo } from '@/schema/tables/tables';
import { countTokens } from '@/tools/reading/tokens';

const TABLE_CHARACTERS = 900;

/** The tables with their columns, as far as `maxTokens` go, and the names of the rest. */
export function listTables(
  all: TableInfo[],
  maxTokens: number,
): { columns: string[]; rows: [string, number][]; total: number; note: string } {
  const rows: [string, number][] = [];
  const left: string[] = [];
  let room = maxTokens;
  let isCut = false;
  // The newest is the likeliest to be asked about.
  for (const table of all.toReversed()) {
    const line = describeTable(table, TABLE_CHARACTERS);
    const notes = describeNotes(table, TABLE_CHARACTERS);
    const cost = countTokens(line + notes);
    isCut ||= cost > room || line !== describeTable(table, Number.POSITIVE_INFINITY);
    if (cost > room) left.push(table.name);
    else {
      room -= cost;
      rows.push([line + notes, table.rowCount]);
    }
  }
  const note = [
    all.length > 0 ? 'Columns of type date or datetime are ISO text.' : NO_TABLES,
    left.length > 0 && `Also: ${listed(left)}.`,
    isCut && "To see all: SELECT name FROM sqlite_schema; SELECT name, type FROM pragma_table_info('t')",
  ];
  return { columns: ['table', 'rows'], rows, total: all.length, note: note.filter(Boolean).join(' ') };
}
