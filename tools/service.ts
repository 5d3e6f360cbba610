// Talking to an outside service that may be down, and that may have a fallback.
import type { z } from 'zod';
import type { ToolContext } from '@/agent/tool';
import { parseJson } from '@/lib/json';
import { ToolError } from '@/schema/tool-error';
import type { HttpReply } from '@/schema/tool-ports';

export type Network = Pick<ToolContext, 'http' | 'signal'>;

/** The reply's JSON, if it is JSON of that shape. */
export const jsonOf = <T>(reply: HttpReply, shape: z.ZodType<T>): T | undefined =>
  shape.safeParse(parseJson(reply.text)).data;

export function unusable(service: string, { status }: HttpReply): ToolError {
  const what = status === 200 ? 'sent an unreadable reply' : `answered HTTP ${status}`;
  return new ToolError('service_unavailable', `${service} ${what}.`, { retryable: true });
}

export function expectJson<T>(service: string, reply: HttpReply, shape: z.ZodType<T>): T {
  const body = reply.status === 200 ? jsonOf(reply, shape) : undefined;
  if (body === undefined) throw unusable(service, reply);
  return body;
}

/** Returns a service's failure, so that the caller can try another. Stop is never such a failure. */
export async function attempt<T>(work: Promise<T>, { signal }: Network): Promise<T | ToolError> {
  try {
    return await work;
  } catch (error) {
    if (error instanceof ToolError && !signal.aborted) return error;
    throw error;
  }
}

export const withQuery = (address: string, query: Record<string, string>): URL =>
  new URL(`${address}?${new URLSearchParams(query)}`);
