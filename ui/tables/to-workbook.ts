import { writeXlsx } from 'hucre/xlsx';
import { readDate } from '@/lib/dates';
import { t } from '@/lib/words';
import type { Cell } from '@/schema/tables/tables';

const WORKBOOK = 'application/vnd.openxmlformats-officedocument.spreadsheetml.sheet';
const MOST_ROWS = 1_048_575;
const LONGEST_CELL = 32_767;
/** Excel counts its days from 1900, and those before March wrongly. */
const DAY = /^(?:19(?!00)|[2-9]\d)\d\d-\d\d-\d\d(T\d\d:\d\d:\d\d)?$/;

/** Text is stored as text, so none can become a formula. */
function cellOf(cell: Cell): Cell | Date {
  const day = typeof cell === 'string' && readDate(cell) && DAY.exec(cell);
  return day ? new Date(day[1] ? `${cell}Z` : cell) : cell;
}

export async function toWorkbook(columns: string[], rows: Cell[][]): Promise<Blob> {
  if (rows.length > MOST_ROWS || rows.some((row) => row.some((cell) => String(cell).length > LONGEST_CELL)))
    throw new Error(t('Excel cannot hold so many rows, or so long a text in one cell. Download it as CSV.'));
  const widthOf = (name: string, place: number): number =>
    Math.min(50, Math.max(10, name.length, ...rows.slice(0, 100).map((row) => String(row[place] ?? '').length)) + 2);
  const hasTimes = (place: number): boolean => rows.some((row) => DAY.exec(String(row[place]))?.[1]);
  const sheet = {
    name: 'Sheet1',
    rows: [columns, ...rows.map((row) => row.map(cellOf))],
    columns: columns.map((name, place) => ({
      width: widthOf(name, place),
      numFmt: hasTimes(place) ? 'yyyy-mm-dd hh:mm:ss' : undefined,
    })),
    freezePane: { rows: 1 },
  };
  return new Blob([new Uint8Array(await writeXlsx({ sheets: [sheet] }))], { type: WORKBOOK });
}
