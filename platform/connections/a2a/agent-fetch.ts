import { siteOf } from '@/permissions/sites';
import { readCapped } from '@/platform/capped-body';
import { connectionFetch } from '@/platform/connections/fetch';
import { capped, recordable } from '@/platform/record';
import type { RemoteAgent } from '@/schema/connections/a2a';
import type { Exchange } from '@/schema/journal/envelope';
import { ToolError } from '@/schema/tool-error';

const MOST_REPLY_BYTES = 10 * 2 ** 20;

/** What a status means whichever protocol is spoken. The SDK reads the others. */
function refusalFor(status: number, host: string): ToolError | undefined {
  const answered = `${host} answered with HTTP ${status}.`;
  if (status === 401 || status === 403)
    return new ToolError(
      'bad_key',
      `${answered} Ask the user to add the agent again with a valid token, under Connections in Sidehand's settings.`,
    );
  if (status === 429 || status === 503)
    return new ToolError('service_unavailable', `${answered} Try again later.`, { retryable: true });
  return status === 502 || status === 504 ? new ToolError('network', answered, { retryable: true }) : undefined;
}

/** The SDK's way to one agent: with its token, with a cap on replies, and on record. */
export const agentFetch =
  ({ url, tokenHeader }: RemoteAgent, token: string, record: (exchange: Exchange) => Exchange): typeof fetch =>
  async (input, init = {}) => {
    const { host } = new URL(url);
    const headers = new Headers(init.headers);
    if (token) headers.set(tokenHeader ?? 'authorization', tokenHeader ? token : `Bearer ${token}`);
    const body = typeof init.body === 'string' ? capped(init.body) : undefined;
    const exchange = record({ method: init.method ?? 'GET', url: recordable(String(input)), body });

    const response = await connectionFetch([siteOf(url) ?? ''])(input, { ...init, headers }).catch((error: unknown) => {
      throw error instanceof ToolError
        ? error
        : new ToolError('network', `${host} did not answer.`, { retryable: true });
    });
    const text = await (await readCapped(response, MOST_REPLY_BYTES)).text();
    Object.assign(exchange, { status: response.status, reply: capped(text) });
    const refusal = refusalFor(response.status, host);
    if (refusal) throw refusal;
    return new Response(text || null, response);
  };
