import type { Handler } from '@/tests/support/serve';
import { type ImitatedPlace, PLACES } from './places';

const plain = (text: string) => text.normalize('NFD').replace(/\p{M}/gu, '').toLowerCase().trim();
const countryName = (code: string, language = 'en') =>
  new Intl.DisplayNames(language, { type: 'region' }).of(code) ?? code;
const dates = (count: number) => Array.from({ length: count }, (_, day) => `2026-03-${10 + day}`);
const at = (latitude: unknown, longitude: unknown) =>
  PLACES.find((place) => place.latitude === Number(latitude) && place.longitude === Number(longitude));

export const geocoding: Handler = (request) => {
  const query = new URL(request.url).searchParams;
  const [name, language] = [plain(query.get('name') ?? ''), query.get('language') ?? 'en'];
  const nameOf = (place: ImitatedPlace) => place.names[language] ?? place.names.en;
  // Two characters must match a whole name, to which Chinese and Japanese may add "city".
  const matches = (each: string) =>
    name.length > 2 ? plain(each).startsWith(name) : plain(each).replace(/[市都]$/, '') === name;
  const results = PLACES.filter((place) => [nameOf(place), ...(place.formerNames ?? [])].some(matches))
    .filter((place) => place.country === (query.get('countryCode') ?? place.country))
    .slice(0, Number(query.get('count') ?? 10))
    .map((place) => ({
      name: nameOf(place),
      latitude: place.latitude,
      longitude: place.longitude,
      country_code: place.country,
      country: countryName(place.country, language),
      admin1: place.region === place.names.en ? nameOf(place) : place.region,
      population: place.population || undefined,
    }));
  return Response.json({ results: results.length > 0 ? results : undefined, generationtime_ms: 0.5 });
};

export const forecast: Handler = (request) => {
  const query = new URL(request.url).searchParams;
  const place = at(query.get('latitude'), query.get('longitude'));
  if (!place) return Response.json({ error: true, reason: 'Invalid coordinates' }, { status: 400 });
  const degrees = (offset: number) => {
    const celsius = place.celsius + offset;
    return query.get('temperature_unit') === 'fahrenheit' ? Math.round(celsius * 18 + 320) / 10 : celsius;
  };
  const time = dates(Number(query.get('forecast_days') ?? 7));
  // The models do not always reach the sixteenth day.
  const series = (value: number) => time.map((_, day) => (day < 15 ? value : null));
  const asked = (group: string, all: object) =>
    Object.fromEntries(Object.entries(all).filter(([key]) => query.get(group)?.split(',').includes(key)));
  return Response.json({
    current: asked('current', {
      temperature_2m: degrees(0),
      apparent_temperature: degrees(-2),
      relative_humidity_2m: 64,
      wind_speed_10m: 12.2,
      weather_code: 2,
    }),
    daily: {
      time,
      ...asked('daily', {
        temperature_2m_min: series(degrees(-3)),
        temperature_2m_max: series(degrees(3)),
        weather_code: series(61),
      }),
    },
  });
};

function wttrPlace(path: string) {
  const [name, ...within] = path.split(',').map(plain);
  // With no place, or one of its own words, the real service reports on the caller or on a default city.
  if (/^(|:.*|mylocation|line|page)$/.test(name) || Buffer.byteLength(path) === 2)
    return PLACES.find((place) => place.names.en === 'Oslo');
  const named = PLACES.filter((place) =>
    Object.values(place.names).some((each) => plain(each).replace(/[市都]$/, '') === name),
  ).sort((a, b) => b.population - a.population);
  const liesWithin = (place: ImitatedPlace) =>
    within.every((part) => [place.region, place.country, countryName(place.country)].map(plain).includes(part));
  return at(name, within[0]) ?? named.find(liesWithin) ?? named[0];
}

export const wttr: Handler = (request) => {
  const place = wttrPlace(decodeURIComponent(new URL(request.url).pathname.slice(1)));
  if (!place) return new Response('location not found: no results\n', { status: 500 });
  const text = (value: string) => [{ value }];
  return Response.json({
    current_condition: [
      {
        temp_C: `${place.celsius}`,
        FeelsLikeC: `${place.celsius - 2}`,
        humidity: '64',
        windspeedKmph: '12',
        weatherCode: '116',
        weatherDesc: text('Partly cloudy'),
      },
    ],
    nearest_area: [
      { areaName: text(place.names.en), region: text(place.region), country: text(countryName(place.country)) },
    ],
    weather: dates(3).map((date) => ({
      date,
      mintempC: `${place.celsius - 3}`,
      maxtempC: `${place.celsius + 3}`,
      hourly: Array.from({ length: 8 }, (_, slot) => ({ weatherDesc: text(slot === 4 ? 'Light rain ' : 'Clear ') })),
    })),
  });
};
