// Excel 97 to 2003. The library gives values, dates and merges, but no other formats.
import { readXls } from 'hucre';
import { serialDate } from '@/lib/dates';
import { duration, rounded } from './excel-formats';
import { withMerges } from './merges';
import { batchesOf, type Raw, type Source } from './source';
import { t } from './words';

const DAY_MS = 86_400_000;
const DAY_0 = Date.UTC(1899, 11, 31);
/** Below this a date is a time, or a length of time. */
const FIRST_DAY = 59;

function rawOf(value: unknown): Raw {
  if (typeof value === 'number') return { value: rounded(value), unit: '' };
  if (typeof value === 'boolean') return String(value).toUpperCase();
  if (!(value instanceof Date)) return String(value ?? '');
  const days = (value.getTime() - DAY_0) / DAY_MS;
  return days < FIRST_DAY ? duration(days) : (serialDate(days + 1) ?? '');
}

export async function oldExcelSources(file: Blob, name: string): Promise<Source[]> {
  const { sheets } = await readXls(new Uint8Array(await file.arrayBuffer())).catch(() => {
    throw new Error(
      t(
        '“{name}” has a password, is older than Excel 97, or is no workbook. Save it as .xlsx or CSV, without a password.',
        { name },
      ),
    );
  });
  const note = t(
    'An .xls file is read without its formats: 12% is 0.12, amounts have no currency, and hidden sheets are read too. Save it as .xlsx to keep those.',
  );
  return sheets.map(({ name: title, rows, merges = [] }) => ({
    name: title,
    notes: [note],
    batches: withMerges(
      batchesOf(Array.from(rows), (row = []) => Array.from(row, rawOf)),
      merges.map((each) => ({
        top: each.startRow + 1,
        left: each.startCol,
        bottom: each.endRow + 1,
        right: each.endCol,
      })),
    ),
  }));
}
