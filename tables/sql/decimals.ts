// SQLite computes in binary, where 0.1 + 0.2 is not 0.3. These give the results that decimal arithmetic would.
import { argumentAt, type Callback, defineFunction, pointerTo, type Sqlite } from './sqlite';

/** Every decimal of this many digits survives being a double. */
const SURE_DIGITS = 15;
/** Money has up to four places. */
const MONEY_SCALE = 10_000;
/** A product of two such amounts has eight. */
const FINEST_SCALE = 1e8;
const MOST_NOISE = 1e-5;
/** From here on, cents need more than the sure digits. */
const HUGE = 1e13;

/**
 * Where large amounts cancel (1280.50 - 1280.40), their error comes to lie within the sure digits. It shows in the
 * bits, which then end as early as the amounts' own did.
 */
function uncancelled(value: number): number {
  const near = Math.round(value * MONEY_SCALE) / MONEY_SCALE;
  const error = Math.abs(value - near);
  if (!(error > 0 && error < MOST_NOISE) || value % 2 ** Math.ceil(Math.log2(error / 4)) !== 0) return value;
  // Such as 3 / 1024, whose bits end early because it is exact.
  const isShort = Number.isInteger(value * 2 ** 20) && Number(value.toPrecision(SURE_DIGITS - 2)) === value;
  return isShort ? value : near + 0;
}

/** A computed value as decimal arithmetic gives it. */
export const withoutNoise = (value: number): number =>
  Number.isInteger(value) || Math.abs(value) >= HUGE ? value : Number(uncancelled(value).toPrecision(SURE_DIGITS));

/** Only what lies a few bits from a short decimal is changed, so that a third stays as exact as it was. */
function asDecimal(value: number): number {
  const scale = Math.abs(value) < 1e6 ? FINEST_SCALE : Math.abs(value) < 1e10 ? MONEY_SCALE : 100;
  const near = Math.round(value * scale) / scale;
  return Math.abs(value - near) <= Math.abs(value) * 2 ** -50 ? near + 0 : uncancelled(value);
}

/** Halves go away from zero as they are written: 2.675 is stored a little lower, but rounds to 2.68. */
function rounded(value: number, places: number): number {
  const scale = 10 ** Math.min(Math.max(Math.trunc(places), -SURE_DIGITS), 22);
  const scaled = Math.abs(value) * scale;
  if (scaled >= 2 ** 52) return value;
  const whole = Math.round(scaled + Math.min(scaled * 2 ** -50, 0.01));
  return Math.sign(value) * (scale < 1 ? whole * Math.round(1 / scale) : whole / scale) + 0;
}

// A running sum is these doubles in SQLite's memory.
const [SUM, LOST, MAGNITUDE, COUNT, FRACTIONS] = [0, 1, 2, 3, 4];
const STATE_BYTES = 40;

/** The inputs' own errors grow with their sizes, whatever their signs, so that decides which digits are sure. */
function decimalSum(sum: number, magnitude: number): number {
  const places = SURE_DIGITS - 1 - Math.floor(Math.log10(magnitude));
  return places > 100 || !Number.isFinite(sum) ? sum : Number(sum.toFixed(Math.max(2, places))) + 0;
}

function defineSums(sqlite: Sqlite, db: number): void {
  const { capi, c, heap } = sqlite;
  const { SQLITE_NULL, SQLITE_INTEGER } = capi;

  /** Neumaier's summation. A window function takes a row out again with the sign -1. */
  const adding =
    (sign: 1 | -1): Callback =>
    (context, _count, values) => {
      const argument = argumentAt(sqlite, values, 0);
      const type = c.sqlite3_value_numeric_type(argument);
      if (type === SQLITE_NULL) return;
      // SQLite would read "$1,200" as 0 and "1,234 €" as 1.
      if (type === capi.SQLITE_TEXT)
        return capi.sqlite3_result_error(context, 'text cannot be added up: use a numeric column', -1);
      const value = sign * uncancelled(c.sqlite3_value_double(argument));
      const at = c.sqlite3_aggregate_context(context, STATE_BYTES) >>> 3;
      if (at === 0) return capi.sqlite3_result_error_nomem(context);
      const { doubles } = heap();
      const before = doubles[at + SUM] as number;
      const after = before + value;
      doubles[at + SUM] = after;
      (doubles[at + LOST] as number) +=
        Math.abs(before) >= Math.abs(value) ? before - after + value : value - after + before;
      (doubles[at + MAGNITUDE] as number) += sign * Math.abs(value);
      (doubles[at + COUNT] as number) += sign;
      if (type !== SQLITE_INTEGER) (doubles[at + FRACTIONS] as number) += sign;
    };

  const finishing =
    (name: string) =>
    (context: number): void => {
      const at = c.sqlite3_aggregate_context(context, 0) >>> 3;
      const [sum = 0, lost = 0, magnitude = 0, count = 0, fractions = 0] = at
        ? heap().doubles.subarray(at, at + 5)
        : [];
      if (count === 0 && name !== 'total') return;
      if (name === 'sum' && fractions === 0 && Math.abs(sum) < 2 ** 63) {
        c.sqlite3_result_int64(context, BigInt(sum) + BigInt(lost));
        return;
      }
      const exact = decimalSum(sum + (lost || 0), Math.max(magnitude, Math.abs(sum)));
      c.sqlite3_result_double(context, name === 'avg' ? withoutNoise(exact / count) : exact);
    };

  const [step, inverse] = [pointerTo(sqlite, adding(1)), pointerTo(sqlite, adding(-1))];
  for (const name of ['sum', 'total', 'avg']) {
    const finish = pointerTo(sqlite, finishing(name), 'v(p)');
    capi.sqlite3_create_window_function(db, name, 1, capi.SQLITE_UTF8, 0, step, finish, finish, inverse, 0);
  }
}

export function useDecimalArithmetic(sqlite: Sqlite, db: number): void {
  const { capi, c } = sqlite;
  const round: Callback = (context, count, values) => {
    const [value, places] = [argumentAt(sqlite, values, 0), count > 1 && argumentAt(sqlite, values, 1)];
    const isNull = (argument: number): boolean => c.sqlite3_value_numeric_type(argument) === capi.SQLITE_NULL;
    if (isNull(value) || (places && isNull(places))) return;
    c.sqlite3_result_double(
      context,
      rounded(uncancelled(c.sqlite3_value_double(value)), places ? c.sqlite3_value_double(places) : 0),
    );
  };
  for (const count of [1, 2]) defineFunction(sqlite, db, 'round', count, round);
  defineFunction(sqlite, db, 'decimal', 1, (context, _count, values) => {
    const value = argumentAt(sqlite, values, 0);
    const type = c.sqlite3_value_numeric_type(value);
    if (type === capi.SQLITE_INTEGER) c.sqlite3_result_int64(context, c.sqlite3_value_int64(value));
    else if (type === capi.SQLITE_FLOAT) c.sqlite3_result_double(context, asDecimal(c.sqlite3_value_double(value)));
  });
  defineSums(sqlite, db);
}
