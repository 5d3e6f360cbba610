// JSON.parse rounds an integer that is too long for a double, and an id would then name something else.

const STRING = /"[^"\\]*(?:\\.[^"\\]*)*"/g;
const LONG_INTEGER = /(?<![\d.])\d{16,}(?![\d.eE])/g;
const STRING_OR_NUMBER = new RegExp(`${STRING.source}|-?\\d[\\d.eE+-]*`, 'g');

function parseQuoting(text: string, mark: string): unknown {
  if (!/(?<![\d."])\d{16}/.test(text)) return JSON.parse(text);
  return JSON.parse(
    text.replace(STRING_OR_NUMBER, (token) => (/^-?\d{16,}$/.test(token) ? `"${mark}${token}"` : token)),
  );
}

/** Long integers become strings. */
export const parseExactly = (text: string): unknown => parseQuoting(text, '');

/** Valid JSON, laid out for reading with every digit kept. */
export const indented = (json: string): string =>
  JSON.stringify(parseQuoting(json, '\\u0000'), null, 2).replace(/"\\u0000(-?\d{16,})"/g, '$1');

/** The first integer in this JSON that parsing it would change. */
export function roundedInteger(json: string): string | undefined {
  if (!/\d{16}/.test(json)) return undefined;
  const integers = json.replace(STRING, '""').match(LONG_INTEGER);
  return integers?.find((digits) => Number(digits).toLocaleString('en', { useGrouping: false }) !== digits);
}
