// What headers and names say of a file.

const TYPES: Record<string, string> = {
  csv: 'text/csv',
  json: 'application/json',
  md: 'text/markdown',
  pdf: 'application/pdf',
  txt: 'text/plain',
  xlsx: 'application/vnd.openxmlformats-officedocument.spreadsheetml.sheet',
};
const SHOWN =
  /^(?:$|text\/(?:html|plain|xml|css|javascript)$|(?:image|video|audio|multipart)\/|application\/(?:.+\+)?(?:pdf|json|xml|javascript)$)/;

export const essenceOf = (contentType: string): string => contentType.replace(/;.*/s, '').trim().toLowerCase();

/** Whether a browser shows this in a tab, unless it is told to save it. */
export const isShownType = (contentType: string): boolean => SHOWN.test(essenceOf(contentType));

export const isAttachment = (disposition: string): boolean => /^\s*attachment\b/i.test(disposition);

/** As a file picker gives it, which goes by the name. */
export const typeOfFile = (name: string, contentType: string): string =>
  TYPES[name.toLowerCase().match(/\.(\w+)$/)?.[1] ?? ''] ?? essenceOf(contentType);

/** Whether a file input with this `accept` would offer the file. */
export function accepts(accept: string, { name, type }: { name: string; type: string }): boolean {
  const kinds = accept.toLowerCase().match(/\.[^\s,]+|[\w*-]+\/[^\s,;]+/g) ?? [];
  const fits = (kind: string): boolean =>
    kind.startsWith('.') ? name.toLowerCase().endsWith(kind) : [type, type.replace(/\/.*/, '/*'), '*/*'].includes(kind);
  return kinds.length === 0 || kinds.some(fits);
}

/** Servers write UTF-8 as it is or with per cent signs, and a header's bytes may arrive as Latin-1. */
function decoded(text: string): string {
  try {
    return decodeURIComponent(text.replace(/[\x80-\xff]/g, (byte) => `%${byte.charCodeAt(0).toString(16)}`));
  } catch {
    return text;
  }
}

/** The name under which a reply is saved. Empty if nothing gives one. */
export function nameOfReply(disposition: string, address: string): string {
  const extended = /\bfilename\*\s*=\s*"?[\w-]*'[\w-]*'([^;"]+)/i.exec(disposition)?.[1];
  const [, quoted, bare] = /\bfilename\s*=\s*(?:"((?:[^"\\]|\\.)*)"|([^;]+))/i.exec(disposition) ?? [];
  const last = /^https?:/.test(address) ? new URL(address).pathname.split('/').findLast(Boolean) : undefined;
  return decoded(extended ?? quoted?.replace(/\\(.)/g, '$1') ?? bare ?? last ?? '').trim();
}

/** In the `language` given, or else the browser's. */
export function sizeInWords(bytes: number, language?: string): string {
  const [unit, each] = bytes < 1e3 ? ['byte', 1] : bytes < 1e6 ? ['kilobyte', 1e3] : ['megabyte', 1e6];
  const unitDisplay = each === 1 ? 'long' : 'short';
  return (bytes / each).toLocaleString(language, { style: 'unit', unit, unitDisplay, maximumFractionDigits: 1 });
}
