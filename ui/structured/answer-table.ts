import { parseExactly } from '@/lib/exact-json';
import { isRecord } from '@/lib/json';
import type { Cell } from '@/schema/tables/tables';

export interface AnswerTable {
  columns: string[];
  rows: Cell[][];
}

function cellOf(value: unknown): Cell {
  if (value === undefined || value === null) return null;
  return typeof value === 'string' || typeof value === 'number' ? value : JSON.stringify(value);
}

function recordsIn(value: unknown, name = 'value'): Record<string, unknown>[] | undefined {
  if (Array.isArray(value)) return value.every(isRecord) ? value : value.map((each) => ({ [name]: each }));
  if (!isRecord(value)) return undefined;
  const [only, ...others] = Object.entries(value);
  if (only && others.length === 0 && typeof only[1] === 'object' && only[1]) return recordsIn(only[1], only[0]);
  // A list of records beside other fields would fill one cell, or hide those fields.
  return Object.values(value).flat().some(isRecord) ? undefined : [value];
}

/** The answer as a table, if one can hold all of it. */
export function tableOf(json: string, named?: string[]): AnswerTable | undefined {
  const records = recordsIn(parseExactly(json));
  const columns = named ?? [...new Set(records?.flatMap(Object.keys))];
  if (!records || columns.length === 0) return undefined;
  const rows = records.map((record) =>
    columns.map((name) => (Object.hasOwn(record, name) ? cellOf(record[name]) : null)),
  );
  return { columns, rows };
}
