import type { VNode } from 'preact';
import { useEffect, useMemo, useRef, useState } from 'preact/hooks';
import { plural, t } from '@/lib/words';
import type { Cell } from '@/schema/tables/tables';
import { draw, exactly } from './draw';
import { MOST_BARS, type Plot, plotOf, type Series } from './plot';
import './chart.css';

/** As many as chart.css has. Further series start unticked. */
const COLOURS = 8;
const LINE_HEIGHT_PX = 200;

const colourOf = (place: number): string => `var(--series-${place % COLOURS})`;

function extremesOf({ name, values }: Series, { labels }: Plot): string {
  const rows = [...values.keys()].filter((row) => values[row] !== null);
  if (rows.length === 0) return '';
  const at = (row: number): number => values[row] ?? 0;
  const lowest = rows.reduce((best, row) => (at(row) < at(best) ? row : best));
  const highest = rows.reduce((best, row) => (at(row) > at(best) ? row : best));
  return t('{name}: lowest {low} at {lowAt}, highest {high} at {highAt}.', {
    name: name || t('Values'),
    low: exactly(at(lowest)),
    lowAt: labels[lowest] ?? '',
    high: exactly(at(highest)),
    highAt: labels[highest] ?? '',
  });
}

function leftOutText({ kind, leftOut }: Plot): string {
  return kind === 'bars'
    ? t('The chart shows the first {shown} of {all}. Sort the table to see others.', {
        shown: MOST_BARS,
        all: exactly(MOST_BARS + leftOut),
      })
    : plural(
        leftOut,
        '{count} row has no date or number to place it by, and is left out.',
        '{count} rows have no date or number to place them by, and are left out.',
      );
}

export function ResultChart({ columns, rows }: { columns: string[]; rows: Cell[][] }): VNode {
  const plot = useMemo(() => plotOf(columns, rows), [rows]);
  // By name, because sorting the table can reorder the series.
  const [hidden, setHidden] = useState(plot.series.slice(COLOURS).map(({ name }) => name));
  const shown = plot.series.filter(({ name }) => !hidden.includes(name));
  const summary = useMemo(() => shown.map((series) => extremesOf(series, plot)).join(' '), [plot, hidden]);
  const figure = useRef<HTMLElement>(null);
  const canvas = useRef<HTMLCanvasElement>(null);

  useEffect(() => figure.current?.scrollIntoView({ block: 'nearest' }), []);
  useEffect(() => {
    const [frame, surface] = [figure.current, canvas.current];
    if (!frame || !surface) return;
    let chart: ReturnType<typeof draw> | undefined;
    // A canvas cannot use the theme's colours, so they are read from the page, and again when the theme changes.
    const redraw = (): void => {
      const { color, borderTopColor } = getComputedStyle(frame);
      const colours = [...frame.querySelectorAll('input')].map((box) =>
        box.checked ? getComputedStyle(box).color : undefined,
      );
      chart?.destroy();
      chart = draw(surface, plot, { text: color, grid: borderTopColor, colours });
    };
    const theme = matchMedia('(prefers-color-scheme: dark)');
    theme.addEventListener('change', redraw);
    redraw();
    return () => {
      theme.removeEventListener('change', redraw);
      chart?.destroy();
    };
  }, [plot, hidden]);

  const height = plot.kind === 'bars' ? 36 + plot.labels.length * (12 + 8 * Math.max(1, shown.length)) : LINE_HEIGHT_PX;
  return (
    <figure ref={figure} class="result-chart">
      <div class="chart-series">
        {plot.series.map(({ name }, place) => (
          <label key={place}>
            <input
              type="checkbox"
              style={{ color: colourOf(place) }}
              checked={!hidden.includes(name)}
              onChange={({ currentTarget: { checked } }) =>
                setHidden(checked ? hidden.filter((each) => each !== name) : [...hidden, name])
              }
            />
            <bdi>{name || t('Values')}</bdi>
          </label>
        ))}
      </div>
      <div
        class="chart-surface"
        style={{ height: `${height}px` }}
        role="img"
        aria-label={t('Chart of the table above. {summary}', { summary })}
      >
        <canvas ref={canvas} />
      </div>
      {plot.leftOut > 0 && <figcaption>{leftOutText(plot)}</figcaption>}
    </figure>
  );
}
