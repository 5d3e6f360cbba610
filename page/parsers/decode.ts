// XMLHttpRequest is the one platform call that honours a byte-order mark, a header's charset and a <meta> tag,
// and takes UTF-8 otherwise. The documents that it makes are inert: no script runs and nothing loads.

async function load(
  blob: Blob,
  type: string,
  as: XMLHttpRequestResponseType,
  signal: AbortSignal,
): Promise<XMLHttpRequest> {
  signal.throwIfAborted();
  const url = URL.createObjectURL(blob.slice(0, blob.size, type));
  const request = new XMLHttpRequest();
  try {
    await new Promise((resolve, reject) => {
      request.onload = resolve;
      request.onerror = () => reject(new Error('its bytes are gone'));
      request.onabort = () => reject(signal.reason);
      signal.addEventListener('abort', () => request.abort());
      request.open('GET', url);
      request.responseType = as;
      request.send();
    });
    return request;
  } finally {
    URL.revokeObjectURL(url);
  }
}

export async function decodeText(blob: Blob, contentType: string, signal: AbortSignal): Promise<string> {
  return (await load(blob, contentType, '', signal)).responseText;
}

/** Null for XHTML that is not well formed. */
export async function decodeHtml(blob: Blob, contentType: string, signal: AbortSignal): Promise<Document | null> {
  return (await load(blob, contentType, 'document', signal)).responseXML;
}
