import { z } from 'zod';
import type { Weather } from '@/schema/results';
import { expectJson, type Network, withQuery } from '@/tools/service';
import type { Location } from './geocode';

export const FORECAST = 'https://api.open-meteo.com';

export interface Wanted {
  unit: Weather['unit'];
  days: number;
}

const Series = z.array(z.number().nullable());
const Reply = z.object({
  current: z.object({
    temperature_2m: z.number(),
    apparent_temperature: z.number().nullish(),
    relative_humidity_2m: z.number(),
    wind_speed_10m: z.number(),
    weather_code: z.number().nullable(),
  }),
  daily: z.object({
    time: z.array(z.iso.date()),
    temperature_2m_min: Series,
    temperature_2m_max: Series,
    weather_code: Series,
  }),
});

const WMO_CODES: Record<number, string> = {
  0: 'Clear',
  1: 'Mostly clear',
  2: 'Partly cloudy',
  3: 'Overcast',
  45: 'Fog',
  48: 'Freezing fog',
  51: 'Light drizzle',
  53: 'Drizzle',
  55: 'Heavy drizzle',
  56: 'Light freezing drizzle',
  57: 'Freezing drizzle',
  61: 'Light rain',
  63: 'Rain',
  65: 'Heavy rain',
  66: 'Light freezing rain',
  67: 'Freezing rain',
  71: 'Light snow',
  73: 'Snow',
  75: 'Heavy snow',
  77: 'Snow grains',
  80: 'Light showers',
  81: 'Showers',
  82: 'Heavy showers',
  85: 'Light snow showers',
  86: 'Snow showers',
  95: 'Thunderstorm',
  // Forecast models without data on hail give 96 for any strong thunderstorm.
  96: 'Thunderstorm, hail possible',
  97: 'Heavy thunderstorm',
  99: 'Thunderstorm with heavy hail',
};
const describe = (code?: number | null): string => WMO_CODES[code ?? -1] ?? 'Unknown';

export function windIn(unit: Weather['unit'], kmPerHour: number): string {
  return unit === 'celsius' ? `${Math.round(kmPerHour)} km/h` : `${Math.round(kmPerHour / 1.609344)} mph`;
}

export async function askOpenMeteo(location: Location, { unit, days }: Wanted, { http }: Network): Promise<Weather> {
  const url = withQuery(`${FORECAST}/v1/forecast`, {
    latitude: String(location.latitude),
    longitude: String(location.longitude),
    current: Object.keys(Reply.shape.current.shape).join(),
    daily: 'temperature_2m_min,temperature_2m_max,weather_code',
    temperature_unit: unit,
    forecast_days: String(days),
    timezone: 'auto',
  });
  const { current, daily } = expectJson('Open-Meteo', await http.request(url, { timeoutMs: 6000 }), Reply);
  return {
    place: location.label,
    unit,
    temperature: current.temperature_2m,
    feelsLike: current.apparent_temperature ?? undefined,
    humidity: current.relative_humidity_2m,
    wind: windIn(unit, current.wind_speed_10m),
    description: describe(current.weather_code),
    forecast: daily.time.slice(0, days).flatMap((date, day) => {
      const [min, max] = [daily.temperature_2m_min[day], daily.temperature_2m_max[day]];
      // The last days of a long forecast can be null.
      return min == null || max == null ? [] : [{ date, min, max, description: describe(daily.weather_code[day]) }];
    }),
    source: 'Open-Meteo.com',
  };
}
