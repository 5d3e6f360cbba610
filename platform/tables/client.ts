import pLimit from 'p-limit';
import { OWN_TABLES } from '@/schema/names';
import type { Reach } from '@/schema/policy';
import type { Permit } from '@/schema/ports';
import type { Answers } from '@/schema/tables/files';
import type { FitJob, TableReader } from '@/schema/tables/jobs';
import { TABLE_NAMES, tableSource } from '@/schema/tables/names';
import type { PageTable } from '@/schema/tables/page-tables';
import type { Addition, PlacedRow, QueryResult, TableInfo, Tables } from '@/schema/tables/tables';
import { OUT_OF_REACH, ToolError } from '@/schema/tool-error';

interface TableParts extends TableReader {
  runQuery(sql: string, signal: AbortSignal, onRead: (table: TableInfo) => void): Promise<QueryResult>;
  tablesOnPage(reach: Reach): Promise<PageTable[]>;
  fitRecords(tables: TableInfo[], name: string, records: object[]): Promise<Addition>;
  fitPageTable(
    tables: TableInfo[],
    name: string,
    page: { tables: PageTable[]; number: number | undefined; answers: Answers },
  ): Promise<Addition>;
  fitFile(fileId: string, job: Omit<FitJob, 'file'>, signal: AbortSignal): Promise<Addition>;
  addRows(addition: Addition): Promise<void>;
  deleteRow(placed: PlacedRow): Promise<void>;
  restoreRow(placed: PlacedRow): Promise<void>;
}

const DENIED = new ToolError(
  'denied',
  "The user does not allow this on their tables. They can change it in Sidehand's settings.",
);

/** Saves take turns, so that of two calls in one step the second finds the table that the first made. */
const inTurn = pLimit(1);

/** Any call may read the tables, and is then marked with them. It may change only what its reach names. */
export function boundTables({ reach, signal, onSource, isDenied }: Permit, parts: TableParts): Tables {
  const markRead = (table: TableInfo): void => onSource(tableSource(table));
  const shownRow = reach.detail?.placed;
  async function permitted(inReach: unknown = true): Promise<void> {
    if (!inReach) throw OUT_OF_REACH;
    if (await isDenied(OWN_TABLES)) throw DENIED;
    signal.throwIfAborted();
  }

  function save(fit: (tables: TableInfo[]) => Promise<Addition>): Promise<Addition> {
    return inTurn(async () => {
      const all = await parts.allTables();
      const addition = await fit(all).catch((error: unknown) => {
        // It may name the columns that the rows do not fit.
        if (all.length > 0) onSource(TABLE_NAMES);
        throw error;
      });
      signal.throwIfAborted();
      await parts.addRows(addition);
      return addition;
    });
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
    async saveRecords(name, records) {
      await permitted(reach.site === OWN_TABLES);
      return save((all) => parts.fitRecords(all, name, records));
    },
    async savePageTable(name, number, answers) {
      await permitted();
      const tables = await parts.tablesOnPage(reach);
      return save((all) => parts.fitPageTable(all, name, { tables, number, answers }));
    },
    async saveFile(wanted, number, answers) {
      await permitted(reach.storedId ?? false);
      return save((tables) => parts.fitFile(reach.storedId ?? '', { tables, wanted, number, answers }, signal));
    },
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
