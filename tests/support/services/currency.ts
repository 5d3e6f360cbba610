import type { Handler } from '@/tests/support/serve';

/** Made-up rates for one US dollar. Only ExchangeRate-API has the Mongolian tögrög here. */
const PER_DOLLAR: Record<string, number> = { USD: 1, EUR: 0.8, GBP: 0.75, RUB: 80, CNY: 7, JPY: 150, VND: 26_000 };
const ER_API_PER_DOLLAR: Record<string, number> = { ...PER_DOLLAR, MNT: 3500 };

/** A fixed number of decimals leaves a weak currency's rate with few digits. */
const rate = (table: Record<string, number>, base: string, quote: string) =>
  Number((table[quote] / table[base]).toFixed(6));

export const frankfurter: Handler = (request) => {
  const { pathname, searchParams } = new URL(request.url);
  const base = searchParams.get('base') ?? 'EUR';
  if (pathname !== '/v2/rates' || !PER_DOLLAR[base]) return Response.json({ message: 'not found' }, { status: 404 });
  const quotes = searchParams.get('quotes')?.split(',') ?? Object.keys(PER_DOLLAR);
  return Response.json(
    quotes
      .filter((quote) => PER_DOLLAR[quote])
      .map((quote) => ({ date: '2026-03-09', base, quote, rate: rate(PER_DOLLAR, base, quote) })),
  );
};

export const erApi: Handler = (request) => {
  const base = new URL(request.url).pathname.replace('/v6/latest/', '');
  if (!ER_API_PER_DOLLAR[base]) return Response.json({ result: 'error', 'error-type': 'unsupported-code' });
  return Response.json({
    result: 'success',
    base_code: base,
    time_last_update_utc: 'Tue, 10 Mar 2026 00:02:31 +0000',
    rates: Object.fromEntries(
      Object.keys(ER_API_PER_DOLLAR).map((code) => [code, rate(ER_API_PER_DOLLAR, base, code)]),
    ),
  });
};
