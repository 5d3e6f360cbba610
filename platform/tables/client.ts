import { OWN_TABLES } from '@/schema/names';
import type { Permit } from '@/schema/ports';
import type { TableReader } from '@/schema/tables/jobs';
import { tableSource } from '@/schema/tables/names';
import type { Earlier, PlacedRow, TableInfo, Tables } from '@/schema/tables/tables';
import { OUT_OF_REACH, ToolError } from '@/schema/tool-error';
import { type SavingParts, save } from './save';

interface TableParts extends TableReader, SavingParts {
  deleteRow(placed: PlacedRow): Promise<void>;
  restoreRow(placed: PlacedRow): Promise<void>;
  unsave(earlier: Earlier): Promise<void>;
}

const DENIED = new ToolError(
  'denied',
  "The user does not allow this on their tables. They can change it in Sidehand's settings.",
);

/** Any call may read the tables, and is then marked with them. It may change only what its reach names. */
export function boundTables(permit: Permit, parts: TableParts): Tables {
  const { reach, signal, onSource, isDenied } = permit;
  const markRead = (table: TableInfo): void => onSource(tableSource(table));
  const shownRow = reach.detail?.placed;
  async function permitted(inReach: unknown = true): Promise<void> {
    if (!inReach) throw OUT_OF_REACH;
    if (await isDenied(OWN_TABLES)) throw DENIED;
    signal.throwIfAborted();
  }

  return {
    all: parts.allTables,
    async scan(table, visit) {
      await permitted();
      markRead(table);
      await parts.eachChunk(table, ({ rows }) => {
        signal.throwIfAborted();
        visit(rows);
      });
    },
    async query(sql) {
      await permitted();
      return parts.runQuery(sql, signal, markRead);
    },
    async save(name, source, replace) {
      await permitted(
        source.from === 'page' || (source.from === 'file' ? !!reach.storedId : reach.site === OWN_TABLES),
      );
      return save(permit, parts, name, source, replace);
    },
    unsave: parts.unsave,
    async deleteRow() {
      await permitted(shownRow?.row);
      await parts.deleteRow(shownRow as PlacedRow);
      return shownRow as PlacedRow;
    },
    async restoreRow(placed) {
      if (placed.tableId !== shownRow?.tableId) throw OUT_OF_REACH;
      await parts.restoreRow(placed);
    },
  };
}
