// XMLHttpRequest is the one platform call that honours a byte-order mark, a header's charset and a <meta> tag,
// and takes UTF-8 otherwise. The documents that it makes are inert: no script runs and nothing loads.
import { detect } from 'chardet';
import { ToolError } from '@/schema/tool-error';

/** Past this share of undecodable characters, whole words are lost and not just accents. */
const MAX_GARBLED_SHARE = 0.1;
const SAMPLE_BYTES = 2 ** 18;

async function load(blob: Blob, type: string, as: XMLHttpRequestResponseType): Promise<XMLHttpRequest> {
  const url = URL.createObjectURL(blob.slice(0, blob.size, type));
  const request = new XMLHttpRequest();
  try {
    await new Promise((resolve, reject) => {
      request.onload = resolve;
      request.onerror = () => reject(new Error('its bytes are gone'));
      request.open('GET', url);
      request.responseType = as;
      request.send();
    });
    return request;
  } finally {
    URL.revokeObjectURL(url);
  }
}

/** The type with the likeliest encoding, for text that declares none and is not UTF-8. */
export async function withCharset(blob: Blob, contentType: string): Promise<string> {
  const sample = blob.slice(0, SAMPLE_BYTES);
  const text = await decodeText(sample, contentType);
  if (
    /charset\s*=|<\?xml[^>]*encoding/i.test(contentType + text.slice(0, 2000)) ||
    !text.slice(0, -1).includes('\ufffd')
  )
    return contentType;
  return `${contentType || 'text/plain'};charset=${detect(new Uint8Array(await sample.arrayBuffer()))}`;
}

export async function decodeText(blob: Blob, contentType: string): Promise<string> {
  return (await load(blob, contentType, '')).responseText;
}

/** Null for XHTML that is not well formed. */
export async function decodeHtml(blob: Blob, contentType: string): Promise<Document | null> {
  return (await load(blob, await withCharset(blob, contentType), 'document')).responseXML;
}

export function refuseGarbled(text: string): void {
  const sample = text.slice(0, 100_000);
  if (sample.split('\ufffd').length - 1 <= sample.length * MAX_GARBLED_SHARE) return;
  throw new ToolError(
    'unknown_encoding',
    'This text is not in the encoding that it declares. Open it in a tab and read that, or save it as UTF-8.',
  );
}
