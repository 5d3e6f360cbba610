import { dateCell, readDate } from '@/lib/dates';
import { decimalsOf, isAmbiguous, isMissing, unitKey, valueUnder } from '@/lib/numbers';
import type { Cell, Column } from '@/schema/tables/tables';
import { readAmount } from './amounts';
import { rawOf } from './records';
import { rowOf, shown, textOf } from './source';

/**
 * Fits a new value to a column, or throws an error that says how to write it. A fraction is let into an `integer`
 * column, and a number may have more places than `decimals`: the caller widens the column with `widened`.
 */
export function cellFor(column: Column, value: unknown): Cell {
  const [cell = ''] = rowOf(0, [rawOf(value)]).cells;
  if (column.type === 'text') return cell === '' ? null : textOf(cell);
  if (isMissing(cell)) return null;
  const misfit = (advice: string): Error =>
    new Error(`${shown(cell)} does not fit the column ${column.name}. ${advice}`);

  if (column.type === 'date' || column.type === 'datetime') {
    const reading = readDate(cell);
    const [day, rival] = new Set([reading?.dmy, reading?.mdy].filter(Boolean));
    if (!reading || !day || rival) throw misfit('Write the date as YYYY-MM-DD.');
    if (column.type === 'date' && reading.time) throw misfit('It holds days without a time: write YYYY-MM-DD.');
    return dateCell(day, reading.time, column.type);
  }

  const reading = readAmount(cell);
  if (!reading || isAmbiguous(reading)) throw misfit('Give a plain number, such as 1234.5, not text.');
  if (reading.unit && unitKey(reading.unit) !== unitKey(column.unit ?? '')) {
    throw misfit(`Its numbers are ${column.unit ? `in ${column.unit}` : 'without a unit'}: give one of the same kind.`);
  }
  return valueUnder(reading, 'point');
}

/** The column as it must be to hold `cell` too. */
export function widened(column: Column, cell: Cell): Column {
  if (typeof cell !== 'number') return column;
  const decimals = decimalsOf(cell, column.decimals);
  return decimals > (column.decimals ?? 0) ? { ...column, type: 'number', decimals } : column;
}
