// SQLite knows upper and lower case for ASCII alone. ASCII stays in bytes here too, which is many times faster.
import { argumentAt, type Callback, COPY, defineFunction, type Sqlite } from './sqlite';

const [UPPER_A, LOWER_A, LETTERS] = [0x41, 0x61, 26];

const decoder = new TextDecoder('utf-8', { ignoreBOM: true });

/** A final sigma is the one letter whose lower case depends on its place. */
export const caseless = (text: string): string => text.toLowerCase().replaceAll('ς', 'σ');

/** Moves a byte from the alphabet that starts at `from` to the other. */
const recased = (byte: number, from: number): number => (byte >= from && byte < from + LETTERS ? byte ^ 0x20 : byte);

/** By code point, filled as characters are met. */
const caselessCodes = new Uint16Array(0x10000);

/** Only letters that keep their length in UTF-8 change, so that a copy is as long as its original. */
function caselessCode(code: number): number {
  if (caselessCodes[code] === 0) {
    const lower = caseless(String.fromCharCode(code)).charCodeAt(0);
    caselessCodes[code] = lower > 0x7f && lower > 0x7ff === code > 0x7ff ? lower : code;
  }
  return caselessCodes[code] as number;
}

/** Lowers the UTF-8 characters of two and three bytes in place, without making a string. */
function makeCaseless(bytes: Uint8Array, start: number, end: number): void {
  for (let at = start; at < end; at++) {
    const lead = bytes[at] as number;
    const more = lead >> 5 === 0b110 ? 1 : lead >> 4 === 0b1110 ? 2 : 0;
    if (more === 0 || at + more >= end) continue;
    let code = lead & (0x3f >> more);
    for (let place = 1; place <= more; place++) code = (code << 6) | ((bytes[at + place] as number) & 0x3f);
    code = caselessCode(code);
    for (let place = more; place > 0; place--, code >>= 6) bytes[at + place] = 0x80 | (code & 0x3f);
    bytes[at] = (lead & ~(0x3f >> more)) | code;
    at += more;
  }
}

export function useUnicodeCase(sqlite: Sqlite, db: number): void {
  const { capi, c, heap, scratch, write } = sqlite;
  const textAt = (values: number, place: number): number => c.sqlite3_value_text(argumentAt(sqlite, values, place));
  const read = (start: number, end = heap().bytes.indexOf(0, start)): string =>
    decoder.decode(heap().bytes.subarray(start, end));

  /** -1 if the text is not ASCII. */
  function asciiLength(start: number): number {
    const { bytes } = heap();
    let at = start;
    for (; bytes[at] !== 0; at++) if ((bytes[at] as number) > 0x7f) return -1;
    return at - start;
  }

  function likeInAnyCase(pattern: number, text: number, escapeCode: number): number {
    const lengthOf = (start: number): number => heap().bytes.indexOf(0, start) - start;
    const [patternLength, textLength] = [lengthOf(pattern), lengthOf(text)];
    const patternCopy = scratch(patternLength + textLength + 2);
    const textCopy = patternCopy + patternLength + 1;
    const { bytes } = heap();
    bytes
      .copyWithin(patternCopy, pattern, pattern + patternLength + 1)
      .copyWithin(textCopy, text, text + textLength + 1);
    makeCaseless(bytes, patternCopy, patternCopy + patternLength);
    makeCaseless(bytes, textCopy, textCopy + textLength);
    return c.sqlite3_strlike(patternCopy, textCopy, escapeCode);
  }

  const like: Callback = (context, count, values) => {
    const [pattern, text, escaping] = [textAt(values, 0), textAt(values, 1), count > 2 ? textAt(values, 2) : undefined];
    if (!pattern || !text || escaping === 0) return;
    const escapeCode = escaping ? (read(escaping).codePointAt(0) ?? 0) : 0;
    const difference =
      asciiLength(pattern) >= 0 || asciiLength(text) >= 0
        ? c.sqlite3_strlike(pattern, text, escapeCode)
        : likeInAnyCase(pattern, text, escapeCode);
    c.sqlite3_result_int(context, difference === 0 ? 1 : 0);
  };

  const converting =
    (from: number, convert: (text: string) => string): Callback =>
    (context, _count, values) => {
      const text = textAt(values, 0);
      if (!text) return;
      let length = asciiLength(text);
      if (length < 0) {
        length = write(convert(read(text)));
      } else {
        const copy = scratch(length);
        const { bytes } = heap();
        for (let at = 0; at < length; at++) bytes[copy + at] = recased(bytes[text + at] as number, from);
      }
      c.sqlite3_result_text(context, scratch(0), length, COPY);
    };

  function compare(_data: number, firstLength: number, first: number, secondLength: number, second: number): number {
    const { bytes } = heap();
    for (let at = 0; at < firstLength && at < secondLength; at++) {
      const [a, b] = [recased(bytes[first + at] as number, UPPER_A), recased(bytes[second + at] as number, UPPER_A)];
      if (a > 0x7f || b > 0x7f) {
        const [one, other] = [
          caseless(read(first, first + firstLength)),
          caseless(read(second, second + secondLength)),
        ];
        return one < other ? -1 : Number(one > other);
      }
      if (a !== b) return a - b;
    }
    return firstLength - secondLength;
  }

  for (const count of [2, 3]) defineFunction(sqlite, db, 'like', count, like);
  defineFunction(
    sqlite,
    db,
    'lower',
    1,
    converting(UPPER_A, (text) => text.toLowerCase()),
  );
  defineFunction(
    sqlite,
    db,
    'upper',
    1,
    converting(LOWER_A, (text) => text.toUpperCase()),
  );
  capi.sqlite3_create_collation_v2(db, 'nocase', capi.SQLITE_UTF8, 0, compare, 0);
}
