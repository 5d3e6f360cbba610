// Makes a query's result ready for a table. Its values have their types already, so none is read anew.
import { readDate } from '@/lib/dates';
import { freeName } from '@/lib/free-name';
import { idPlace } from '@/schema/tables/names';
import type { Addition, Cell, Column, QueryResult, TableInfo } from '@/schema/tables/tables';
import { widened } from './files/cell-for';
import { additionOf, misfit, nameFor, target } from './fit';

function typeOf(cells: Cell[]): Column['type'] {
  if (cells.every((cell) => typeof cell === 'number')) return 'integer';
  const fits = (form: RegExp): boolean => cells.every((cell) => form.test(String(cell)) && readDate(cell));
  return fits(/^\d{4}-\d\d-\d\d$/) ? 'date' : fits(/^\d{4}-\d\d-\d\dT/) ? 'datetime' : 'text';
}

/** A column that keeps its name keeps its header and its unit. */
function columnOf(name: string, label: string, all: Cell[], read: TableInfo[]): Column {
  const cells = all.filter((cell) => cell !== null);
  const source = read.flatMap(({ columns }) => columns).find((column) => column.name === name);
  if (cells.length === 0) return source ?? { name, label, type: 'text' };
  const type = typeOf(cells);
  const unit = type === 'integer' && source?.unit;
  const column: Column = { name, label: source?.label ?? label, type, ...(unit && { unit }) };
  return type === 'integer' ? cells.reduce(widened, column) : column;
}

/** `read` are the tables that the query used. */
export function fitResult(tables: TableInfo[], wanted: string, result: QueryResult, read: TableInfo[]): Addition {
  if (result.rows.length < result.total) throw misfit(`Only ${result.rows.length} of its rows can be saved at once.`);
  const place = target(tables, wanted);
  // "SELECT *" also gives each row's own number, which is no column of its data.
  const numbering = read.some(({ columns }) => idPlace(columns) > 0) ? -1 : result.columns.indexOf('id');
  const ids = result.rows.map((row) => row[numbering]);
  const areIds = numbering >= 0 && result.columns.length > 1 && ids.every(Number.isInteger);
  const keepsIds = areIds && new Set(ids).size === ids.length;
  const places = result.columns.flatMap((_, at) => (at === numbering && (keepsIds || place.to) ? [] : at));

  const taken = new Set<string>();
  const columns = places.map((at) => {
    const label = result.columns[at] ?? '';
    const name = freeName(nameFor(label) || 'column', (each) => taken.has(each));
    taken.add(name);
    const cells = result.rows.map((row) => row[at] ?? null);
    return columnOf(name, label, cells, read);
  });
  const rows = result.rows.map((row) =>
    places.map((at, x) => {
      const cell = row[at] ?? null;
      return cell !== null && columns[x]?.type === 'text' ? String(cell) : cell;
    }),
  );
  const addition = additionOf(place, { name: place.name, columns, rows, rowCount: rows.length, notes: [] });
  return keepsIds && !place.to ? { ...addition, ids: ids as number[] } : addition;
}
