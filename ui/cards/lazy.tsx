import type { VNode } from 'preact';
import type { Weather } from '@/schema/results';
import { lazy } from '@/ui/lazy';

// In pixels, as weather-card.css has them.
const DAY = 26;
const AROUND_THE_DAYS = 120;

const Card = lazy(async () => (await import('./weather-card')).WeatherCard);

/** Holds the card's room while it loads, so that nothing below it moves under the pointer. */
export function WeatherCard({ result, forUser }: { result: unknown; forUser?: string }): VNode {
  const { forecast, note } = result as Weather;
  return (
    <div>
      <div style={{ minHeight: `${AROUND_THE_DAYS + forecast.length * DAY}px` }}>
        <Card result={result} />
      </div>
      {note && <small>{forUser ?? note}</small>}
    </div>
  );
}
