import { z } from 'zod';
import { defineTool } from '@/agent/tool';
import { t } from '@/lib/words';
import { Weather } from '@/schema/results';
import { GEOCODING } from './geocode';
import { lookUp, withNote } from './look-up';
import { FORECAST } from './open-meteo';
import { isShortName, parsePlace } from './place';
import { WTTR } from './wttr';

export const getWeather = defineTool({
  name: 'get_weather',
  title: t('Look up the weather'),
  description: 'Get the current weather, temperature and daily forecast for a city. Prefer English place names.',
  input: z.strictObject({
    city: z.string().max(100),
    country: z.string().max(60).optional(),
    unit: Weather.shape.unit.optional(),
    days: z.int().min(1).max(16).optional(),
  }),
  output: Weather,
  level: 'read',
  perMinute: 60,
  // Above the longest chain of requests that can each run into their own timeout.
  timeoutMs: 35_000,
  replay: 'safe',

  reach({ city, country }) {
    const place = parsePlace(city, country);
    const plain = isShortName(place) ? 'always' : 'if_typed';
    return { sends: { to: [GEOCODING, FORECAST, WTTR], text: place.text, plain } };
  },

  async run({ city, country, unit = 'celsius', days = 3 }, context) {
    const weather = await lookUp(parsePlace(city, country), { unit, days }, context);
    const { length } = weather.forecast;
    return length < days ? withNote(weather, `Only ${length} of ${days} days are available.`) : weather;
  },

  describe: ({ city }, reach, output) => ({
    lead: output ? t('Checked the weather in') : t('Check the weather in'),
    subject: output?.place ?? reach.sends?.text ?? city,
  }),
});
