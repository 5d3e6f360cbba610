import { z } from 'zod';
import type { Weather } from '@/schema/results';
import { expectJson, type Network, withQuery } from '@/tools/service';
import { type Wanted, windIn } from './open-meteo';

export const WTTR = 'https://wttr.in';

const Figure = z.union([
  z.number(),
  z
    .string()
    .regex(/^[+-]?\d+(\.\d+)?$/)
    .transform(Number),
]);
const Text = z
  .array(z.object({ value: z.string() }))
  .default([])
  .transform(([first]) => first?.value.trim().slice(0, 80) ?? '');
const first = <T extends z.ZodType>(item: T): z.ZodTuple<[T], z.ZodUnknown> => z.tuple([item], z.unknown());

const Report = z.object({
  current_condition: first(
    z.object({
      temp_C: Figure,
      FeelsLikeC: Figure.optional(),
      humidity: Figure,
      windspeedKmph: Figure,
      weatherDesc: Text,
    }),
  ),
  nearest_area: first(z.object({ areaName: Text, region: Text, country: Text })),
  weather: z.array(
    z.object({
      date: z.iso.date(),
      mintempC: Figure,
      maxtempC: Figure,
      hourly: z.array(z.object({ weatherDesc: Text })).default([]),
    }),
  ),
});
const Reply = z.union([Report, z.object({ data: Report }).transform(({ data }) => data)]);

/** wttr.in takes any two bytes for a language and these words for views, and then reports on a default city. */
const RESERVED = /^(.|[ -~]{2}|v2[dn]|line|files|page|subprocess)$/i;

/** `where` is a name or "latitude,longitude". Resolves to nothing when wttr.in does not know it. */
export async function askWttr(where: string, { unit, days }: Wanted, { http }: Network): Promise<Weather | undefined> {
  if (RESERVED.test(where)) return undefined;
  // Even an escaped slash divides the path there.
  const url = withQuery(`${WTTR}/${encodeURIComponent(where.replaceAll('/', ' '))}`, { format: 'j1', lang: 'en' });
  const reply = await http.request(url, { timeoutMs: 10_000 });
  // "Unknown location" with status 200 is what it says of any city when it is over capacity.
  if (reply.status === 404 || (reply.status === 500 && /location not found|unknown location/i.test(reply.text))) {
    return undefined;
  }
  const report = expectJson('wttr.in', reply, Reply);
  const [[now], [area]] = [report.current_condition, report.nearest_area];
  const degrees = (celsius: number): number => (unit === 'celsius' ? celsius : Math.round(celsius * 1.8 + 32));
  return {
    place: [...new Set([area.areaName, area.region, area.country])].filter(Boolean).join(', '),
    unit,
    temperature: degrees(now.temp_C),
    feelsLike: now.FeelsLikeC === undefined ? undefined : degrees(now.FeelsLikeC),
    humidity: now.humidity,
    wind: windIn(unit, now.windspeedKmph),
    description: now.weatherDesc,
    forecast: report.weather.slice(0, days).map(({ date, mintempC, maxtempC, hourly }) => ({
      date,
      min: degrees(mintempC),
      max: degrees(maxtempC),
      description: hourly[Math.floor(hourly.length / 2)]?.weatherDesc ?? '',
    })),
    source: 'wttr.in',
  };
}
