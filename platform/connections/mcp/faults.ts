// The SDK's errors, in words for the user (a list that failed) and for the model (a call that did).
import {
  InsufficientScopeError,
  ProtocolError,
  ProtocolErrorCode,
  SdkError,
  SdkErrorCode,
  SdkHttpError,
} from '@modelcontextprotocol/client';
import { errorText } from '@/lib/error-text';
import { t } from '@/lib/words';
import { RedirectRefused } from '@/platform/connections/fetch';
import { type Challenge, mayHaveRun } from '@/schema/connections/mcp';
import { ToolError } from '@/schema/tool-error';
import { WAIT_SECONDS } from './session';
import { MOST_REPLY_MEGABYTES } from './wire';

export class SignInNeeded extends Error {
  constructor(readonly challenge: Challenge) {
    super('The server wants a sign-in.');
  }
}

/** The SDK wraps what goes wrong while it finds out the server's revision. */
const causeOf = (error: unknown): unknown => (error instanceof SdkError && error.cause) || error;
const statusOf = (error: unknown): number => (error instanceof SdkHttpError ? error.status : 0);
const hasCode = (error: unknown, code: SdkErrorCode): boolean => error instanceof SdkError && error.code === code;
const quoted = (error: unknown): string => errorText(error).slice(0, 500).toWellFormed();

/** Set if the server turned our credentials down. */
export function challengeOf(thrown: unknown): Challenge | undefined {
  const error = causeOf(thrown);
  if (error instanceof SignInNeeded) return error.challenge;
  if (error instanceof InsufficientScopeError)
    return { scope: error.requiredScope, resourceMetadataUrl: error.resourceMetadataUrl?.href };
  return statusOf(error) === 401 ? {} : undefined;
}

/** Whether something answered, but not as an MCP server does. */
export function isWrongAddress(thrown: unknown): boolean {
  const error = causeOf(thrown);
  return (
    error instanceof RedirectRefused ||
    [404, 405].includes(statusOf(error)) ||
    hasCode(error, SdkErrorCode.ClientHttpUnexpectedContent) ||
    (error instanceof Error && ['ZodError', 'SyntaxError'].includes(error.name))
  );
}

export function problemOf(thrown: unknown, url: string): string {
  const error = causeOf(thrown);
  const { host, pathname } = new URL(url);
  const status = statusOf(error);
  if (challengeOf(error)) return t('{host} did not accept the token. Enter a new one.', { host });
  if (error instanceof RedirectRefused)
    return t('{host} redirects to another address. Enter the address that it leads to.', { host });
  if (isWrongAddress(error)) {
    return /\/sse\/?$/.test(pathname)
      ? t(
          'This is the address of MCP’s older SSE transport. Enter the one for Streamable HTTP, which usually ends in /mcp.',
        )
      : t('There is no MCP server at this address. Check it: it usually ends in /mcp.');
  }
  if (status === 403) return t('{host} refused access. Check the token and what it may do.', { host });
  if (status) return t('{host} answered with the error {status}. Try again later.', { host, status });
  if (hasCode(error, SdkErrorCode.RequestTimeout))
    return t('{host} did not answer within {seconds} seconds. Try again later.', { host, seconds: WAIT_SECONDS });
  if (error instanceof TypeError)
    return t('{host} could not be reached. Check the address, and that the server is running.', { host });
  return t('{host} could not be used: {reason}', { host, reason: quoted(error) });
}

export const notSent = (why: string): ToolError =>
  new ToolError(
    'network',
    `The call was not sent. ${why} Tell the user; servers are under Connections in the settings.`,
    {
      retryable: true,
    },
  );

/** These turn down the message itself. "Invalid params" is not among them: the official SDK also says it of a result. */
const REFUSING_CODES = [
  ProtocolErrorCode.ParseError,
  ProtocolErrorCode.InvalidRequest,
  ProtocolErrorCode.MethodNotFound,
];
/** These turn down the request's sender, address, method, size or type. */
const REFUSING_STATUSES = [403, 404, 405, 406, 411, 413, 414, 415, 431];

/** Once a call has left, only a refusal shows that it had no effect. */
export function callFailure(thrown: unknown, url: string, { wasSent = false, wasTooLarge = false }): ToolError {
  const error = causeOf(thrown);
  const status = statusOf(error);
  if (challengeOf(error))
    return new ToolError(
      'bad_key',
      "The server wants a new sign-in or token. Ask the user to see to it under Connections in Sidehand's settings.",
    );
  if (!wasSent) return notSent(problemOf(error, url));
  if (wasTooLarge) return mayHaveRun(`The reply is over ${MOST_REPLY_MEGABYTES} MB, so it was dropped.`);
  if (status === 429)
    return new ToolError('rate_limited', 'The server is limiting calls. Try again later.', { retryable: true });
  if ((error instanceof ProtocolError && REFUSING_CODES.includes(error.code)) || REFUSING_STATUSES.includes(status))
    return new ToolError('tool_error', `The server refused the call: ${quoted(error)}`);
  if (hasCode(error, SdkErrorCode.CapabilityNotSupported))
    return mayHaveRun('The server wanted to put a question to the user or the model, which Sidehand does not pass on.');
  return mayHaveRun(`The call ended in an error: ${quoted(error)}`);
}
