import { compactDate, DATE_ORDERS, type DateOrder, type DateReading, readDate } from '@/lib/dates';
import { type DecimalMark, decimalsOf, isAmbiguous, isCode, isMissing, unitKey, valueUnder } from '@/lib/numbers';
import { type AmountReading, readAmount } from './amounts';
import type { Raw } from './source';

export interface Example {
  cell: Raw;
  row: number;
}

/** Once this many cells, and most of all so far, are neither number nor date, the rest need no reading. */
const SURELY_TEXT = 200;
/** More different words than this are a column's content, not exceptions to it. */
const FEW_WORDS = 5;

/** What one pass learns about a column, in constant space. */
export class Profile {
  filled = 0;
  /** Filled with a placeholder, such as "N/A". */
  missing = 0;
  /** Such as #REF!, where a formula should have given a value. */
  firstError?: Example;
  /** Cells that are neither a number, a date nor a placeholder. */
  words = 0;
  firstWord?: Example;
  /** The first few different ones. */
  readonly spellings = new Set<Raw>();
  hasCode = false;

  numbers = 0;
  firstNumber?: Example;
  /** Numbers that are real days when read as 20230501. */
  compactDates = 0;
  /** Numbers that are written as a clock's time, and the first with no seconds. */
  clocks = 0;
  shortClock?: Example;
  /** A row of totals held its sum. */
  isSummed = false;
  readonly sides = { debit: 0, credit: 0 };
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
  firstDate?: Example;
  hasTime = false;
  shortYear?: Example;
  /** The first cell that rules each order out. */
  readonly against: Partial<Record<DateOrder, Example>> = {};
  /** The first date that the order matters to, with one whose day and month differ preferred. */
  openDate?: Example & { reading: DateReading };
  readonly years: Record<DateOrder, Set<string>> = { dmy: new Set(), mdy: new Set(), ymd: new Set() };

  /** Its words are the exception, or a few such as "TBD" that come again and again. */
  get holdsValues(): boolean {
    const values = Math.max(this.numbers, this.dates);
    const others = this.words + Math.min(this.numbers, this.dates);
    return values > others || (this.spellings.size <= FEW_WORDS && values > this.spellings.size + others - this.words);
  }

  add(cell: Raw, row: number): void {
    if (cell === '') return;
    this.filled++;
    if (this.words > SURELY_TEXT && this.spellings.size > FEW_WORDS && !this.holdsValues) return;
    // A column of a few labels, such as a status, is otherwise read in vain in every row.
    if (this.spellings.has(cell)) {
      this.words++;
      return;
    }
    // Trying the likelier kind first halves the work; no cell is both.
    if (
      this.dates > 0
        ? this.addDate(cell, row) || this.addNumber(cell, row)
        : this.addNumber(cell, row) || this.addDate(cell, row)
    )
      return;
    if (isMissing(cell)) {
      this.missing++;
      if (String(cell).startsWith('#')) this.firstError ??= { cell, row };
      return;
    }
    this.words++;
    if (this.spellings.size <= FEW_WORDS) this.spellings.add(cell);
    this.firstWord ??= { cell, row };
    this.hasCode ||= isCode(cell);
  }

  private addNumber(cell: Raw, row: number): boolean {
    const reading = readAmount(cell);
    if (!reading) return false;
    if (this.compactDates === this.numbers && compactDate(reading.point)) this.compactDates++;
    this.numbers++;
    this.firstNumber ??= { cell, row };
    if (reading.clock) this.clocks++;
    if (reading.clock === 2) this.shortClock ??= { cell, row };
    if (reading.side) this.sides[reading.side]++;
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

  private tally(reading: AmountReading, mark: DecimalMark): number {
    const value = valueUnder(reading, mark);
    this.sum[mark] += value;
    this.decimals[mark] = decimalsOf(value, this.decimals[mark]);
    return value;
  }

  private addDate(cell: Raw, row: number): boolean {
    const reading = readDate(cell);
    if (!reading) return false;
    this.dates++;
    this.firstDate ??= { cell, row };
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
