// A small model takes bookkeeping for the answer: from {"rows":[[109]],"total":1} it reports a total of 1.
import { z } from 'zod';
import type { Envelope } from '@/schema/journal/envelope';
import { PageReading, SearchResults, Weather } from '@/schema/results';

const MOST_HITS = 4;
const DAYS = ['today', 'tomorrow'];

const Rows = z.object({
  columns: z.array(z.string()).optional(),
  rows: z.array(z.unknown()),
  total: z.number(),
  note: z.string().optional(),
});

const rows = Rows.transform(({ columns, rows, total, note }) => ({
  rows: rows.map((row) =>
    columns && Array.isArray(row) ? Object.fromEntries(columns.map((name, at) => [name, row[at]])) : row,
  ),
  note: note ?? (total > rows.length ? `${total - rows.length} more rows match.` : undefined),
}));

const plainer = (looksAhead: boolean): Record<string, z.ZodType> => ({
  read_page: PageReading.transform(({ title, text, part, parts, note }) => ({
    title: text.includes(title) ? undefined : title,
    // A listing's lines are read better one by one.
    ...(/^\[\d+\] /m.test(text) ? { lines: text.replace(/^# .*\n/, '').split('\n') } : { text }),
    note: note ?? (parts > 1 ? `This is only part ${part} of ${parts}.` : undefined),
  })),
  search_web: SearchResults.transform(({ results, note }) => ({ results: results.slice(0, MOST_HITS), note })),
  get_weather: Weather.transform(({ place, unit, temperature, description, humidity, wind, forecast, note }) => {
    const degrees = unit === 'celsius' ? '°C' : '°F';
    const days = forecast.map((day, at) => [
      DAYS[at] ?? day.date,
      `${day.description}, low ${day.min}${degrees}, high ${day.max}${degrees}`,
    ]);
    const now = { temperature: temperature + degrees, description, humidity: `${humidity}%`, wind };
    return { place, now, ...(looksAhead && Object.fromEntries(days)), note };
  }),
  query_database: rows,
  search_database: rows,
});

/** Shown a forecast, it gives today's low as the present temperature. So only a question that `looksAhead` gets one. */
export const plainResult = ({ name, result }: Extract<Envelope, { ok: true }>, looksAhead: boolean): unknown =>
  plainer(looksAhead)[name]?.safeParse(result).data ?? result;
