import { siteOf } from '@/permissions/sites';
import type { Exchange } from '@/schema/journal/envelope';
import type { Permit } from '@/schema/ports';
import { OUT_OF_REACH, ToolError } from '@/schema/tool-error';
import type { Http } from '@/schema/tool-ports';
import { readCapped } from './capped-body';
import { capped } from './record';

const MOST_REPLY_BYTES = 5 * 2 ** 20;

/** Nothing that identifies the user goes out, and no redirect is followed behind the policy's back. */
export const ANONYMOUS = {
  credentials: 'omit',
  redirect: 'manual',
  referrerPolicy: 'no-referrer',
  cache: 'no-store',
} as const;

/** The network as a tool gets it: only the origins that its reach declared. */
export function guardedHttp(
  { reach, signal, isDenied, onExchange }: Permit,
  keyFor: (origin: string) => Promise<string>,
): Http {
  return {
    async request(url, { method = 'GET', headers, body, key, timeoutMs } = {}) {
      const site = siteOf(url.href);
      if (!site || !reach.sends?.to.includes(site)) throw OUT_OF_REACH;
      if (await isDenied(site)) throw new ToolError('denied', 'The user does not allow this service.');
      const secret = key && (await keyFor(site));
      if (key && !secret)
        throw new ToolError(
          'bad_key',
          `No key is saved for ${url.host}. Ask the user to add it in Sidehand's settings.`,
        );

      const exchange: Exchange = { method, url: url.href, body: body && capped(body) };
      onExchange(exchange);
      const response = await fetch(url, {
        ...ANONYMOUS,
        method,
        body,
        headers: { ...headers, ...(key && { [key.header]: `${key.prefix ?? ''}${secret}` }) },
        signal: timeoutMs ? AbortSignal.any([signal, AbortSignal.timeout(timeoutMs)]) : signal,
      }).catch(() => {
        throw new ToolError('network', `${url.host} did not answer. The user may be offline; try again later.`, {
          retryable: true,
        });
      });
      if (response.type === 'opaqueredirect')
        throw new ToolError('network', `${url.host} redirected the request, which is not followed.`);
      const text = await (await readCapped(response, MOST_REPLY_BYTES)).text();
      Object.assign(exchange, { status: response.status, reply: capped(text) });
      return { status: response.status, headers: response.headers, text };
    },
  };
}
