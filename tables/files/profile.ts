import { DATE_ORDERS, type DateOrder, type DateReading, readDate } from '@/lib/dates';
import {
  type DecimalMark,
  decimalsOf,
  isAmbiguous,
  isCode,
  isMissing,
  type NumberReading,
  readNumber,
  unitKey,
  valueUnder,
} from '@/lib/numbers';
import type { Raw } from './source';

export interface Example {
  cell: Raw;
  row: number;
}

/** Once this many cells, and most of all so far, are neither number nor date, the rest need no reading. */
const SURELY_TEXT = 200;

/** What one pass learns about a column, in constant space. */
export class Profile {
  filled = 0;
  /** Cells that are neither a number, a date nor a placeholder. */
  words = 0;
  firstWord?: Example;
  hasCode = false;

  numbers = 0;
  allPlain = true;
  /** The marks that some cell can only be read with. */
  readonly marks = new Set<DecimalMark>();
  ambiguousNumber?: Example;
  /** The first spelling of each unit, by its key. Bare numbers other than zero count as the unit ''. */
  readonly units = new Map<string, string>();
  readonly sum = { point: 0, comma: 0 };
  readonly decimals = { point: 0, comma: 0 };
  least = Number.POSITIVE_INFINITY;
  most = Number.NEGATIVE_INFINITY;

  dates = 0;
  hasTime = false;
  shortYear?: Example;
  /** The first cell that rules each order out. */
  readonly against: Partial<Record<DateOrder, Example>> = {};
  /** The first date that the order matters to, with one whose day and month differ preferred. */
  openDate?: Example & { reading: DateReading };
  readonly years: Record<DateOrder, Set<string>> = { dmy: new Set(), mdy: new Set(), ymd: new Set() };

  add(cell: Raw, row: number): void {
    if (cell === '') return;
    this.filled++;
    if (this.words > SURELY_TEXT && this.words > this.numbers + this.dates) return;
    // Trying the likelier kind first halves the work; no cell is both.
    if (
      this.dates > 0
        ? this.addDate(cell, row) || this.addNumber(cell, row)
        : this.addNumber(cell, row) || this.addDate(cell, row)
    )
      return;
    if (isMissing(cell)) return;
    this.words++;
    this.firstWord ??= { cell, row };
    this.hasCode ||= isCode(cell);
  }

  private addNumber(cell: Raw, row: number): boolean {
    const reading = readNumber(cell);
    if (!reading) return false;
    this.numbers++;
    this.allPlain &&= reading.plain;
    if (Number.isNaN(reading.comma)) this.marks.add('point');
    else if (Number.isNaN(reading.point)) this.marks.add('comma');
    else if (isAmbiguous(reading)) this.ambiguousNumber ??= { cell, row };
    const value = this.tally(reading, 'point');
    this.tally(reading, 'comma');
    this.least = Math.min(this.least, value);
    this.most = Math.max(this.most, value);
    const key = reading.unit && unitKey(reading.unit);
    if ((key || value !== 0) && !this.units.has(key)) this.units.set(key, reading.unit);
    return true;
  }

  private tally(reading: NumberReading, mark: DecimalMark): number {
    const value = valueUnder(reading, mark);
    this.sum[mark] += value;
    this.decimals[mark] = decimalsOf(value, this.decimals[mark]);
    return value;
  }

  private addDate(cell: Raw, row: number): boolean {
    const reading = readDate(cell);
    if (!reading) return false;
    this.dates++;
    this.hasTime ||= reading.time !== '';
    if (reading.shortYear) this.shortYear ??= { cell, row };
    if (!reading.open) return true;
    const known = this.openDate?.reading;
    if (!known || (known.dmy === known.mdy && reading.dmy !== reading.mdy)) this.openDate = { cell, row, reading };
    for (const order of DATE_ORDERS) {
      const day = reading[order];
      if (day) this.years[order].add(day.slice(0, 4));
      else this.against[order] ??= { cell, row };
    }
    return true;
  }
}
