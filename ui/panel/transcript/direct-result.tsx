import type { VNode } from 'preact';
import { memo } from 'preact/compat';
import type { EntryOf } from '@/schema/entries';
import type { Calculation, PageReading, Weather } from '@/schema/results';
import { failureText } from '@/ui/panel/derive/failure-text';
import { Notice } from '@/ui/panel/notice';
import { Answer } from './answer';
import './direct-result.css';

const degrees = (value: number): string => `${Math.round(value) || 0}°`;

const weekday = (date: string): string =>
  new Date(date).toLocaleDateString('en', { weekday: 'short', timeZone: 'UTC' });

function WeatherCard({ weather }: { weather: Weather }): VNode {
  const feels = weather.feelsLike === undefined ? '' : `Feels like ${degrees(weather.feelsLike)} · `;
  return (
    <div class="card weather">
      <p>{weather.place}</p>
      <p>
        <strong class="figure">
          {weather.temperature}°{weather.unit === 'celsius' ? 'C' : 'F'}
        </strong>{' '}
        {weather.description}
      </p>
      <small>
        {feels}Humidity {weather.humidity}% · Wind {weather.wind}
      </small>
      <ul>
        {weather.forecast.map(({ date, description, min, max }) => (
          <li key={date}>
            <time dateTime={date}>{weekday(date)}</time>
            <span class="muted">{description}</span>
            <span>
              {degrees(max)} <span class="muted">{degrees(min)}</span>
            </span>
          </li>
        ))}
      </ul>
      <small>
        {weather.note} Weather data by{' '}
        <a href={`https://${weather.source}`} target="_blank" rel="noreferrer">
          {weather.source}
        </a>
      </small>
    </div>
  );
}

/** A tool's result as the answer, for a slash command that needs no model. */
export const DirectResult = memo(({ result: { envelope, seq } }: { result: EntryOf<'result'> }): VNode => {
  if (!envelope.ok) return <Notice alert text={failureText(envelope.error)} />;
  switch (envelope.name) {
    case 'get_weather':
      return <WeatherCard weather={envelope.result as Weather} />;
    case 'calculate': {
      const { value, note } = envelope.result as Calculation;
      return (
        <div>
          <p class="figure">{value}</p>
          {note && <small>{note}</small>}
        </div>
      );
    }
    case 'read_page': {
      const { text, part, parts, note } = envelope.result as PageReading;
      return (
        <>
          <Answer text={text} after={seq} />
          {parts > 1 && (
            <p class="aside">
              This is part {part} of {parts}. Ask about the page to have the rest read.
            </p>
          )}
          {note && <p class="aside">{note}</p>}
        </>
      );
    }
    default:
      return <pre class="exact">{JSON.stringify(envelope.result, null, 2)}</pre>;
  }
});
