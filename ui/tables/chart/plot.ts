// Decides what a query's rows look like as a chart. Nothing is summed or filled in: an empty cell stays a gap.
import type { Cell } from '@/schema/tables/tables';
import { isIdentifier, measuresOf } from './columns';

export const MOST_BARS = 30;
const MOST_GROUPS = 8;
const ISO_DATE = /^\d{4}(?:-\d\d(?:-\d\d(?:[T ]\d\d:\d\d(?::\d\d(?:\.\d+)?)?(?:Z|[+-]\d\d:\d\d)?)?)?)?$/;

export interface Series {
  name: string;
  /** One for each label. */
  values: (number | null)[];
}

interface Grid {
  labels: Cell[];
  series: Series[];
}

export interface Plot {
  /** `points` when a place on the axis has several values, so that no line can join them. */
  kind: 'bars' | 'line' | 'points';
  labels: string[];
  /** Where each label lies on the axis, ascending. Bars have none. */
  positions?: number[];
  series: Series[];
  /** Bars beyond `MOST_BARS`, or rows with no place on the axis. */
  leftOut: number;
}

const amount = (cell: Cell | undefined): number | null => (Number.isFinite(cell) ? (cell as number) : null);

const cellsAt = (rows: Cell[][], place: number): Cell[] => rows.map((row) => row[place] ?? null);

const areDistinct = (cells: unknown[]): boolean => new Set(cells).size === cells.length;

/** Month, region, total: a series for each region. */
function pivoted(labels: Cell[], groups: Cell[], values: Cell[]): Grid | undefined {
  const names = [...new Set(groups)];
  const places = new Map([...new Set(labels)].map((label, place) => [label, place]));
  const pairs = labels.map((label, row) => JSON.stringify([label, groups[row]]));
  if (names.length > MOST_GROUPS || !areDistinct(pairs)) return undefined;
  const series = names.map((name): Series => {
    const ofGroup: Series['values'] = Array(places.size).fill(null);
    for (const [row, label] of labels.entries())
      if (groups[row] === name) ofGroup[places.get(label) ?? 0] = amount(values[row]);
    return { name: String(name ?? '—'), values: ofGroup };
  });
  return { labels: [...places.keys()], series };
}

function positionOf(label: Cell): number {
  if (typeof label === 'number') return label;
  if (!label || !ISO_DATE.test(label)) return Number.NaN;
  // Without a zone a time would be local, and the hour that summer time skips would not exist.
  return Date.parse(/[T ][\d:.]+$/.test(label) ? `${label.replace(' ', 'T')}Z` : label.replace(' ', 'T'));
}

const isAxis = (labels: Cell[]): boolean =>
  labels.some((label) => label !== null) &&
  labels.every((label) => label === null || Number.isFinite(positionOf(label)));

function gridOf(columns: string[], rows: Cell[][]): Grid & { isOrdered: boolean } {
  const measures = measuresOf(columns, rows);
  const others = [...columns.keys()].filter((place) => !measures.includes(place));
  const nameAt = (place: number): string => columns[place] ?? '';
  const seriesOf = (places: number[]): Series[] =>
    places.map((place) => ({ name: nameAt(place), values: cellsAt(rows, place).map(amount) }));

  if (rows.length === 1) {
    const values = measures.map((place) => amount(rows[0]?.[place]));
    return { labels: measures.map(nameAt), series: [{ name: '', values }], isOrdered: false };
  }
  if (others.length === 0) {
    // As GROUP BY leaves it: rating, count.
    const isKeyed = measures.length > 1 && areDistinct(cellsAt(rows, 0));
    const labels = isKeyed ? cellsAt(rows, 0) : rows.map((_, row) => row + 1);
    return { labels, series: seriesOf(measures.slice(isKeyed ? 1 : 0)), isOrdered: rows.length > MOST_BARS };
  }

  const named = others.filter((place) => !isIdentifier(columns[place]));
  const keys = (named.length > 0 ? named : others).map((place) => cellsAt(rows, place));
  const [first = [], second] = keys;
  const series = seriesOf(measures);
  const isOrdered = named.length > 0 && isAxis(first);
  if (!second || areDistinct(first)) return { labels: first, series, isOrdered };

  // Dates make a better axis than groups, in whichever order they were selected.
  const [along, groups] = !isOrdered && isAxis(second) ? [second, first] : [first, second];
  const pivot = keys.length === 2 && series.length === 1 && pivoted(along, groups, series[0]?.values ?? []);
  if (pivot) return { ...pivot, isOrdered: isAxis(along) };
  if (rows.length > MOST_BARS && along.some((label) => typeof label === 'string') && isAxis(along))
    return { labels: along, series, isOrdered: true };
  return { labels: first.map((label, row) => `${label ?? '—'} · ${second[row] ?? '—'}`), series, isOrdered: false };
}

export function plotOf(columns: string[], rows: Cell[][]): Plot {
  const { labels, series, isOrdered } = gridOf(columns, rows);
  const positions = isOrdered ? labels.map(positionOf) : [];
  const at = (row: number): number => positions[row] ?? Number.NaN;
  const shown = isOrdered
    ? [...labels.keys()].filter((row) => Number.isFinite(at(row))).sort((a, b) => at(a) - at(b))
    : [...labels.slice(0, MOST_BARS).keys()];
  const plot = {
    labels: shown.map((row) => String(labels[row] ?? '—')),
    series: series.map(({ name, values }) => ({ name, values: shown.map((row) => values[row] ?? null) })),
    leftOut: labels.length - shown.length,
  };
  if (!isOrdered) return { ...plot, kind: 'bars' };
  return { ...plot, kind: areDistinct(shown.map(at)) ? 'line' : 'points', positions: shown.map(at) };
}
