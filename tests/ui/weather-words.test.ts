import { expect, test } from 'vitest';
import { askOpenMeteo } from '@/tools/weather/open-meteo';
import { CONDITIONS, conditionOf } from '@/ui/cards/conditions';

test('the description of every WMO code has words that can be translated', async () => {
  const codes = [...Array(100).keys()];
  const current = { temperature_2m: 0, relative_humidity_2m: 0, wind_speed_10m: 0, weather_code: 0 };
  const time = codes.map(() => '2027-01-01');
  const daily = { time, temperature_2m_min: codes, temperature_2m_max: codes, weather_code: codes };
  const http = {
    request: async () => ({ status: 200, headers: new Headers(), text: JSON.stringify({ current, daily }) }),
  };
  const { forecast } = await askOpenMeteo({ latitude: 0, longitude: 0 }, { unit: 'celsius', days: 100 }, { http });
  expect(forecast).toHaveLength(100);
  expect(forecast.filter(({ description }) => !CONDITIONS.has(description.toLowerCase()))).toEqual([]);
});

test("a description that is not known is shown in the service's words", () => {
  expect(conditionOf('Blowing snow').words).toBe('Blowing snow');
});
