const STRING = /"[^"\\]*(?:\\.[^"\\]*)*"/g;
const LONG_INTEGER = /(?<![\d.])\d{16,}(?![\d.eE])/g;

/** The first integer in this JSON that parsing it would change, so that an id would name something else. */
export function roundedInteger(json: string): string | undefined {
  if (!/\d{16}/.test(json)) return undefined;
  const integers = json.replace(STRING, '""').match(LONG_INTEGER);
  return integers?.find((digits) => Number(digits).toLocaleString('en', { useGrouping: false }) !== digits);
}
