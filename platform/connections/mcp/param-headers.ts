// The stateless revision has a client repeat in headers the arguments that a schema marks, and a server refuses a call
// without them. The SDK leaves them out wherever there is a `window`, as in Firefox's background.

import { Buffer } from 'buffer/index.js';
import { isRecord } from '@/lib/json';

const HEADER_NAME = /^[\w!#$%&'*+.^`|~-]+$/;
const PLAIN = /^(?!=\?base64\?.*\?=$)[!-~](?:[ -~]*[!-~])?$/;

const encoded = (text: string): string =>
  PLAIN.test(text) ? text : `=?base64?${Buffer.from(text).toString('base64')}?=`;

export function paramHeaders(schema: unknown, value: unknown): [name: string, value: string][] {
  if (!isRecord(schema)) return [];
  if (isRecord(value))
    return Object.entries(schema.properties ?? {}).flatMap(([name, inner]) => paramHeaders(inner, value[name]));
  const name = schema['x-mcp-header'];
  const isMirrored = typeof name === 'string' && HEADER_NAME.test(name) && /string|number|boolean/.test(typeof value);
  return isMirrored ? [[`Mcp-Param-${name}`, encoded(String(value))]] : [];
}
