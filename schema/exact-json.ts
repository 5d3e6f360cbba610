// JSON.parse rounds an integer that is too long for a double, and an id would then name something else.

const STRING_OR_NUMBER = /"[^"\\]*(?:\\.[^"\\]*)*"|-?\d[\d.eE+-]*/g;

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
