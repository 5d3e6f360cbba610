// How long a reply a request asks for. Some servers reserve credit or rate for the whole of it, and refuse if they cannot.
import type { Learned } from '@/schema/model';
import { AMPLE_OUTPUT, type Preset, SMALL_OUTPUT } from './presets';
import type { FormatName, Quirk } from './quirks';

/** With less, a reply is more likely cut than whole, and the server's refusal tells the user more. */
const LEAST_USEFUL = 512;
/** Gives the tokens allowed in a minute, and those that one request asked for. */
export const OVER_MINUTE_ALLOWANCE = /\bTPM\b.{0,20}Limit:? (\d+), Requested:? ~?(\d+)/;

/** Nothing where the server's own default serves. */
export function usualLimit(format: FormatName, quirks: Set<Quirk>, { outputTokens }: Preset): number | undefined {
  if (quirks.has('small_output')) return SMALL_OUTPUT;
  if (format === 'messages') return AMPLE_OUTPUT;
  return quirks.has('no_output_limit') ? undefined : outputTokens;
}

export function outputLimit(wanted: number | undefined, { outputTokens: most }: Learned): number | undefined {
  return wanted && most ? Math.min(wanted, most) : (wanted ?? most);
}

export interface Lowering {
  outputTokens: number;
  /** It is the model's own maximum, and not what the balance or this prompt leaves. */
  lasts: boolean;
}

function allowedBy(said: string, sent: number | undefined): Lowering | undefined {
  const [, afforded, eachMinute] = /can only afford (\d+)|\bOTPM\b.{0,20}Limit:? (\d+), Requested/.exec(said) ?? [];
  if (afforded ?? eachMinute) return { outputTokens: Number(afforded ?? eachMinute), lasts: false };
  if (!sent) return undefined;

  // The prompt and the reply share an allowance.
  const [, limit, requested] =
    OVER_MINUTE_ALLOWANCE.exec(said) ?? /context length is (\d+).{0,50}requested (?:about )?(\d+)/.exec(said) ?? [];
  if (limit) return { outputTokens: sent - (Number(requested) - Number(limit)), lasts: false };
  const [, prompt, window] = /context limit: (\d+) \+ \d+ > (\d+)/.exec(said) ?? [];
  if (window) return { outputTokens: Number(window) - Number(prompt), lasts: false };

  const [, most] =
    /max_(?:completion_|output_)?tokens.{0,80}?(?:>|at most|less than or equal to)\W{0,3}(\d+)/i.exec(said) ?? [];
  return most ? { outputTokens: Number(most), lasts: !/context/i.test(said) } : undefined;
}

/** The limit with which a refused request would pass, if the server's words give one below the one that was `sent`. */
export function lowerLimit(said: string, sent: number | undefined): Lowering | undefined {
  const allowed = allowedBy(said, sent);
  return allowed && allowed.outputTokens >= LEAST_USEFUL && allowed.outputTokens < (sent ?? Infinity)
    ? allowed
    : undefined;
}
