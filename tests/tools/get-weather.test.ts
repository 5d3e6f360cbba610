import { expect, test } from 'vitest';
import { getWeather } from '@/tools/weather/get-weather';
import { withServices } from './with-services';

const { services, reach, call, failure, asked } = await withServices();
const weather = (input, options) => call(getWeather, input, options);

const OSLO = {
  place: 'Oslo, Norway',
  unit: 'celsius',
  temperature: -4,
  feelsLike: -6,
  humidity: 64,
  wind: '12 km/h',
  description: 'Partly cloudy',
  forecast: [{ date: '2026-03-10', min: -7, max: -1, description: 'Light rain' }],
};

test('gives the conditions and forecast from Open-Meteo', async () => {
  expect(await weather({ city: 'Oslo', days: 1 })).toEqual({ ...OSLO, source: 'Open-Meteo.com' });
  expect(asked()).toEqual(['geocoding', 'forecast']);
});

test.each([
  [{ city: 'Москва' }, 'Москва, Россия', -7],
  [{ city: 'Токио' }, 'Токио, Япония', 12],
  [{ city: '北京' }, '北京市, 中国', -2],
  [{ city: '東京' }, '東京都, 日本', 12],
  [{ city: 'Moscow' }, 'Moscow, Russia', -7],
  [{ city: '\u200b  sao\u00a0PAULO? ' }, 'São Paulo, Brazil', 26],
  [{ city: 'Paris', country: '' }, 'Paris, Île-de-France, France', 8],
  [{ city: 'Paris, France' }, 'Paris, Île-de-France, France', 8],
  [{ city: 'Paris, Texas' }, 'Paris, Texas, United States', 17],
  [{ city: 'Paris，TX', country: 'U.S.A.' }, 'Paris, Texas, United States', 17],
  [{ city: 'Paris', country: 'us' }, 'Paris, Texas, United States', 17],
  [{ city: 'Paris', country: 'Texas' }, 'Paris, Texas, United States', 17],
  [{ city: 'Moscow', country: 'Соединенные Штаты' }, 'Moscow, Idaho, United States', 2],
  [{ city: 'Bar' }, 'Bar, Montenegro', 13],
  [{ city: 'Bombay' }, 'Mumbai, Maharashtra, India', 29],
])('%j is %s', async (input, place, temperature) => {
  expect(await weather(input)).toMatchObject({ place, temperature, source: 'Open-Meteo.com' });
});

test('a native name in Latin letters finds the capital, not its namesake in Ohio', async () => {
  expect(await weather({ city: 'Warszawa' }, { language: 'pl' })).toMatchObject({
    temperature: 0,
    source: 'Open-Meteo.com',
  });
  expect(await weather({ city: 'Warszawa' })).toMatchObject({ place: 'Warsaw, Masovia, Poland', source: 'wttr.in' });
});

test('a doubtful choice of place is pointed out', async () => {
  expect((await weather({ city: 'Springfield' })).note).toBe('There is also Springfield, Illinois, United States.');
  expect((await weather({ city: 'Barcel' })).note).toBe('The closest match for "Barcel".');
});

test.each([
  ['geocoding', 'down'],
  ['geocoding', 'silent'],
  ['geocoding', 'empty'],
  ['forecast', 'rate_limited'],
  ['forecast', 'bot_check'],
])('when %s is %s, wttr.in answers', async (service, how) => {
  services.fail(service, how);
  const options = { timeScale: how === 'silent' ? 0.2 : 1 };
  expect(await weather({ city: 'Oslo', days: 1 }, options)).toEqual({ ...OSLO, source: 'wttr.in' });
});

test('the fallback keeps the place that was already chosen, and reads a nested reply', async () => {
  services.fail('forecast');
  services.fail('wttr', 'nested');
  expect(await weather({ city: 'Paris, TX' })).toMatchObject({ place: 'Paris, Texas, United States', temperature: 17 });
});

test('both services give Fahrenheit and miles, and say when the forecast is shorter than asked', async () => {
  const input = { city: 'Tokyo', unit: 'fahrenheit', days: 16 };
  expect(await weather(input)).toMatchObject({
    temperature: 53.6,
    wind: '8 mph',
    note: 'Only 15 of 16 days are available.',
  });
  services.fail('geocoding');
  expect(await weather(input)).toMatchObject({
    temperature: 54,
    wind: '7 mph',
    note: 'Only 3 of 16 days are available.',
  });
});

test.each([
  { city: 'Xyzzyville' },
  { city: 'Paris', country: 'Japan' },
  { city: 'de' },
  { city: 'Å' },
  { city: 'Line' },
])('%j is an unknown place', async (input) => {
  expect(await failure(getWeather, input)).toMatchObject({ code: 'unknown_place', retryable: false });
});

test.each(['down', 'empty', 'over_capacity'])('with Open-Meteo down and wttr.in %s, it is an outage', async (how) => {
  services.fail('geocoding');
  services.fail('wttr', how);
  expect(await failure(getWeather, { city: 'Oslo' })).toMatchObject({ code: 'service_unavailable', retryable: true });
});

test('a place that only one service could be asked about says so', async () => {
  services.fail('wttr');
  expect(await failure(getWeather, { city: 'Xyzzyville' })).toMatchObject({
    code: 'unknown_place',
    message: expect.stringContaining('wttr.in answered HTTP 503'),
  });
});

test.each([
  ...['', '  ', '\u200b', '...', '?', '/', ', France', '~Oslo', '@example.com', ':help', 'Moon', 'moon@2026-01-01'],
  ...[
    'MyLocation',
    'MyLocation, US',
    'current location',
    'Oslo.png',
    'Oslo.json',
    '192.0.2.1',
    'Oslo?format=3',
    'Oslo+Paris',
  ],
])('%j is refused before anything is sent', async (city) => {
  expect(await failure(getWeather, { city })).toMatchObject({ code: 'invalid_place' });
  expect(asked()).toEqual([]);
});

test.each([
  [{ city: 'Paris', country: 'France' }, 'Paris, France', 'always'],
  [{ city: 'Москва' }, 'Москва', 'always'],
  [{ city: 'Paris 75001' }, 'Paris 75001', 'if_typed'],
  [{ city: 'Paris', country: 'code ٤٢' }, 'Paris, code ٤٢', 'if_typed'],
  [{ city: 'Oslo', country: 'x'.repeat(50) }, `Oslo, ${'x'.repeat(50)}`, 'if_typed'],
])('%j declares %j, plain %s', (input, text, plain) => {
  expect(reach(getWeather, input)).toEqual({
    sends: {
      to: ['https://geocoding-api.open-meteo.com', 'https://api.open-meteo.com', 'https://wttr.in'],
      text,
      plain,
    },
  });
});

test('Stop is not taken for an outage', async () => {
  expect(await failure(getWeather, { city: 'Oslo' }, { signal: AbortSignal.abort() })).toMatchObject({
    code: 'network',
  });
});

test('without the geocoder, a namesake in another region is not passed off as the place', async () => {
  services.fail('geocoding');
  expect(await weather({ city: 'Paris' })).toMatchObject({ place: expect.stringContaining('France') });
  expect(JSON.stringify(await weather({ city: 'Paris, TX' }).catch((error) => error.failure))).not.toContain('France');
});
