import { isRecord } from '@/lib/json';
import type { Answers, TableReading } from '@/schema/tables/files';
import { tablesOf } from './found-tables';
import { type Merge, withMerges } from './merges';
import { batchesOf, type Raw, refuseWide, type Source } from './source';

/** Objects nested deeper than this stay JSON text in one cell. */
const MAX_DEPTH = 3;

export function rawOf(value: unknown): Raw {
  if (typeof value === 'string') return value;
  if (typeof value === 'number' && Number.isFinite(value)) return { value, unit: '' };
  return value === null || value === undefined ? '' : JSON.stringify(value);
}

function eachField(record: object, visit: (path: string, value: unknown) => void, prefix = '', depth = 1): void {
  for (const [key, value] of Object.entries(record)) {
    if (isRecord(value) && depth < MAX_DEPTH) eachField(value, visit, `${prefix}${key}.`, depth + 1);
    else visit(prefix + key, value);
  }
}

export function recordSource(name: string, records: object[]): Source {
  const hasValue = new Map<string, boolean>();
  for (const record of records) {
    eachField(record, (path, value) => hasValue.set(path, hasValue.get(path) || value !== null));
    refuseWide(hasValue.size);
  }
  const paths = [...hasValue.keys()];
  // A null in place of a nested object is that object's fields left empty, not a column.
  const kept = paths.filter((path) => hasValue.get(path) || !paths.some((other) => other.startsWith(`${path}.`)));
  const places = new Map(kept.map((path, place) => [path, place]));
  const cellsOf = (record: object): Raw[] => {
    const cells: Raw[] = [];
    eachField(record, (path, value) => {
      const place = places.get(path);
      if (place !== undefined) cells[place] = rawOf(value);
    });
    return cells;
  };
  return { name, header: kept.map((path) => path.trim()), batches: batchesOf(records, cellsOf) };
}

export function gridSource(name: string, grid: unknown[][]): Source {
  return { name, batches: batchesOf(grid, (row) => row.map(rawOf)) };
}

/** For a table on a page: its rows of cell texts, with the header among them. */
export async function tableFromGrid(
  name: string,
  grid: string[][],
  answers: Answers,
  merges: Merge[] = [],
): Promise<TableReading> {
  return tablesOf(name, [{ name, batches: withMerges(gridSource(name, grid).batches, merges) }], answers);
}

export async function tableFromRecords(name: string, records: object[], answers: Answers): Promise<TableReading> {
  return tablesOf(name, [recordSource(name, records)], answers);
}
