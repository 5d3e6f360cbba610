// Makes a file's rows ready for a table, by the same reading as when the user attaches it.
import { errorText } from '@/lib/error-text';
import type { ToolFailure } from '@/schema/journal/envelope';
import type { FoundTable } from '@/schema/tables/files';
import { type FitJob, MAX_PAGE_CELLS } from '@/schema/tables/jobs';
import { listed } from '@/schema/tables/names';
import type { Addition } from '@/schema/tables/tables';
import { ToolError } from '@/schema/tool-error';
import { readTableFile } from './files/read-table-file';
import { additionOf, misfit, oneTable, target, toAskUser } from './fit';

async function fit({ file, answers, tables, wanted, number }: FitJob): Promise<Addition> {
  const place = target(tables, wanted);
  function pick(found: FoundTable[]): FoundTable {
    const table = found[(number ?? (found.length === 1 ? 1 : 0)) - 1];
    const choices = found.map(({ name, rowCount }, index) => `${index + 1} (${name}, ${rowCount} rows)`);
    if (!table) throw misfit(`Say which of the file's tables with page_table: ${listed(choices, 3000)}.`);
    if (table.rowCount * table.columns.length > MAX_PAGE_CELLS)
      throw misfit(`It has over ${MAX_PAGE_CELLS.toLocaleString('en')} cells. Ask the user to attach the file.`);
    return table;
  }
  return additionOf(place, await oneTable(readTableFile(file, file.name, answers), toAskUser, pick));
}

/** An error's class does not survive a message, so a failure travels as data. */
export const fitFile = (job: FitJob): Promise<{ addition: Addition } | { failure: ToolFailure }> =>
  fit(job).then(
    (addition) => ({ addition }),
    (error) => ({ failure: (error instanceof ToolError ? error : misfit(errorText(error))).failure }),
  );
