import {
  BarController,
  BarElement,
  CategoryScale,
  Chart,
  type ChartOptions,
  LinearScale,
  LineController,
  LineElement,
  PointElement,
  type ScaleOptions,
  Tooltip,
} from 'chart.js';
import { LANGUAGE } from '@/lib/words';
import type { Plot } from './plot';

Chart.register(
  BarController,
  BarElement,
  CategoryScale,
  LinearScale,
  LineController,
  LineElement,
  PointElement,
  Tooltip,
);

/** An ISO time, down to its minutes. */
const MARK_CHARACTERS = 16;
const AROUND_A_NAME_PX = 16;
const MOST_DOTS = 60;
/** Each move of the pointer draws the whole chart again. */
const MOST_WITH_TOOLTIPS = 5000;
/** Dashes on a denser line look like noise, and are slow to draw. */
const MOST_DASHED = 400;
/** Lines differ by more than their colour. */
const DASHES = [[], [6, 3], [2, 2], [8, 3, 2, 3]];

export interface Look {
  text: string;
  grid: string;
  /** For each series. One without a colour is not drawn. */
  colours: (string | undefined)[];
}

export const exactly = (value: number): string => value.toLocaleString(LANGUAGE, { maximumSignificantDigits: 15 });

/** Chart.js gives names half of the width at most, and cuts off the start of any that needs more. */
function fitted({ ctx, width }: Chart, label = ''): string {
  ctx.font = `${Chart.defaults.font.size}px ${Chart.defaults.font.family}`;
  const kept = [...label.slice(0, 100)];
  const text = (): string => (kept.join('') === label ? label : `${kept.join('')}…`);
  while (kept.length > 1 && ctx.measureText(text()).width > width / 2 - AROUND_A_NAME_PX) kept.pop();
  return text();
}

function commonOptions({ labels }: Plot): ChartOptions<'bar' | 'line'> {
  return {
    animation: false,
    maintainAspectRatio: false,
    locale: LANGUAGE,
    ...(labels.length > MOST_WITH_TOOLTIPS && { events: [] }),
    plugins: {
      tooltip: {
        callbacks: {
          title: ([item]: { dataIndex: number }[]) => labels[item?.dataIndex ?? 0],
          label({ dataset, raw }: { dataset: { label?: string }; raw: unknown }) {
            const value = typeof raw === 'number' ? raw : (raw as { y: number | null } | null)?.y;
            return [dataset.label, value == null ? '—' : exactly(value)].filter(Boolean).join(': ');
          },
        },
      },
    },
  };
}

/** Zero stands out, so that a negative amount is seen for what it is. */
const amountAxis = ({ text, grid }: Look): ScaleOptions<'linear'> => ({
  ticks: { color: text, maxRotation: 0, maxTicksLimit: 6 },
  grid: { color: ({ tick }: { tick?: { value: number } }) => (tick?.value === 0 ? text : grid) },
  border: { display: false },
});

/** Bars lie flat, because a panel is narrow and names are long. */
function drawBars(canvas: HTMLCanvasElement, plot: Plot, look: Look): { destroy(): void } {
  const { labels, series } = plot;
  const datasets = series.flatMap(({ name, values }, place) => {
    const backgroundColor = look.colours[place];
    return backgroundColor ? { label: name, data: values, backgroundColor, borderRadius: 2 } : [];
  });
  const ticks = {
    color: look.text,
    autoSkip: false,
    callback(this: { chart: Chart }, place: number | string): string {
      return fitted(this.chart, labels[+place]);
    },
  };
  return new Chart<'bar' | 'line'>(canvas, {
    type: 'bar',
    data: { labels, datasets },
    options: {
      ...commonOptions(plot),
      indexAxis: 'y',
      interaction: { mode: 'index', axis: 'y', intersect: false },
      scales: { x: amountAxis(look), y: { ticks, grid: { display: false }, border: { display: false } } },
    },
  });
}

function drawLines(canvas: HTMLCanvasElement, plot: Plot, look: Look): { destroy(): void } {
  const { kind, labels, series, positions = [] } = plot;
  const datasets = series.flatMap(({ name, values }, place) => {
    const colour = look.colours[place];
    if (!colour) return [];
    // A value between two gaps has no line to show it.
    const hasDots = kind === 'points' || values.length <= MOST_DOTS || values.includes(null);
    return {
      label: name,
      data: values.map((y, row) => ({ x: positions[row] ?? 0, y })),
      showLine: kind === 'line',
      borderColor: colour,
      backgroundColor: colour,
      borderWidth: values.length > MOST_DOTS ? 1 : 2,
      borderDash: values.length > MOST_DASHED ? [] : DASHES[place % DASHES.length],
      pointRadius: hasDots ? 1.5 : 0,
    };
  });
  const [min = 0, max = min] = [positions[0], positions.at(-1)];
  // The axis is marked with the rows' own labels: the first, the last, and one near the middle if it has room.
  const middle = positions.find((position) => Math.abs(position - (min + max) / 2) <= (max - min) / 20);
  const isRoomy = (labels[0]?.length ?? 0) * 28 < canvas.clientWidth;
  const marks = [...new Set([min, isRoomy ? (middle ?? min) : min, max])];
  return new Chart<'bar' | 'line'>(canvas, {
    type: 'line',
    data: { datasets },
    options: {
      ...commonOptions(plot),
      interaction: { mode: 'nearest', axis: kind === 'line' ? 'x' : 'xy', intersect: false },
      scales: {
        x: {
          type: 'linear',
          bounds: 'data',
          afterBuildTicks(axis) {
            axis.ticks = marks.map((value) => ({ value }));
          },
          ticks: {
            color: look.text,
            align: 'inner',
            maxRotation: 0,
            callback: (position) => labels[positions.indexOf(+position)]?.slice(0, MARK_CHARACTERS),
          },
          grid: { color: look.grid },
        },
        y: amountAxis(look),
      },
    },
  });
}

export const draw = (canvas: HTMLCanvasElement, plot: Plot, look: Look): { destroy(): void } =>
  plot.kind === 'bars' ? drawBars(canvas, plot, look) : drawLines(canvas, plot, look);
