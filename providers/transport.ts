import OpenAI, { APIError } from 'openai';
import type { Connection } from './target';

/** What a server said instead of an answer. With no status, it could not be reached. */
export class Rejection extends Error {
  constructor(
    readonly status: number | undefined,
    readonly body: unknown,
    readonly headers?: Headers,
  ) {
    super('The request was not answered.');
  }
}

/** Callers time their requests through the signal. This only keeps the SDK's own timer out of their way. */
const SDK_TIMEOUT_MS = 3_600_000;

/** A GET, or a POST if there is a body. Throws a `Rejection` for anything but a 2xx. */
export async function send(connection: Connection, url: string, signal: AbortSignal, body?: object): Promise<Response> {
  const { fetch, query } = connection;
  const address = url + (url.includes('?') ? query.replace('?', '&') : query);
  const sdk = new OpenAI({
    apiKey: 'unused',
    baseURL: connection.root,
    maxRetries: 0,
    timeout: SDK_TIMEOUT_MS,
    dangerouslyAllowBrowser: true,
    // The SDK's own headers describe the user's machine, and fail the CORS check of many servers.
    async fetch(_, init) {
      const response = await fetch(address, {
        method: init?.method,
        body: init?.body,
        headers: headersFor(connection, body !== undefined),
        signal,
        redirect: 'manual',
        credentials: 'omit',
      });
      // Browsers hide the status of a redirect that was not followed.
      return response.type === 'opaqueredirect' ? new Response(null, { status: 302 }) : response;
    },
  });
  try {
    return await (body ? sdk.post(url, { body }) : sdk.get(url)).asResponse();
  } catch (error) {
    if (!(error instanceof APIError)) throw error;
    const text = error.message.replace(/^\d+ (status code \(no body\))?/, '');
    throw new Rejection(error.status, error.status === undefined ? '' : (error.error ?? text), error.headers);
  }
}

function headersFor({ preset, dialect, key, headers }: Connection, hasBody: boolean): Record<string, string> {
  return {
    ...(hasBody && { 'content-type': 'application/json' }),
    ...dialect.headers,
    ...(key && (preset.keyHeader ? { [preset.keyHeader]: key } : { authorization: `Bearer ${key}` })),
    ...headers,
  };
}
