import type { VNode } from 'preact';
import { LANGUAGE, t } from '@/lib/words';
import type { Weather } from '@/schema/results';
import { conditionOf } from './conditions';
import './weather-card.css';

const degrees = (value: number): string => `${(Math.round(value) || 0).toLocaleString(LANGUAGE)}°`;

function speed(wind: string): string {
  const unit = wind.endsWith('mph') ? 'mile-per-hour' : 'kilometer-per-hour';
  return Number.parseFloat(wind).toLocaleString(LANGUAGE, { style: 'unit', unit });
}

function Day({ date, description, min, max, isWeek }: Weather['forecast'][number] & { isWeek: boolean }): VNode {
  const { words, Icon } = conditionOf(description);
  const named = isWeek ? ({ weekday: 'short' } as const) : ({ month: 'short', day: 'numeric' } as const);
  // The date is the place's own, so the user's time zone must not shift it.
  const day = new Date(date).toLocaleDateString(LANGUAGE, { ...named, timeZone: 'UTC' });
  const [high, low] = [degrees(max), degrees(min)];
  return (
    <li>
      <time dateTime={date}>{day}</time>
      <Icon aria-hidden />
      <span class="muted" title={words}>
        {words}
      </span>
      <span role="img" aria-label={t('High {high}, low {low}', { high, low })}>
        {high} <span class="muted">{low}</span>
      </span>
    </li>
  );
}

/** `result` is that of a successful `get_weather`. Each part has a fixed height, which `lazy.tsx` counts on. */
export function WeatherCard({ result }: { result: unknown }): VNode {
  const { place, unit, temperature, feelsLike, humidity, wind, description, forecast, source } = result as Weather;
  const { words, Icon } = conditionOf(description);
  const facts = [
    [t('Feels like'), feelsLike === undefined ? '' : degrees(feelsLike)],
    [t('Humidity'), (humidity / 100).toLocaleString(LANGUAGE, { style: 'percent' })],
    [t('Wind'), speed(wind)],
  ];
  return (
    <div class="card weather">
      <div class="weather-now">
        <Icon aria-hidden />
        <strong>{degrees(temperature) + (unit === 'celsius' ? 'C' : 'F')}</strong>
        <div>
          <p title={words}>{words}</p>
          <p class="muted" title={place} dir="auto">
            {place}
          </p>
        </div>
      </div>
      <dl>
        {facts.map(
          ([name, value]) =>
            value && (
              <div key={name}>
                <dt class="muted">{name}</dt>
                <dd>{value}</dd>
              </div>
            ),
        )}
      </dl>
      <ul aria-label={t('Forecast')}>
        {forecast.map((day) => (
          <Day key={day.date} {...day} isWeek={forecast.length <= 7} />
        ))}
      </ul>
      <a href={source === 'wttr.in' ? 'https://wttr.in/' : 'https://open-meteo.com/'} target="_blank" rel="noreferrer">
        {t('Weather data by {source}', { source })}
      </a>
    </div>
  );
}
