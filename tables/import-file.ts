import { errorText } from '@/lib/error-text';
import { plural, t } from '@/lib/words';
import type { FoundTable } from '@/schema/tables/files';
import type { ImportJob, ImportOutcome } from '@/schema/tables/jobs';
import type { TableInfo } from '@/schema/tables/tables';
import { readTableFile } from './files/read-table-file';

interface ImportStore {
  importedTables(importId: string): Promise<TableInfo[]>;
  importTables(found: FoundTable[], job: ImportJob, onRows: (count: number) => void): Promise<TableInfo[]>;
  /** Words for the user if the error came from storage. */
  explain(error: unknown): string | undefined;
}

/** The first reading's share of the progress; the second also stores. */
const SURVEY_SHARE = 0.4;
/** A JSON file above this is of no use as text, so any rows in it are taken. */
const DOCUMENT_BYTES = 2 ** 20;

/** A list is a table for sure. An object may wrap one, or be a document such as a program's settings. */
const mayBeDocument = async ({ file, onlyTable }: ImportJob): Promise<boolean> =>
  !onlyTable && /\.json$/i.test(file.name) && !/^\s*\[\s*[[{]/.test(await file.slice(0, 256).text());

async function isMostlyRows(file: File, tables: FoundTable[]): Promise<boolean> {
  if (tables.every(({ rowCount }) => rowCount < 2)) return false;
  if (file.size > DOCUMENT_BYTES) return true;
  let written = 0;
  for (const { columns, rows } of tables) {
    for await (const batch of rows()) {
      for (const row of batch)
        written += JSON.stringify(
          row.flatMap((cell, place) => (cell === null ? [] : [columns[place]?.label, cell])),
        ).length;
    }
  }
  return written > (await file.text()).replace(/\s+/g, '').length / 2;
}

export async function importFile(
  job: ImportJob,
  store: ImportStore,
  onShare: (share: number) => void,
): Promise<ImportOutcome> {
  const { file, answers, replaces } = job;
  let doubtful = false;
  try {
    const earlier = await store.importedTables(job.id);
    if (earlier.length > 0) return { imported: earlier };
    doubtful = await mayBeDocument(job);
    const reading = await readTableFile(file, file.name, answers, (share) => onShare(share * SURVEY_SHARE));
    if ('questions' in reading) return reading;
    const found = reading.tables;
    if (doubtful && !(await isMostlyRows(file, found))) return { notTable: true };
    doubtful = false;
    if (replaces && found.length > 1)
      return {
        refusal: plural(
          found.length,
          '“{name}” holds {count} table. Save the one that you want as a file of its own.',
          '“{name}” holds {count} tables. Save the one that you want as a file of its own.',
          { name: file.name },
        ),
      };

    const total = found.reduce((sum, { rowCount }) => sum + rowCount, 0);
    let stored = 0;
    const tables = await store.importTables(found, job, (count) => {
      stored += count;
      onShare(SURVEY_SHARE + ((1 - SURVEY_SHARE) * stored) / total);
    });
    return { imported: tables };
  } catch (error) {
    if (doubtful) return { notTable: true };
    const unreadable =
      error instanceof DOMException &&
      t('“{name}” could not be read. Check that it has not moved or changed.', { name: file.name });
    return { refusal: store.explain(error) ?? (unreadable || errorText(error)) };
  }
}
