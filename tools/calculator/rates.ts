import { z } from 'zod';
import { forBoth, type Note } from '@/lib/words';
import { ToolError } from '@/schema/tool-error';
import { attempt, expectJson, type Network, withQuery } from '@/tools/service';

const FRANKFURTER = 'https://api.frankfurter.dev';
const ER_API = 'https://open.er-api.com';
export const RATE_SERVICES = [FRANKFURTER, ER_API];
const TIMEOUT = { timeoutMs: 6000 };

export interface Rates {
  base: string;
  /** How much of each other currency one unit of the base buys. */
  quotes: { quote: string; rate: number; date: string }[];
  source: string;
}

export type Provider = (base: string, quotes: string[], network: Network) => Promise<Rates>;

const Rate = z.number().positive();
const FrankfurterReply = z.array(z.object({ date: z.iso.date(), quote: z.string(), rate: Rate }));
const ErApiReply = z.union([
  z.object({
    time_last_update_utc: z.string().pipe(z.coerce.date()),
    rates: z.record(z.string(), z.number()),
  }),
  z.object({ 'error-type': z.literal('unsupported-code') }),
]);

export const frankfurter: Provider = async (base, quotes, { http }) => {
  const reply = await http.request(withQuery(`${FRANKFURTER}/v2/rates`, { base, quotes: quotes.join() }), TIMEOUT);
  const rows = [404, 422].includes(reply.status) ? [] : expectJson('Frankfurter', reply, FrankfurterReply);
  return {
    base,
    quotes: quotes.flatMap((code) => rows.find((row) => row.quote === code) ?? []),
    source: 'Frankfurter',
  };
};

export const erApi: Provider = async (base, quotes, { http }) => {
  const source = 'ExchangeRate-API (exchangerate-api.com)';
  const reply = await http.request(new URL(`/v6/latest/${base}`, ER_API), TIMEOUT);
  const body = reply.status === 404 ? undefined : expectJson('ExchangeRate-API', reply, ErApiReply);
  if (!body || !('rates' in body)) return { base, quotes: [], source };
  const date = body.time_last_update_utc.toISOString().slice(0, 10);
  const rows = quotes.map((quote) => ({ quote, rate: body.rates[quote] ?? 0, date }));
  return { base, quotes: rows.filter(({ rate }) => rate > 0), source };
};

export async function ratesFrom(provider: Provider, codes: string[], network: Network): Promise<Rates> {
  const against = (base: string): Promise<Rates> =>
    provider(
      base,
      codes.filter((code) => code !== base),
      network,
    );
  const rates = await against(codes[0] as string);
  // The services round to a few decimals, which leaves 1 VND = 0.000038 USD a per cent off. The inverse is precise.
  const [strongest] = rates.quotes.toSorted((a, b) => a.rate - b.rate);
  return strongest && strongest.rate < 0.1 ? against(strongest.quote) : rates;
}

/** All from one service, so that they agree with each other. */
export async function fetchRates(codes: string[], network: Network): Promise<Rates> {
  const failures: string[] = [];
  for (const provider of [frankfurter, erApi]) {
    const rates = await attempt(ratesFrom(provider, codes, network), network);
    if (rates instanceof ToolError) failures.push(rates.message);
    else if (rates.quotes.length === codes.length - 1) return rates;
  }
  const advice = 'Do not guess a rate: ask the user for one, or use search_web.';
  if (failures.length === 0)
    throw new ToolError('unknown_currency', `No rate exists for ${codes.join('/')}. ${advice}`);
  throw new ToolError('service_unavailable', `No rate could be had. ${failures.join(' ')} ${advice}`, {
    retryable: true,
  });
}

export function describeRates({ base, quotes, source }: Rates): Note {
  const date = [...new Set(quotes.map(({ date }) => date))].join(', ');
  const rates = `1 ${base} = ${quotes.map(({ quote, rate }) => `${rate} ${quote}`).join(' = ')}`;
  return forBoth('{rates} on {date}, from {source}.', { rates, date, source });
}
