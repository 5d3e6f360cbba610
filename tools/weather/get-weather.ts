import { z } from 'zod';
import { defineTool } from '@/agent/tool';
import { t } from '@/lib/words';
import { Weather } from '@/schema/results';
import { noted } from '@/tools/notes';
import { GEOCODING } from './geocode';
import { lookUp } from './look-up';
import { FORECAST } from './open-meteo';
import { isShortName, parsePlace } from './place';
import { WTTR } from './wttr';

export const getWeather = defineTool({
  name: 'get_weather',
  title: t('Look up the weather'),
  description: 'Current weather and daily forecast for a city, named in English.',
  input: z.strictObject({
    city: z.string().max(100),
    country: z.string().max(60).optional(),
    unit: Weather.shape.unit.optional(),
    days: z.int().min(1).max(16).optional(),
  }),
  output: Weather,
  argumentKinds: { city: 'town', country: 'country', unit: 'setting', days: 'amount' },
  look: { icon: 'weather', card: 'weather' },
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
    const { notes = [], ...weather } = await lookUp(parsePlace(city, country), { unit, days }, context);
    const given = weather.forecast.length;
    const forUser = t('Days of forecast available: {given} of {wanted}.', { given, wanted: days });
    if (given < days) notes.push({ forModel: `Only ${given} of ${days} days are available.`, forUser });
    return { ...weather, ...noted(notes, context) };
  },

  describe: ({ city }, reach, output) => ({
    lead: output ? t('Checked the weather in') : t('Check the weather in'),
    subject: output?.place ?? reach.sends?.text ?? city,
  }),
});
