import type { Sqlite3Static } from '@sqlite.org/sqlite-wasm';

/** The C functions themselves. The library's wrappers convert every argument, which costs too much for each row. */
interface CFunctions {
  sqlite3_aggregate_context(context: number, bytes: number): number;
  sqlite3_bind_double(statement: number, place: number, value: number): number;
  sqlite3_bind_null(statement: number, place: number): number;
  sqlite3_bind_text(statement: number, place: number, text: number, bytes: number, destructor: number): number;
  sqlite3_reset(statement: number): number;
  sqlite3_result_double(context: number, value: number): void;
  sqlite3_result_int(context: number, value: number): void;
  sqlite3_result_int64(context: number, value: bigint): void;
  sqlite3_result_text(context: number, text: number, bytes: number, destructor: number): void;
  sqlite3_step(statement: number): number;
  sqlite3_strlike(pattern: number, text: number, escapeCode: number): number;
  sqlite3_value_double(value: number): number;
  sqlite3_value_int64(value: number): bigint;
  sqlite3_value_numeric_type(value: number): number;
  sqlite3_value_text(value: number): number;
}

interface Heap {
  bytes: Uint8Array;
  words: Uint32Array;
  doubles: Float64Array;
}

export interface Sqlite extends Pick<Sqlite3Static, 'capi' | 'wasm' | 'oo1'> {
  c: CFunctions;
  /** Valid until SQLite next allocates. */
  heap(): Heap;
  /** Room for passing one value, which SQLite must copy (`COPY`). Valid until the next call. */
  scratch(bytes: number): number;
  /** Puts text at `scratch(0)`, and returns how many bytes it takes. */
  write(text: string): number;
}

/** SQLITE_TRANSIENT. */
export const COPY = -1;

const encoder = new TextEncoder();

export function withDirectAccess({ capi, wasm, oo1 }: Sqlite3Static): Sqlite {
  const views = ({ buffer } = wasm.heap8u()): Heap => ({
    bytes: new Uint8Array(buffer),
    words: new Uint32Array(buffer),
    doubles: new Float64Array(buffer),
  });
  let current = views();
  function heap(): Heap {
    // Growing the memory empties the views on it.
    if (current.bytes.length === 0) current = views();
    return current;
  }

  let room = 1024;
  let start = wasm.alloc(room);
  function scratch(bytes: number): number {
    if (bytes > room) {
      start = wasm.realloc(start, bytes * 2);
      room = bytes * 2;
    }
    return start;
  }

  function write(text: string): number {
    const at = scratch(text.length * 3);
    const { bytes } = heap();
    // Most cells are short ASCII, for which calling the encoder costs more than the copying.
    for (let place = 0; place < text.length; place++) {
      const code = text.charCodeAt(place);
      if (code > 0x7f) return encoder.encodeInto(text, bytes.subarray(at, at + room)).written;
      bytes[at + place] = code;
    }
    return text.length;
  }
  return { capi, wasm, oo1, c: wasm.exports, heap, scratch, write };
}

/** How SQLite calls a function that we define. `values` points to the arguments' pointers. */
export type Callback = (context: number, count: number, values: number) => void;

export const argumentAt = ({ heap }: Sqlite, values: number, place: number): number =>
  heap().words[(values >>> 2) + place] as number;

/** Given a function rather than its pointer, the library would convert the arguments for it. */
export const pointerTo = ({ wasm }: Sqlite, call: Callback, signature = 'v(pip)'): number =>
  wasm.installFunction(call, signature);

export function defineFunction(sqlite: Sqlite, db: number, name: string, count: number, call: Callback): void {
  const { capi } = sqlite;
  const flags = capi.SQLITE_UTF8 | capi.SQLITE_DETERMINISTIC;
  capi.sqlite3_create_function(db, name, count, flags as 1, 0, pointerTo(sqlite, call), 0, 0);
}
