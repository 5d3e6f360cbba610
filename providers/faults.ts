import { z } from 'zod';
import { parseJson } from '@/lib/json';
import { clip } from '@/lib/text';
import { t } from '@/lib/words';
import type { Fault } from '@/schema/model';
import { advice, adviceOn, NOT_IN_PLAN } from './advice';
import { Fields, maybe } from './json';
import { OVER_MINUTE_ALLOWANCE } from './output-limit';
import type { Connection, Secrets } from './target';
import type { Rejection } from './transport';

type Kind = Fault['kind'];

const LONGEST_QUOTE = 400;
/** Enough for any real error, and it bounds the cost of the patterns below. */
const LONGEST_ERROR = 8000;

const OVERFLOW =
  /exceeds? (the )?(model's )?(available |maximum )?context|context[_ ](length|window|size)[_ ](has been |is )?exceeded|maximum context length|(prompt|input) (is )?too long|exceeds max length|input token count.*exceeds|range of input length|exceeded model token limit|too large for model|reduce the length|maximum prompt length|(greater|longer) than the (context|maximum model) length|exceed_context_size|context (the )?overflows/i;
const STATED_LIMIT =
  /(?:maximum (?:context|prompt|model) length (?:is|of)|tokens allowed|token limit|context size|context length of(?: only)?|n_ctx|tokens >|input length should be \[1,|\bLimit)\W{1,3}(\d[\d,]*\d)|(\d+) maximum context/i;
const NO_CREDIT =
  /insufficient[_ ](quota|balance|credits?|funds)|credit balance|arrearage|exceeded_current_quota|billing_(hard_limit|not_active)|(no|any|out of|more|available) credits|credits are depleted|spending limit|余额不足|欠费|"1113"/i;
const LONG_LIMIT = /per[ -]?day|daily (limit|quota)|usage limit|"13(04|08|10)"/i;
const BAD_KEY =
  /(invalid|incorrect|missing|expired|wrong|bad|no|valid)[ _-](x-)?(api[ _-]?key|token\b|credentials)|api[ _-]?key.{0,30}(invalid|not valid|expired|missing|incorrect|leaked)|authentication_error|unauthenticated/i;
const UNKNOWN_MODEL =
  /model_not_found|DeploymentNotFound|(unknown|invalid|no such|not a valid)[ _]model|\bmodels?\b.{0,100}(not found|not exist|decommissioned)|no models loaded|"model: |no endpoints found for|模型不存在|supported api model names/i;
const RATE_LIMIT = /rate.?limit|too many requests|resource_exhausted|throttl/i;
const REQUEST_ERROR = /invalid_request|invalid_prompt|content_filter|moderation|data_inspection/i;

const Status = maybe(z.coerce.number().int().min(400).max(599));
const Details = z.object({ code: Status, status: Status, status_code: Status }).catch({});

/** All that the server said, for matching: codes and details as well as the message. */
export function wordsOf(body: unknown): string {
  return (typeof body === 'string' ? body : (JSON.stringify(body) ?? '')).slice(0, LONGEST_ERROR);
}

/** The status of an error that arrived inside a 200. */
export function statusWithin(error: unknown, otherwise: number): number {
  const { code, status, status_code } = Details.parse(error);
  const words = wordsOf(error);
  const implied = RATE_LIMIT.test(words) ? 429 : REQUEST_ERROR.test(words) ? 400 : otherwise;
  return status_code ?? code ?? status ?? implied;
}

export function faultOf(rejection: Rejection, connection: Connection, model?: string): Fault {
  const words = wordsOf(rejection.body);
  const retryAfterMs = retryAfter(rejection.headers, words);
  const kind = kindOf(rejection, words, retryAfterMs !== undefined, connection);
  const said = quote(messageIn(rejection.body), connection);
  const stated = kind === 'overflow' ? STATED_LIMIT.exec(words) : null;
  return {
    kind,
    message:
      (adviceOn(words, connection) ?? advice(kind, connection, rejection.status, model)) +
      (said && ` ${t('The server said: "{said}"', { said })}`),
    ...(retryAfterMs !== undefined && (kind === 'rate_limit' || kind === 'server') && { retryAfterMs }),
    ...(stated && { limitTokens: Number((stated[1] ?? stated[2] ?? '').replaceAll(',', '')) }),
  };
}

/** Statuses mislead, so the words decide wherever they can. */
function kindOf({ status, body }: Rejection, words: string, offersRetry: boolean, connection: Connection): Kind {
  if (status === undefined) return 'unreachable';
  if (status < 400 && status >= 300) return 'wrong_address';
  if (/tool_use_failed|error parsing tool call|failed to parse tool call/i.test(words)) return 'bad_call';

  // One request above the allowance for a minute: no wait makes it fit.
  const [, limit, requested] = OVER_MINUTE_ALLOWANCE.exec(words) ?? [];
  if (Number(requested) > Number(limit)) return 'overflow';
  if (status === 402) return offersRetry ? 'rate_limit' : 'no_credit';
  // Qwen words its per-minute limit with OpenAI's code for an empty account.
  const perMinute =
    status === 429 && connection.dialect.id === 'qwen' && !/arrearage|free (allocated|tier)/i.test(words);
  if (NO_CREDIT.test(words) && !perMinute && !/per[ -]?day/i.test(words)) return 'no_credit';
  if (status === 429 && NOT_IN_PLAN.test(words)) return 'no_credit';
  if (status === 429) return LONG_LIMIT.test(words) ? 'daily_limit' : 'rate_limit';
  if (status === 413 || OVERFLOW.test(words)) return 'overflow';
  if (status === 401) return 'bad_key';
  if (status < 500 && BAD_KEY.test(words)) return 'bad_key';
  if (UNKNOWN_MODEL.test(words) && !words.startsWith('<')) return 'unknown_model';
  if (status === 403) {
    const bare = /^(403 )?(forbidden)?$/i.test(messageIn(body).trim()) && connection.dialect.id === 'custom';
    if (connection.preset.local || bare || /\b(origin|cors)\b/i.test(messageIn(body))) return 'origin_refused';
  }
  if (status === 404 || status === 405 || status === 501) return 'wrong_address';
  return status >= 500 || status === 408 || status === 409 || status === 498 ? 'server' : 'refused';
}

/** The innermost message of an error, however it is wrapped. */
function messageIn(body: unknown, depth = 0): string {
  if (depth > 8) return '';
  if (typeof body === 'string') {
    const nested = /^\s*[[{]/.test(body) ? parseJson(body) : undefined;
    if (nested !== undefined) return messageIn(nested, depth + 1);
    return /^\s*</.test(body) ? '' : body;
  }
  if (Array.isArray(body)) return messageIn(body[0], depth + 1);
  const { error, message, detail, msg, loc, metadata } = Fields.catch({}).parse(body);
  // OpenRouter says only "Provider returned error", and keeps the provider's own words here.
  const { raw } = Fields.catch({}).parse(metadata);
  const inner = [raw, error, message, detail, msg].filter(Boolean).map((part) => messageIn(part, depth + 1));
  return (inner.find(Boolean) ?? '') + (Array.isArray(loc) ? ` (${loc.join('.')})` : '');
}

/** Servers echo keys. A key of a letter or two is a placeholder, and hiding it would only garble the words. */
export function quote(text: string, { key, headers = {} }: Secrets): string {
  const spellings = [key, ...Object.values(headers)]
    .filter(({ length }) => length > 3)
    .flatMap((secret) => [secret, encodeURIComponent(secret), JSON.stringify(secret).slice(1, -1)]);
  const safe = spellings.reduce((rest, spelling) => rest.replaceAll(spelling, '[key]'), text).trim();
  return clip(safe, LONGEST_QUOTE);
}

function retryAfter(headers: Headers | undefined, words: string): number | undefined {
  const header = headers?.get('retry-after') ?? '';
  const [, seconds] = /(?:retryDelay\W+|(?:try again|retry) in )([\d.]+) ?s/i.exec(words) ?? [];
  const ms = [
    Number.parseFloat(headers?.get('retry-after-ms') ?? ''),
    /^[\d.]+$/.test(header) ? Number(header) * 1000 : Date.parse(header) - Date.now(),
    Number(seconds) * 1000,
  ].find(Number.isFinite);
  return ms === undefined ? undefined : Math.max(0, Math.ceil(ms));
}
